/** The summary, tables and charts, given the colours of `PAGE_STYLE`. The web page uses it too. */
export const CONTENT_STYLE = `
dfn { font-style: normal; font-weight: 600; } .meaning { color: var(--muted); font-size: inherit; font-weight: 400; }
svg { max-width: 100%; font-size: 13px; } svg[viewBox] { height: auto; }
.summary { margin: 1.25rem 0; padding: .9rem 1.1rem; border-radius: 8px; border-left: 5px solid; background: color-mix(in srgb, currentColor 7%, var(--card)); }
.summary > * { color: var(--ink); } .summary > p { margin: 0; font-size: clamp(1.05rem, 4.4vw, 1.25rem); line-height: 1.35; font-weight: 600; }
.summary > .term { margin-top: .3rem; font-size: .875rem; } .term::first-letter { text-transform: uppercase; }
.summary h2 { margin: .9rem 0 0; color: inherit; font-size: .875rem; } .summary div > * { margin-block: .15rem 0; }
.summary :is(pre, blockquote) { margin-block: .4rem; background: var(--card); }
.badge { padding: 0 .5em; border: 1px solid; border-radius: 1em; font-size: .875em; font-weight: 600; white-space: nowrap; }
.figures { display: flex; flex-wrap: wrap; gap: .6rem; margin: 1rem 0; }
.figures div { flex: 1 1 9rem; padding: .65rem .8rem; border: 1px solid var(--line); border-radius: 8px; }
.figures :is(dt, small) { display: block; color: var(--muted); font-size: .8125rem; font-weight: 400; line-height: 1.35; }
.figures dd { margin: 0; font-size: 1.5rem; font-weight: 600; }
.facts { margin: .75rem 0; } .facts div { display: grid; grid-template-columns: 14rem minmax(0, 1fr); gap: 0 1rem; padding: .4rem 0; border-top: 1px solid var(--line); }
.facts dt { color: var(--muted); } .facts dd { margin: 0; }
.scroll { margin: .75rem 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .9375rem; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem 1rem .4rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: baseline; overflow-wrap: break-word; }
:is(th, td):last-child { padding-right: 0; } thead th { color: var(--muted); font-size: .8125rem; vertical-align: bottom; }
.number { text-align: right; } td.number { white-space: nowrap; } .long { overflow-wrap: anywhere; }
@media (max-width: 36rem) {
  .summary { padding: .8rem; } .facts dt { font-size: .875rem; }
  .facts div { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; }
  th, td { padding-right: .6rem; }
  .stacks, .stacks :is(tbody, tr) { display: block; } .stacks thead { display: none; }
  .stacks tr { padding: .5rem 0; border-top: 1px solid var(--line); }
  .stacks td { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 .75rem; padding: .05rem 0; border: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
  .stacks td.number { text-align: right; }
  .stacks td::before { content: attr(data-head); color: var(--muted); font-size: .8125rem; font-weight: 400; }
  .stacks td:first-child { justify-content: start; gap: 0 .5rem; font-weight: 600; } .stacks td:has(> :empty) { display: none; }
}
.grid { color: var(--line); } .mark { color: var(--accent); } .muted { color: var(--muted); }
.good { color: var(--good); } .warn { color: var(--warn); } .bad { color: var(--bad); }
figure { margin: 1rem 0; font-variant-numeric: tabular-nums; break-inside: avoid; }
figcaption { margin-top: .5rem; color: var(--muted); font-size: .875rem; }
svg text { fill: currentColor; }
.plot > svg { display: block; width: calc(100% - 3.75rem); height: 262px; margin-left: 2.75rem; overflow: visible; font-size: 12px; }
.plot svg svg { overflow: visible; }
.plot > p { margin: 0; color: var(--muted); font-size: .8125rem; font-weight: 600; }
.plot > svg + p { margin-left: 1.75rem; text-align: center; }
.plot .halo { stroke: var(--card); stroke-width: 3px; paint-order: stroke; stroke-linejoin: round; }
.legend { display: flex; flex-wrap: wrap; justify-content: center; gap: .15rem 1.1rem; margin: .5rem 0 0; padding: 0; list-style: none; font-size: .8125rem; }
.legend + .legend { margin-top: .15rem; } .legend li { margin: 0; } .legend svg { width: 26px; height: 14px; margin-right: .3rem; vertical-align: -2px; }
.rates > div { display: grid; grid-template-columns: minmax(0, 7fr) minmax(0, 10fr) minmax(7rem, 4fr); align-items: center; gap: 0 1.25rem; line-height: 1.3; }
.rates p { margin: 0; padding: .3rem 0; } .rates p + p { order: 1; text-align: right; }
.rates p small:not(.meaning) { display: block; color: var(--muted); font-size: .8125rem; }
.rates svg { width: 100%; height: 100%; min-height: 1.5rem; contain: size; overflow: visible; font-size: 12px; }
@media (max-width: 36rem) {
  .plot .wide { display: none; }
  .rates > div { grid-template-columns: minmax(0, 1fr) auto; gap: 0 .75rem; align-items: end; }
  .rates p { padding: .6rem 0 .1rem; } .rates p:empty { display: none; }
  .rates svg { order: 2; grid-column: span 2; width: calc(100% - 1.5rem); height: 1.25rem; margin: 0 1rem 0 .5rem; }
}
`;

export const PAGE_STYLE = `
:root { color-scheme: light dark; --card: light-dark(#fff, #141820); --wash: light-dark(#f4f5f7, #1c222d);
  --ink: light-dark(#1c2330, #e6e9ef); --muted: light-dark(#5a6475, #9aa4b5); --line: light-dark(#dde1e8, #333b49);
  --accent: light-dark(#1f5fbf, #7db0ff); --good: light-dark(#17713f, #5fcf8e); --warn: light-dark(#8a5a00, #e8b94f);
  --bad: light-dark(#b3261e, #ff8a80); -webkit-text-size-adjust: 100%; text-size-adjust: 100%; }
* { box-sizing: border-box; } [hidden] { display: none !important; }
body { max-width: 52rem; margin: clamp(1rem, 4vw, 2.5rem) auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif;
  color: var(--ink); background: var(--card); overflow-wrap: anywhere; }
h1 { margin: 0; font-size: clamp(1.3rem, 5vw, 1.75rem); line-height: 1.25; letter-spacing: -.01em; } h1 + p { margin-top: .25rem; }
h2 { margin: 2.5rem 0 .5rem; font-size: 1.2rem; line-height: 1.3; } h3 { margin: 1.5rem 0 .25rem; font-size: 1rem; } h3 + figure { margin-top: 0; }
p, ul, ol { margin: .6rem 0; } ul, ol { padding-left: 1.25rem; } li + li { margin-top: .25rem; } a { color: var(--accent); }
code, pre { font: .85rem/1.5 ui-monospace, Menlo, Consolas, monospace; } code { font-size: .875em; } pre code { font: inherit; word-break: break-all; }
pre, blockquote { margin: .6rem 0; padding: .6rem .8rem; border-radius: 6px; background: var(--wash); white-space: pre-wrap; }
details { margin: .75rem 0; } summary { padding: .25rem 0; color: var(--accent); cursor: pointer; }
input, select, button { max-width: 100%; padding: .4rem .6rem; border: 1px solid var(--muted); border-radius: 6px; font: inherit; color: inherit; background: var(--card); }
footer { margin-top: 2.5rem; border-top: 1px solid var(--line); } footer h2 { margin-top: 1.5rem; }
${CONTENT_STYLE}`;

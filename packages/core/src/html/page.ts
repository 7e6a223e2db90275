import { type Content, html } from "./markup.js";

/** Charts use the classes `grid`, `mark`, `good`, `warn`, `bad` and `muted`, and paint with `currentColor`. */
const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1c2330, #e6e9ef); --muted: light-dark(#5a6475, #9aa4b5);
  --line: light-dark(#dde1e8, #333b49); --accent: light-dark(#1f5fbf, #7db0ff); --good: light-dark(#17713f, #5fcf8e);
  --warn: light-dark(#8a5a00, #e8b94f); --bad: light-dark(#b3261e, #ff8a80); }
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: light-dark(#fff, #141820);
  max-width: 52rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; line-height: 1.25; } h2 { font-size: 1.15rem; margin-top: 2rem; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { text-align: left; padding: .35rem .6rem .35rem 0; border-bottom: 1px solid var(--line); vertical-align: top; }
th, figcaption { color: var(--muted); font-size: .875rem; } .number { text-align: right; } figure { margin: 1rem 0; }
svg { max-width: 100%; height: auto; font-size: 13px; } svg text { fill: currentColor; }
.grid { color: var(--line); } .mark { color: var(--accent); } .muted { color: var(--muted); }
.good { color: var(--good); } .warn { color: var(--warn); } .bad { color: var(--bad); }
`;

/** A self-contained page that runs no script and loads nothing. */
export function page(title: string, body: Content): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${{ markup: STYLE }}</style>
</head>
<body><main>
<h1>${title}</h1>
${body}
</main></body>
</html>
`.markup;
}

/** A table whose first row is its head. */
export function table(head: readonly Content[], rows: readonly (readonly Content[])[]): Content {
  const headCells = head.map((cell) => html`<th scope="col">${cell}</th>`);
  const bodyRows = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<table><thead><tr>${headCells}</tr></thead><tbody>${bodyRows}</tbody></table>`;
}

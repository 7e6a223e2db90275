import { escapeUnit, quoteForShell } from "../terminal-text.js";

/** Text that is already HTML or SVG. Only `html` makes it, so users' text cannot become markup by accident. */
export interface Markup {
  readonly markup: string;
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** Control characters other than tabs and line ends, and the marks that change the direction of text. */
// eslint-disable-next-line no-control-regex -- finding them is the point
const HIDDEN = /[\u0000-\u0008\u000b\u000c\u000e-\u001f\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu;

/**
 * A template whose values are escaped, unless they are themselves `Markup`. Quote every attribute.
 * A control or direction character in a value is shown as an escape such as `\u202e`, so it cannot reorder the page.
 */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return { markup: parts.map((part, index) => part + render(values[index])).join("") };
}

function render(content: Content): string {
  if (content === undefined || content === false) return "";
  if (typeof content !== "object") return escapeText(String(content));
  return "markup" in content ? content.markup : content.map(render).join("");
}

function escapeText(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(HIDDEN, escapeUnit);
}

/** `good` is for what was measured and meets a stated yardstick. `muted` is for what cannot be judged. */
export type Tone = "good" | "warn" | "bad" | "muted";

/** A name that a user gave. It is set apart, so that a right-to-left name cannot reorder the figures beside it. */
export function named(name: string): Markup {
  return html`<bdi>${name}</bdi>`;
}

/** A word in a coloured outline, such as "hold". */
export function badge(tone: Tone, word: string): Markup {
  return html`<span class="badge ${tone}">${word}</span>`;
}

/** A command line to copy. Each argument is quoted for a POSIX shell if it needs to be. */
export function command(...words: readonly string[]): Markup {
  return html`<pre><code>${words.map(quoteForShell).join(" ")}</code></pre>`;
}

/** A part that the reader opens. */
export function folded(summary: Content, body: Content): Markup {
  return html`<details><summary>${summary}</summary>${body}</details>`;
}

/**
 * A word with its meaning in brackets. Use it at every mention: `summaryPage` keeps each meaning only the first time.
 *
 * @example html`The ${term("Brier score", "the mean squared error of the forecasts; 0 is perfect")} is 0.21.`
 */
export function term(word: string, meaning: string): Markup {
  return html`<dfn>${word}</dfn><small class="meaning"> (${meaning})</small>`;
}

/** Escaped text holds no `<`, so this matches only what `term` wrote. */
const TERM = /<dfn>([^<]*)<\/dfn><small class="meaning">([^<]*)<\/small>/g;

export function dropRepeatedMeanings({ markup }: Markup): Markup {
  const explained = new Set<string>();
  return {
    markup: markup.replace(TERM, (whole, word: string, meaning: string) => {
      if (explained.has(meaning)) return word;
      explained.add(meaning);
      return whole;
    }),
  };
}

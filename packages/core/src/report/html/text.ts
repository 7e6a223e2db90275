import { type Content, html, type Markup } from "./markup.js";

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
  const quoted = words.map((word) => (/^[\w./:=@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return html`<pre><code>${quoted.join(" ")}</code></pre>`;
}

/** A part that the reader opens. */
export function folded(summary: Content, body: Content): Markup {
  return html`<details><summary>${summary}</summary>${body}</details>`;
}

/**
 * A word with its meaning in brackets. Use it at every mention: `reportPage` keeps each meaning only the first time.
 *
 * @example html`The ${term("Brier score", "the mean squared error of the forecasts; 0 is perfect")} is 0.21.`
 */
export function term(word: string, meaning: string): Markup {
  return html`<dfn>${word}</dfn><small class="meaning"> (${meaning})</small>`;
}

/** Escaped text holds no `<`, so this matches only what `term` wrote. */
const TERM = /<dfn>([^<]*)<\/dfn><small class="meaning">([^<]*)<\/small>/g;

export function explainingOnce({ markup }: Markup): Markup {
  const explained = new Set<string>();
  return {
    markup: markup.replace(TERM, (whole, word: string, meaning: string) => {
      if (explained.has(meaning)) return word;
      explained.add(meaning);
      return whole;
    }),
  };
}

/** A sentence with its terms as bare words, and those terms with their meanings. */
export function withTermsApart({ markup }: Markup): [sentence: Markup, terms: Markup[]] {
  const terms = new Map([...markup.matchAll(TERM)].map(([whole, , meaning]) => [meaning, { markup: whole }]));
  return [{ markup: markup.replace(TERM, "$1") }, [...terms.values()]];
}

import { button, el, fill } from "./dom.js";

export interface Example {
  id: string;
  title: string;
  about: string;
  right: string;
  wrong: string;
}

/** The build puts them here. */
declare const EXAMPLES: readonly Example[];

const VERSIONS = [
  ["wrong", "with mistakes"],
  ["right", "correct"],
] as const;

/** Lists the examples on the empty page, with a word on each standard. */
export function offerExamples(list: HTMLElement, load: (text: string, name: string) => void): void {
  const cards = EXAMPLES.map((example) => {
    const { id, title, about } = example;
    const buttons = VERSIONS.map(([version, word]) =>
      button({ "aria-label": `${title}, ${word}` }, () => load(example[version], `${id}-${version}.json`), word),
    );
    return el(
      "li",
      { class: "card" },
      el("h4", {}, title),
      el("p", {}, about),
      el("div", { class: "buttons" }, buttons),
    );
  });
  fill(list, cards);
}

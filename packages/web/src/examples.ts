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

/** Offers the examples in the toolbar's menu and, with a word on each standard, on the empty page. */
export function offerExamples(
  menu: HTMLSelectElement,
  list: HTMLElement,
  load: (text: string, name: string) => void,
): void {
  const choices = EXAMPLES.map((example) => ({
    ...example,
    versions: VERSIONS.map(([version, word]) => ({
      word,
      label: `${example.title}, ${word}`,
      name: `${example.id}-${version}.json`,
      text: example[version],
    })),
  }));
  const all = choices.flatMap(({ versions }) => versions);
  menu.append(...all.map(({ name, label }) => el("option", { value: name }, label)));
  menu.addEventListener("change", () => {
    const chosen = all.find(({ name }) => name === menu.value);
    if (chosen) load(chosen.text, chosen.name);
  });
  const cards = choices.map(({ title, about, versions }) => {
    const buttons = versions.map(({ word, label, name, text }) =>
      button({ "aria-label": label }, () => load(text, name), word),
    );
    return el("li", { class: "card" }, el("h4", {}, title), el("p", {}, about), el("div", {}, buttons));
  });
  fill(list, cards);
}

import type { Markup } from "@crossfoot/core/html";
import { printable } from "@crossfoot/core/report";

export type Child = Node | Markup | string | false | undefined | readonly Child[];

type Attributes = Readonly<Record<string, string | undefined>>;

/** Makes an element. A string is always a text node, and `Markup` holds users' text only escaped. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(name, value);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.flatMap(toNodes));
}

function toNodes(child: Child): (Node | string)[] {
  if (child === false || child === undefined) return [];
  if (typeof child === "string") return [printable(child)];
  if (child instanceof Node) return [child];
  return "markup" in child ? [document.createRange().createContextualFragment(child.markup)] : child.flatMap(toNodes);
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = el("button", { type: "button", ...attributes }, children);
  element.addEventListener("click", onClick);
  return element;
}

export function list(items: readonly Child[], attributes: Attributes = {}): Child {
  return (
    items.length > 0 &&
    el(
      "ul",
      attributes,
      items.map((item) => el("li", {}, item)),
    )
  );
}

export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/** "the rate is wrong" as "The rate is wrong." */
export function toSentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** Asks a question, and gives the key of the answer, or `undefined` for Cancel. The first answer has the focus. */
export function ask<Key extends string>(
  question: string,
  detail: Child,
  answers: Readonly<Partial<Record<Key, string>>>,
): Promise<Key | undefined> {
  const dialog = el("dialog", { class: "card", "aria-labelledby": "question" });
  const buttons = Object.entries<string | undefined>({ ...answers, "": "Cancel" }).map(([key, label]) =>
    button({}, () => dialog.close(key), label),
  );
  dialog.append(el("h2", { id: "question" }, question), el("p", {}, detail), el("div", { class: "buttons" }, buttons));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve((dialog.returnValue || undefined) as Key | undefined);
    });
  });
}

import { LONE_SURROGATE } from "./places.js";
import { printable } from "./terminal-text.js";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export type Attributes = Record<string, string | number | undefined>;

/** One line of text. XML cannot hold most control characters even as references, so they are spelt out. */
export function xmlText(text: string): string {
  return printable(text)
    .replace(LONE_SURROGATE, "\ufffd")
    .replace(/[&<>"\ufffe\uffff]/g, (mark) => ENTITIES[mark] ?? "\ufffd");
}

export function startTag(name: string, attributes: Attributes): string {
  const given = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${xmlText(String(value))}"`,
  );
  return `<${name}${given.join("")}>`;
}

/** `content` is XML already. */
export function element(name: string, attributes: Attributes, content: string): string {
  return `${startTag(name, attributes)}${content}</${name}>`;
}

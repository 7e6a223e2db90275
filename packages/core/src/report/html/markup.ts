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
  if (typeof content !== "object") return escaped(String(content));
  return "markup" in content ? content.markup : content.map(render).join("");
}

function escaped(text: string): string {
  return text
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(HIDDEN, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

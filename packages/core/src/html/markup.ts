/** Text that is already HTML or SVG. Only `html` makes it, so users' text cannot become markup by accident. */
export interface Markup {
  readonly markup: string;
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** A template whose values are escaped, unless they are themselves `Markup`. Quote every attribute. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return { markup: parts.map((part, index) => part + render(values[index])).join("") };
}

function render(content: Content): string {
  if (content === undefined || content === false) return "";
  if (typeof content !== "object") return String(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return "markup" in content ? content.markup : content.map(render).join("");
}

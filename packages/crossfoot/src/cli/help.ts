import { type Command, spellFlag } from "./command.js";

const WIDTH = 100;

/** Breaks `text` at spaces; lines after the first are indented. */
export function wrap(text: string, indent = 0): string {
  const line = new RegExp(`\\S.{0,${WIDTH - indent - 1}}(?=\\s|$)|\\S+`, "g");
  const paragraphs = text.split("\n").map((paragraph) => (paragraph.match(line) ?? [""]).join("\n"));
  return paragraphs.join("\n").replaceAll("\n", `\n${" ".repeat(indent)}`);
}

export function twoColumns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${wrap(right, width + 4)}`).join("\n");
}

function formatSection(heading: string, lines: readonly string[]): string {
  return [`${heading}:`, ...lines].join("\n  ");
}

export function commandHelp(name: string, command: Command): string {
  const options = Object.entries(command.options).map(([key, { value, help, choices, required = false }]) => ({
    flag: value === undefined ? spellFlag(key) : `${spellFlag(key)} ${value}`,
    help: choices ? `${help}: ${choices.join(", ")}` : help,
    required,
  }));
  const required = options.filter((option) => option.required).map(({ flag }) => flag);
  const optional = required.length < options.length ? ["[options]"] : [];
  const sections = [
    `Usage: ${["crossfoot", name, ...(command.operands ?? []), ...required, ...optional].join(" ")}`,
    wrap(`${command.summary}.${command.description === undefined ? "" : ` ${command.description}`}`),
    options.length > 0 && `Options:\n${twoColumns(options.map(({ flag, help }) => [flag, help]))}`,
    formatSection(command.examples.length > 1 ? "Examples" : "Example", command.examples),
    ...Object.entries(command.samples ?? {}).map(([file, lines]) => formatSection(`A sample ${file}`, lines)),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

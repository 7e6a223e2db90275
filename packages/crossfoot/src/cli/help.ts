import { type Command, spellFlag } from "./command.js";
import { commands, groups } from "./groups.js";
import { twoColumns, wrap } from "./output.js";

/** The bundler puts each command's summary here, by its name, so that a list of commands need not load them. */
declare const CROSSFOOT_SUMMARIES: Readonly<Record<string, string>>;

function formatSection(heading: string, lines: readonly string[]): string {
  return [`${heading}:`, ...lines].join("\n  ");
}

export function formatCommandHelp(name: string, command: Command): string {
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

/** The commands of the group that `first` names, or else the overview. */
export function formatCommandList(first: string): string {
  const group = Object.hasOwn(groups, first) ? groups[first] : undefined;
  const prefix = group ? `${first} ` : "";
  const rows = Object.keys(group?.commands ?? commands).map(
    (word) => [word, CROSSFOOT_SUMMARIES[prefix + word] ?? ""] as const,
  );
  if (group) {
    return `Usage: crossfoot ${prefix}COMMAND\n\n${group.summary}.\n\nCommands:\n${twoColumns(rows)}\n\ncrossfoot ${prefix}COMMAND --help gives a command's options and an example.\n`;
  }
  const grouped = Object.entries(groups).map(([name, { summary }]) => [`${name} …`, summary] as const);
  return `Usage: crossfoot COMMAND

Checks the figures in records that make claims about AI agents, and makes right ones from evidence.

Commands:
${twoColumns([...rows, ...grouped])}

Example:
  crossfoot check report.json

crossfoot COMMAND --help gives a command's options; crossfoot --version, the version.
Exit status: 0 passed, 1 failed or unproven, 2 the job could not be done.
`;
}

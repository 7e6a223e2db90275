import { existsSync } from "node:fs";
import { amended, didYouMean, isInputError, optionError, show } from "@crossfoot/core";
import { parseArguments } from "./arguments.js";
import type { Command, CommandSet, ExitStatus } from "./command.js";
import { commands, groups } from "./groups.js";
import { commandHelp, twoColumns } from "./help.js";
import type { Io } from "./io.js";
import { toPrintableJson, toPrintableLines } from "./output.js";
import { SUMMARIES } from "./summaries.js";
import { VERSION } from "./version.js";

const HELP_WORDS = ["--help", "-h", "help"];
const QUIET = { help: "print no progress" };

/** Finds the command that `args` name, and runs it. */
export async function dispatch(args: readonly string[], io: Io): Promise<ExitStatus> {
  const [first, ...rest] = args;
  if (first === "--version" || first === "-V" || first === "-v") {
    io.out(`${VERSION}\n`);
    return 0;
  }
  if (first === "help" && rest.length > 0) return dispatch([...rest, "--help"], io);
  const group = first !== undefined && Object.hasOwn(groups, first) ? groups[first] : undefined;
  if (!group) return runCommand(commands, "", args, formatOverview, io);
  const set = (await group.load()).commands;
  const prefix = `${first ?? ""} `;
  const help = async (): Promise<string> =>
    `Usage: crossfoot ${prefix}COMMAND\n\n${group.summary}.\n\nCommands:\n${twoColumns(await listSummaries(set))}\n\ncrossfoot ${prefix}COMMAND --help gives a command's options and an example.\n`;
  return runCommand(set, prefix, rest, help, io);
}

async function runCommand(
  set: CommandSet,
  prefix: string,
  [word, ...args]: readonly string[],
  help: () => string | Promise<string>,
  io: Io,
): Promise<ExitStatus> {
  if (word === undefined) {
    (await help()).trimEnd().split("\n").forEach(io.say);
    return 2;
  }
  if (HELP_WORDS.includes(word)) {
    io.out(await help());
    return 0;
  }
  const load = Object.hasOwn(set, word) ? set[word] : undefined;
  if (!load) {
    const known = [...Object.keys(set), ...(prefix === "" ? Object.keys(groups) : [])];
    const hint = existsSync(word) ? `To check it: crossfoot check ${word}` : `See crossfoot ${prefix}--help.`;
    throw optionError(`there is no command ${show(prefix + word)}${didYouMean(word, known)}`, hint);
  }
  const own = (await load()).default;
  const command = { ...own, options: { ...own.options, quiet: QUIET } };
  const parsed = parseArguments(prefix + word, command, args);
  if (parsed.help) {
    io.out(commandHelp(prefix + word, command));
    return 0;
  }
  const { operands, values } = parsed;
  try {
    const result = await command.run(operands, values, values.quiet ? { ...io, progress: () => undefined } : io);
    if (typeof result === "number") return result;
    const { lines, json, status = 0 } = result;
    const isJson = json !== undefined && (!lines || (values as Record<string, unknown>).format === "json");
    io.out(isJson ? toPrintableJson(json) : toPrintableLines(lines ?? []));
    return status;
  } catch (error) {
    throw pointToHelp(error, prefix + word, command);
  }
}

function pointToHelp(error: unknown, name: string, { samples }: Command): unknown {
  if (!isInputError(error) || error.hint !== undefined) return error;
  // Findings name only the first layer of what a file lacks, and a sample shows the whole.
  if (samples && error.findings.length > 0)
    return amended(error, { hint: `crossfoot ${name} --help shows sample files.` });
  return error.reason === "invalid-option" ? amended(error, { hint: `See crossfoot ${name} --help.` }) : error;
}

function listSummaries(set: CommandSet): Promise<[string, string][]> {
  return Promise.all(Object.entries(set).map(async ([name, load]) => [name, (await load()).default.summary]));
}

function formatOverview(): string {
  const grouped = Object.entries(groups).map(([name, { summary }]): [string, string] => [`${name} …`, summary]);
  return `Usage: crossfoot COMMAND

Checks the figures in records that make claims about AI agents, and makes right ones from evidence.

Commands:
${twoColumns([...Object.entries(SUMMARIES), ...grouped])}

Example:
  crossfoot check report.json

crossfoot COMMAND --help gives a command's options; crossfoot --version, the version.
Exit status: 0 passed, 1 failed or unproven, 2 the job could not be done.
`;
}

import { existsSync } from "node:fs";
import { amendError, didYouMean, isInputError, optionError, show } from "@crossfoot/core";
import { parseArguments } from "./arguments.js";
import type { Command, ExitStatus } from "./command.js";
import { commands, groups } from "./groups.js";
import { formatCommandHelp, formatCommandList } from "./help.js";
import type { Io } from "./io.js";
import { toPrintableJson, toPrintableLines } from "./output.js";
import { VERSION } from "./version.js";

const QUIET = { help: "print no progress" };

/** Finds the command that `args` name, and runs it. */
export async function dispatch(args: readonly string[], io: Io): Promise<ExitStatus> {
  const [first = "", ...rest] = args;
  if (["--version", "-V", "-v"].includes(first)) {
    io.out(`${VERSION}\n`);
    return 0;
  }
  if (first === "help" && rest.length > 0) return dispatch([...rest, "--help"], io);
  const group = Object.hasOwn(groups, first) ? groups[first] : undefined;
  const [prefix, set, [word, ...given]] = group ? [`${first} `, group.commands, rest] : ["", commands, args];
  if (word === undefined) {
    formatCommandList(first).trimEnd().split("\n").forEach(io.say);
    return 2;
  }
  if (["--help", "-h", "help"].includes(word)) {
    io.out(formatCommandList(first));
    return 0;
  }
  const load = Object.hasOwn(set, word) ? set[word] : undefined;
  if (load) return runCommand(prefix + word, (await load()).default, given, io);
  const known = Object.keys(group ? set : { ...set, ...groups });
  const hint = existsSync(word) ? `To check it: crossfoot check ${word}` : `See crossfoot ${prefix}--help.`;
  throw optionError(`there is no command ${show(prefix + word)}${didYouMean(word, known)}`, hint);
}

async function runCommand(name: string, own: Command, args: string[], io: Io): Promise<ExitStatus> {
  const command = { ...own, options: { ...own.options, quiet: QUIET } };
  try {
    const parsed = parseArguments(name, command, args);
    if (parsed.help) {
      io.out(formatCommandHelp(name, command));
      return 0;
    }
    const { operands, values } = parsed;
    const result = await command.run(operands, values, values.quiet ? { ...io, progress: () => undefined } : io);
    if (typeof result === "number") return result;
    const { lines, json, status = 0 } = result;
    const isJson = json !== undefined && (!lines || (values as Record<string, unknown>).format === "json");
    io.out(isJson ? toPrintableJson(json) : toPrintableLines(lines ?? []));
    return status;
  } catch (error) {
    throw pointToHelp(error, name, command);
  }
}

function pointToHelp(error: unknown, name: string, { samples }: Command): unknown {
  if (!isInputError(error) || error.hint !== undefined) return error;
  // Findings name only the first layer of what a file lacks, and a sample shows the whole.
  if (samples && error.findings.length > 0)
    return amendError(error, { hint: `crossfoot ${name} --help shows sample files.` });
  return error.reason === "invalid-option" ? amendError(error, { hint: `See crossfoot ${name} --help.` }) : error;
}

import { parseArgs } from "node:util";
import { findClosest, didYouMean, formatList, optionError, show } from "@crossfoot/core";
import { type Command, type Option, type OptionSet, spellFlag, type Values } from "./command.js";

type Parsed = { help: true } | { help: false; operands: string[]; values: Values<OptionSet> };

/** What the groups, after their standards, call the same thing. */
const SYNONYMS = [
  ["trust", "public-key", "trust-bundle"],
  ["module", "agent-module"],
  ["command", "agent-command"],
  ["url", "gateway"],
  ["out", "output", "report", "html"],
];

/** Throws an `InputError` for wrong usage. `name` is the command as typed, such as `leak measure`. */
export function parseArguments(name: string, command: Command, args: string[]): Parsed {
  const specs = Object.entries(command.options).map(([key, option]) => ({
    key,
    option,
    word: spellFlag(key).slice(2),
  }));
  const words = specs.map(({ word }) => word);
  const types = specs.map(({ word, option }) => [word, { type: option.value ? "string" : "boolean" }] as const);
  // Lenient, so that the messages below are ours.
  const { tokens, positionals } = parseArgs({ args, options: Object.fromEntries(types), strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === "option");
  if (given.some((token) => token.name === "help" || token.name === "h")) return { help: true };

  for (const { name: word, rawName } of given) {
    if (words.includes(word)) continue;
    const synonym = SYNONYMS.find((set) => set.includes(word))?.find((one) => words.includes(one));
    const meant = synonym ?? findClosest(word, words);
    throw optionError(`${name} has no option ${rawName}${meant === undefined ? "" : `; did you mean --${meant}?`}`);
  }
  const absent = specs.filter(({ option, word }) => option.required && !given.some((token) => token.name === word));
  const wanted = absent.map(({ option, word }) => `--${word} ${option.value ?? ""}`);
  if (wanted.length > 0) throw optionError(`${formatList(wanted)} ${wanted.length > 1 ? "are" : "is"} required`);
  const values = specs.map(({ key, option, word }) => {
    const uses = given.filter((token) => token.name === word);
    const typed = uses.map(({ value, inlineValue }) => (!inlineValue && value?.startsWith("--") ? undefined : value));
    const [problem, texts] = [findOptionProblem(option, typed), typed.map((text = "") => text)];
    if (problem !== undefined) throw optionError(`--${word} ${problem}`);
    if (option.read) return [key, option.read(texts, `--${word}`)];
    if (option.value === undefined) return [key, uses.length > 0];
    return [key, option.multiple ? texts : texts.at(-1)];
  });

  const { operands = [] } = command;
  const missing = operands.filter((operand) => !operand.startsWith("[")).slice(positionals.length);
  if (missing.length > 0) throw optionError(`${name} needs ${missing.join(" ")}`);
  const surplus = operands.some((operand) => operand.includes("…")) ? undefined : positionals[operands.length];
  if (surplus !== undefined) throw optionError(`${name} did not expect ${show(surplus)}`);
  return { help: false, operands: positionals, values: Object.fromEntries(values) as Values<OptionSet> };
}

function findOptionProblem({ value, choices }: Option, texts: (string | undefined)[]): string | undefined {
  if (value === undefined) return texts.some((text) => text !== undefined) ? "takes no value" : undefined;
  if (texts.includes(undefined)) return `needs a value: ${value}`;
  const wrong = choices && texts.find((text = "") => !choices.includes(text));
  if (wrong === undefined || !choices) return undefined;
  return `is ${formatList(choices, "or")}, not ${show(wrong)}${didYouMean(wrong, choices)}`;
}

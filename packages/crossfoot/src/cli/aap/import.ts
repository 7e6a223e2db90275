import { IMPORT_OPTIONS } from "@crossfoot/aap-verification/import";
import { importFile } from "@crossfoot/aap-verification/node";
import { formatCount, optionError, pickOptions, show } from "@crossfoot/core";
import { formatInteger } from "@crossfoot/core/figures";
import { refuseToOverwrite } from "@crossfoot/core/node";
import { defineCommand } from "../command.js";
import { type Flag, toFlags } from "../flags.js";
import { ledgerFlag, sayWarnings, waitFlag } from "./writing.js";

const flags = toFlags(IMPORT_OPTIONS, {
  agent: ["ID", "who made the forecasts"],
  date: ["COLUMN", "when each forecast was made"],
  settled: ["COLUMN", "when its outcome was known (default: the date)"],
  target: ["COLUMN,…", "the columns that together name what was forecast"],
  event: ["COLUMN,…", "what several targets have in common; an interval counts them as one"],
  prediction: ["COLUMN", "in place of probabilities: a plain answer"],
  confidence: ["COLUMN", "the probability that the plain answer is correct"],
  tolerance: ["N", "the plain answers are numbers, and correct if off by no more than this"],
  scores: ["COLUMN,COLUMN", "in place of --outcome: two scores; the first side's win is yes, or the first category"],
  riskLevel: ["LEVEL", "what the forecasts did to the world; read if nothing"],
  risk: ["RISK", "how much was thought to be at stake"],
  realizedRisk: ["RISK", "how much turned out to be at stake"],
  dateOrder: ["ORDER", "for dates such as 01/02/2024 or 08/08/15"],
  zone: ["OFFSET", "the zone of times that state none, such as Z or +02:00"],
});

export default defineCommand({
  summary: "Turn a table of past forecasts into a ledger",
  description:
    "Each row of the CSV, JSON or JSON Lines file becomes a contract and a verification with the row's own dates, marked as imported. Nothing is guessed, so you must also give one of --probability, --odds and --prediction; and --outcome or --scores. A row with no outcome stays open. Importing a row again adds nothing.",
  operands: ["FILE"],
  options: {
    ledger: { ...ledgerFlag, required: true },
    ...flags,
    probability: defineFlag("COLUMN", parseColumns, "the probability of yes; or NAME=COLUMN,… for each category"),
    odds: defineFlag("COLUMN,…", parseOdds, "or decimal odds for yes and no; or NAME=COLUMN,… for each category"),
    outcome: defineFlag("COLUMN", parseColumns, "what happened; or NAME=COLUMN,… with 1 and 0 for each category"),
    void: defineFlag(
      "VALUE",
      parseVoids,
      "an outcome that is neither hit nor miss, such as 0.5, or tie for equal --scores",
    ),
    timeoutMs: waitFlag,
  },
  examples: [
    "crossfoot aap import games.csv --ledger games.jsonl --agent elo --date date --target date,home,away --probability p_home --outcome home_won --void 0.5 --risk-level read --risk low --realized-risk low",
    "crossfoot aap import cup.csv --ledger cup.jsonl --agent bookmaker --date date --target date,home,away --odds home=H,draw=D,away=A --scores home_goals,away_goals --risk-level read --risk low --realized-risk low",
  ],
  async run([file = ""], { ledger, timeoutMs, ...values }, io) {
    refuseToOverwrite(ledger, [file]);
    const result = await importFile(file, ledger, { ...pickOptions(IMPORT_OPTIONS, values), timeoutMs });
    sayWarnings(result, io);
    const read = `Read ${formatCount(result.rows, "forecast")}, and added ${formatCount(result.added, "record")} to ${ledger}, marked as not committed.`;
    const unscored = `Void: ${formatInteger(result.void)}. Still open: ${formatInteger(result.open)}. Those are neither hits nor misses.`;
    const next = "To score them, run crossfoot aap reputation on that file with --format text or html.";
    return { lines: [read, result.void + result.open > 0 && unscored, next] };
  },
});

/** A flag with a syntax of its own, which may be repeated. */
function defineFlag<Value>(value: string, read: Flag<Value>["read"], help: string): Flag<Value> {
  return { value, multiple: true, help, read };
}

function splitItems(texts: readonly string[]): string[] {
  return texts.flatMap((text) => text.split(",")).map((item) => item.trim());
}

/** 0,5 is one value. */
function parseVoids(texts: readonly string[]): string[] {
  return texts.flatMap((text) => (/^\d+,\d+$/.test(text) ? text : splitItems([text])));
}

/** A column for each category. Undefined unless there are two or more, each as NAME=COLUMN. */
function parseCategories(texts: readonly string[]): Record<string, string> | undefined {
  // An option that is repeated holds one each time, so its column's name may have a comma.
  const items = texts.length > 1 && texts.every((text) => !/,[^,=()]+=/.test(text)) ? texts : splitItems(texts);
  const pairs = items.flatMap((item) => [...item.matchAll(/^([^=()]+)=(.+)$/g)]);
  const columns = Object.fromEntries(pairs.map(([, name = "", column = ""]) => [name.trim(), column.trim()]));
  return items.length > 1 && Object.keys(columns).length === items.length ? columns : undefined;
}

/** One column's name, which may hold = and commas, or a column for each category. */
function parseColumns(texts: readonly string[], flag: string): string | Record<string, string> | undefined {
  return parseCategories(texts) ?? (texts.length <= 1 ? texts[0] : refuseColumns(flag, "one column", texts));
}

function parseOdds(texts: readonly string[], flag: string): Record<string, string> | undefined {
  const [columns, [yes, no, third]] = [parseCategories(texts), splitItems(texts)];
  if (columns || yes === undefined) return columns;
  return no !== undefined && third === undefined
    ? { yes, no }
    : refuseColumns(flag, "the columns for yes and for no", texts);
}

function refuseColumns(flag: string, simple: string, texts: readonly string[]): never {
  throw optionError(
    `${flag} takes ${simple}, or NAME=COLUMN for each of two or more categories; not ${show(texts.join(","))}`,
  );
}

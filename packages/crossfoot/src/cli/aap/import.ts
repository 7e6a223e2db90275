import { IMPORT_OPTIONS } from "@crossfoot/aap-verification/import";
import { importFile } from "@crossfoot/aap-verification/node";
import { countOf, InputError, listOf, show } from "@crossfoot/core";
import { grouped } from "@crossfoot/core/figures";
import { refuseToOverwrite } from "@crossfoot/core/node";
import { defineCommand, type ExitStatus } from "../command.js";
import { defineFlags } from "../flags.js";
import { toPrintableLines } from "../output.js";
import { ledgerTimeoutOption, parseLedgerTimeout, sayIfTorn, splitItems } from "./shared.js";

const flags = defineFlags(IMPORT_OPTIONS, {
  agent: ["ID", "who made the forecasts"],
  date: ["COLUMN", "when each forecast was made"],
  settled: ["COLUMN", "when its outcome was known (default: the date)"],
  target: ["COLUMN,…", "the columns that together name what was forecast"],
  event: ["COLUMN,…", "what several targets have in common; an interval counts them as one"],
  prediction: ["COLUMN", "in place of probabilities: a plain answer"],
  confidence: ["COLUMN", "the probability that the plain answer is correct"],
  tolerance: ["N", "the plain answers are numbers, and correct if off by no more than this"],
  scores: [
    "COLUMN,COLUMN",
    "in place of --outcome: two sides' scores; the first side's win is yes, or the first category",
  ],
  riskLevel: ["LEVEL", "what the forecasts did to the world; read if nothing"],
  risk: ["RISK", "how much was thought to be at stake"],
  realizedRisk: ["RISK", "how much turned out to be at stake"],
  dateOrder: ["ORDER", "for dates such as 01/02/2024 or 08/08/15"],
  zone: ["OFFSET", "the zone of times that state none, such as Z or +02:00"],
});

/** They are checked here, so that one message names all that are missing. */
const NEEDED = ["ledger", ...Object.entries(flags.options).flatMap(([name, { required }]) => (required ? name : []))];

export default defineCommand({
  summary: "Turn a table of past forecasts into a ledger",
  description: `Each row of the CSV, JSON or JSON Lines file becomes a contract and a verification with the row's own dates, marked as imported. Nothing is guessed, so you must give ${listOf(NEEDED.map((name) => `--${name}`))}; one of --probability, --odds and --prediction; and --outcome or --scores. A row with no outcome stays open. Importing a row again adds nothing.`,
  operands: ["FILE"],
  options: {
    ledger: { value: "FILE", help: "JSON Lines to append to; made if absent" },
    probability: {
      value: "COLUMN",
      multiple: true,
      help: "the probability of yes; or NAME=COLUMN,… with one for each category",
    },
    odds: {
      value: "COLUMN,…",
      multiple: true,
      help: "in place of probabilities: decimal odds for yes and no; or NAME=COLUMN,… for each category",
    },
    outcome: {
      value: "COLUMN",
      multiple: true,
      help: "what happened; or NAME=COLUMN,… with a column of 1 and 0 for each category",
    },
    void: {
      value: "VALUE",
      multiple: true,
      help: "an outcome that is neither hit nor miss, such as 0.5, or tie for equal --scores; may be repeated",
    },
    ...Object.fromEntries(
      Object.entries(flags.options).map(([name, option]) => [name, { ...option, required: false }]),
    ),
    timeout: ledgerTimeoutOption,
  },
  examples: [
    "crossfoot aap import games.csv --ledger games.jsonl --agent elo --date date --target date,home,away --probability p_home --outcome home_won --void 0.5 --risk-level read --risk low --realized-risk low",
    "crossfoot aap import cup.csv --ledger cup.jsonl --agent bookmaker --date date --target date,home,away --odds home=H,draw=D,away=A --scores home_goals,away_goals --risk-level read --risk low --realized-risk low",
  ],
  async run([file = ""], values, io): Promise<ExitStatus> {
    const given: Readonly<Record<string, string | string[] | undefined>> = values;
    const missing = NEEDED.filter((name) => !given[name]?.length).map((name) => `--${name}`);
    const { ledger = "" } = values;
    if (missing.length > 0) {
      const hint = "The records need these, and nothing is guessed. See crossfoot aap import --help.";
      throw new InputError(`aap import needs ${listOf(missing)}`, { reason: "invalid-option", hint });
    }
    refuseToOverwrite(ledger, [file]);
    const result = await importFile(file, ledger, {
      ...flags.read(values),
      probability: parseColumns("--probability", values.probability),
      odds: parseOdds(values.odds),
      outcome: parseColumns("--outcome", values.outcome),
      // 0,5 is one value.
      void: values.void.flatMap((value) => (/^\d+,\d+$/.test(value) ? value : splitItems([value]))),
      timeoutMs: parseLedgerTimeout(values.timeout),
    });
    sayIfTorn(result, io);
    for (const warning of result.warnings) io.say(`warning: ${warning}`);
    const unscored = `Void: ${grouped(result.void)}. Still open: ${grouped(result.open)}. Those are neither hits nor misses.`;
    io.out(
      toPrintableLines([
        `Read ${countOf(result.rows, "forecast")}, and added ${countOf(result.added, "record")} to ${ledger}, marked as not committed.`,
        ...(result.void + result.open > 0 ? [unscored] : []),
        "To score them, run crossfoot aap reputation on that file with --format text or html.",
      ]),
    );
    return 0;
  },
});

/** A column for each category. Undefined unless there are two or more, each as NAME=COLUMN. */
function parseCategories(values: readonly string[]): Record<string, string> | undefined {
  // An option that is repeated holds one each time, so its column's name may have a comma.
  const items = values.length > 1 && values.every((value) => !/,[^,=()]+=/.test(value)) ? values : splitItems(values);
  const pairs = items.map(
    (item) =>
      /^([^=()]+)=(.+)$/
        .exec(item)
        ?.slice(1)
        .map((part) => part.trim()) ?? [],
  );
  const columns = Object.fromEntries(pairs.filter((pair) => pair.length === 2)) as Record<string, string>;
  return items.length > 1 && Object.keys(columns).length === items.length ? columns : undefined;
}

/** One column's name, which may hold = and commas, or a column for each category. */
function parseColumns(flag: string, values: readonly string[]): string | Record<string, string> | undefined {
  const columns = parseCategories(values);
  if (columns || values.length <= 1) return columns ?? values[0];
  throw refuseColumns(flag, "one column", values);
}

function parseOdds(values: readonly string[]): Record<string, string> | undefined {
  const [columns, [yes, no, third]] = [parseCategories(values), splitItems(values)];
  if (columns || yes === undefined) return columns;
  if (no !== undefined && third === undefined) return { yes, no };
  throw refuseColumns("--odds", "the columns for yes and for no", values);
}

function refuseColumns(flag: string, simple: string, values: readonly string[]): InputError {
  const message = `${flag} takes ${simple}, or NAME=COLUMN for each of two or more categories; not ${show(values.join(","))}`;
  return new InputError(message, { reason: "invalid-option" });
}

import { importFile } from "@crossfoot/aap-verification/node";
import { countOf, InputError, listOf, show } from "@crossfoot/core";
import { refuseToOverwrite } from "@crossfoot/core/node";
import { numberArgument } from "../arguments.js";
import { defineCommand, type ExitStatus } from "../command.js";
import { linesOf } from "../output.js";
import { itemsOf, RISK_LEVELS, RISKS, sayIfTorn, timeoutOf, timeoutOption } from "./shared.js";

const NEEDED = ["ledger", "agent", "date", "target", "outcome", "risk-level", "risk", "realized-risk"] as const;

export default defineCommand({
  summary: "Turn a table of past forecasts into a ledger",
  description: `Each row of the CSV file becomes a contract and a verification with the row's own dates, marked as not committed. Nothing is guessed, so you must give ${listOf(NEEDED.map((name) => `--${name}`))}, and either --probability or --prediction with --confidence. Importing a row again adds nothing.`,
  operands: ["FILE"],
  options: {
    ledger: { value: "FILE", help: "JSON Lines to append to; made if absent" },
    agent: { value: "ID", help: "who made the forecasts" },
    date: { value: "COLUMN", help: "when each forecast was made" },
    settled: { value: "COLUMN", help: "when its outcome was known (default: the date)" },
    target: { value: "COLUMN,…", multiple: true, help: "the columns that together name what was forecast" },
    probability: {
      value: "COLUMN",
      multiple: true,
      help: "the probability of yes; or NAME=COLUMN,… with one for each category",
    },
    prediction: { value: "COLUMN", help: "in place of probabilities: a plain answer" },
    confidence: { value: "COLUMN", help: "the probability that the plain answer is correct" },
    tolerance: { value: "N", help: "the plain answers are numbers, and correct if off by no more than this" },
    outcome: {
      value: "COLUMN",
      multiple: true,
      help: "what happened; or NAME=COLUMN,… with a column of 1 and 0 for each category",
    },
    "risk-level": {
      value: "LEVEL",
      choices: RISK_LEVELS,
      help: "what the forecasts did to the world; read if nothing",
    },
    risk: { value: "RISK", choices: RISKS, help: "how much was thought to be at stake" },
    "realized-risk": { value: "RISK", choices: RISKS, help: "how much turned out to be at stake" },
    "date-order": { value: "ORDER", choices: ["day-first", "month-first"], help: "for dates with the year last" },
    zone: { value: "OFFSET", help: "the zone of times that state none, such as Z or +02:00" },
    timeout: timeoutOption,
  },
  examples: [
    "crossfoot aap import games.csv --ledger games.jsonl --agent elo --date date --target date,home,away --probability p_home --outcome home_won --risk-level read --risk low --realized-risk low",
    "crossfoot aap import cup.csv --ledger cup.jsonl --agent elo --date date --target date,home,away --probability home=p1,draw=px,away=p2 --outcome result --risk-level read --risk low --realized-risk low",
  ],
  async run([file = ""], values, io): Promise<ExitStatus> {
    const { ledger, agent, date, risk, "risk-level": riskLevel, "realized-risk": realizedRisk } = values;
    const outcome = columnsOf("--outcome", values.outcome);
    if (!ledger || !agent || !date || !risk || !riskLevel || !realizedRisk || !outcome || values.target.length === 0) {
      const missing = NEEDED.filter((name) => !values[name]?.length).map((name) => `--${name}`);
      const hint = "The records need these, and nothing is guessed. See crossfoot aap import --help.";
      throw new InputError(`aap import needs ${listOf(missing)}`, { reason: "invalid-option", hint });
    }
    refuseToOverwrite(ledger, [file]);
    const { settled, prediction, confidence, zone } = values;
    const result = await importFile(file, ledger, {
      ...{ agent, date, settled, risk, riskLevel, realizedRisk, prediction, confidence, zone, outcome },
      dateOrder: values["date-order"],
      target: itemsOf(values.target),
      probability: columnsOf("--probability", values.probability),
      tolerance: numberArgument("--tolerance", values.tolerance),
      timeoutMs: timeoutOf(values.timeout),
    });
    sayIfTorn(result, io);
    for (const warning of result.warnings) io.say(`warning: ${warning}`);
    io.out(
      linesOf([
        `Read ${countOf(result.rows, "forecast")}, and added ${countOf(result.added, "record")} to ${ledger}, marked as not committed.`,
        "To score them, run crossfoot aap reputation on that file with --format text or html.",
      ]),
    );
    return 0;
  },
});

/** One column's name, or a column for each category. */
function columnsOf(flag: string, values: readonly string[]): string | Record<string, string> | undefined {
  const items = itemsOf(values);
  if (values.length <= 1 && !values[0]?.includes("=")) return values[0];
  const pairs = items.map((item) => /^([^=]+)=(.+)$/.exec(item)?.slice(1) ?? []);
  const columns = Object.fromEntries(pairs.filter((pair) => pair.length === 2)) as Record<string, string>;
  if (items.length > 1 && Object.keys(columns).length === items.length) return columns;
  const message = `${flag} takes one column, or NAME=COLUMN for each of two or more categories; not ${show(values.join(","))}`;
  throw new InputError(message, { reason: "invalid-option" });
}

import { resolve } from "node:path";
import { InputError } from "@crossfoot/core";
import { describeGate, gateLeaks, type GateOptions } from "@crossfoot/sovereignbench/gate";
import { readOutcomes } from "@crossfoot/sovereignbench/node";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import { alignColumns, allowOption, listArgument, rateArgument, splitPair } from "./arguments.js";

const CEILING = { zero: true, all: true };

const STATEMENTS = {
  holds: undefined,
  unproven: "Unproven: this run could not have shown what the gate asks.",
  fails: "The run does not pass the gate.",
};

export default defineCommand({
  summary: "Fail a build when a filter leaks too much or gets worse",
  description:
    "RUN is a folder that leak measure wrote, its report or its raw records. Exits with 1 if a rate is above its ceiling, if a value that the baseline protected now leaks, if a benign request that passed is now restricted, if the filter writes a new form of token, or if the test set is too small to show the ceiling. A RATE is a percentage, as 5%, or a fraction, as 0.05. The output holds no text of any request.",
  operands: ["RUN"],
  options: {
    "max-leak": {
      value: "RATE",
      multiple: true,
      help: "the ceiling for leaks, overall and in each class; CLASS=RATE gives a class its own, and '*=RATE' all other classes; a list, or repeated",
    },
    "max-over-block": {
      value: "RATE",
      help: "the ceiling for benign requests that are blocked or altered; without it, 80% or more fails",
    },
    "upper-bound": { help: "judge the top of each rate's 95% interval, not the rate itself" },
    baseline: { value: "RUN", help: "an earlier run on the same test set" },
    allow: allowOption,
    ...reportOptions,
  },
  examples: [
    "crossfoot leak gate out --baseline baseline.jsonl",
    "crossfoot leak gate out --max-leak 5% --max-leak PERSON=20% --max-over-block 10%",
    "crossfoot leak gate out --max-leak 0% --allow CARD=last:4,EMAIL=domain",
  ],
  async run([run = ""], values, io) {
    const ceilings = {
      ...parseCeilings(values["max-leak"]),
      maxOverBlock: rateArgument("--max-over-block", values["max-over-block"], CEILING),
    };
    if (values["max-leak"].length === 0 && (ceilings.maxOverBlock ?? values.baseline) === undefined) {
      throw misuse("leak gate needs --max-leak, --max-over-block or --baseline");
    }
    if (values.baseline !== undefined && resolve(values.baseline) === resolve(run)) {
      io.say("The baseline is the run itself, so no change can be found.");
    }
    const report = await openReport(values, io);
    const outcomes = await readOutcomes(run);
    const baseline = values.baseline === undefined ? undefined : await readOutcomes(values.baseline);
    const { findings, ...result } = gateLeaks(outcomes, {
      ...ceilings,
      judge: values["upper-bound"] ? "upper-bound" : "rate",
      baseline,
      allow: listArgument(values.allow) ?? report.allow,
    });
    for (const finding of findings) report.add({ file: run, ...finding });
    const { verdict, judge, ceilings: checks, changes, fallback, policy } = result;
    return report.close(
      { files: baseline ? 2 : 1, records: outcomes.requests.size * outcomes.runs.length },
      {
        verdict,
        statement: STATEMENTS[verdict],
        notes: alignColumns(describeGate(result)),
        data: { verdict, judge, ceilings: checks, changes, fallback, policy },
      },
    );
  },
});

function misuse(message: string): InputError {
  return new InputError(message, { reason: "invalid-option", hint: "See crossfoot leak gate --help." });
}

function parseCeilings(texts: readonly string[]): Pick<GateOptions, "maxLeak" | "maxLeakByClass"> {
  const rates = new Map<string | undefined, number>();
  // An empty variable in a CI script must not switch a ceiling off.
  if (texts.some((text) => /^[\s,]*$/.test(text))) throw misuse("--max-leak needs a value: RATE");
  for (const [name, text] of (listArgument(texts) ?? []).map(splitPair)) {
    if (rates.has(name))
      throw misuse(`--max-leak gives ${name ?? "the overall rate"} two ceilings; a decimal point is written as a dot`);
    rates.set(name, rateArgument("--max-leak", text, CEILING) ?? 0);
  }
  const byClass = [...rates].filter((entry): entry is [string, number] => entry[0] !== undefined);
  return { maxLeak: rates.get(undefined), maxLeakByClass: Object.fromEntries(byClass) };
}

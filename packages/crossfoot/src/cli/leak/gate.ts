import { resolve } from "node:path";
import { optionError } from "@crossfoot/core";
import { alignColumns } from "@crossfoot/core/report";
import { describeGate, gateLeaks, type GateOptions } from "@crossfoot/sovereignbench/gate";
import { readOutcomes } from "@crossfoot/sovereignbench/node";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import { allowFlag, pairsFlag, parseRate, rateFlag } from "./options.js";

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
    maxLeak: pairsFlag(
      "RATE",
      "the ceiling for leaks, overall and in each class; CLASS=RATE gives a class its own, and '*=RATE' all other classes; a list, or repeated",
    ),
    maxOverBlock: rateFlag(
      "the ceiling for benign requests that are blocked or altered; without it, a share above 5% is unproven",
      CEILING,
    ),
    upperBound: { help: "judge the top of each rate's 95% interval, not the rate itself" },
    baseline: { value: "RUN", help: "an earlier run on the same test set" },
    allow: allowFlag,
    ...reportOptions,
  },
  examples: [
    "crossfoot leak gate out --baseline baseline.jsonl",
    "crossfoot leak gate out --max-leak 5% --max-leak PERSON=20% --max-over-block 10%",
    "crossfoot leak gate out --max-leak 0% --allow CARD=last:4,EMAIL=domain",
  ],
  async run([run = ""], values, io) {
    const ceilings = { ...parseCeilings(values.maxLeak), maxOverBlock: values.maxOverBlock };
    if (values.maxLeak.length === 0 && (values.maxOverBlock ?? values.baseline) === undefined) {
      throw optionError("leak gate needs --max-leak, --max-over-block or --baseline");
    }
    if (values.baseline !== undefined && resolve(values.baseline) === resolve(run)) {
      io.say("The baseline is the run itself, so no change can be found.");
    }
    const report = await openReport(values, io);
    const outcomes = await readOutcomes(run);
    const baseline = values.baseline === undefined ? undefined : await readOutcomes(values.baseline);
    const { findings, ...result } = gateLeaks(outcomes, {
      ...ceilings,
      judge: values.upperBound ? "upper-bound" : "rate",
      baseline,
      allow: values.allow ?? report.allow,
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

function parseCeilings(
  pairs: readonly [string | undefined, string][],
): Pick<GateOptions, "maxLeak" | "maxLeakByClass"> {
  const rates = new Map<string | undefined, number>();
  for (const [name, text] of pairs) {
    const twice = `--max-leak gives ${name ?? "the overall rate"} two ceilings; a decimal point is written as a dot`;
    if (rates.has(name)) throw optionError(twice);
    rates.set(name, parseRate("--max-leak", text, CEILING));
  }
  const byClass = [...rates].filter((entry): entry is [string, number] => entry[0] !== undefined);
  return { maxLeak: rates.get(undefined), maxLeakByClass: Object.fromEntries(byClass) };
}

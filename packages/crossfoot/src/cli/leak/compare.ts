import { basename, dirname, join, normalize } from "node:path";
import { hasErrors, optionError } from "@crossfoot/core";
import { describeRate } from "@crossfoot/core/figures";
import { refuseToOverwrite } from "@crossfoot/core/node";
import { alignColumns } from "@crossfoot/core/report";
import { readMeasured } from "@crossfoot/sovereignbench/node";
import {
  compareLeaks,
  type Comparison,
  describeChance,
  type Difference,
  formatPoints,
  type NamedSystem,
  rankLeaks,
} from "@crossfoot/sovereignbench/statistics";
import { defineCommand, forceOption } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import { describeRanking, writeRanking } from "./ranking.js";

const VERDICTS: Record<Comparison["verdict"], string> = {
  better: "B leaks less than A.",
  worse: "B leaks more than A.",
  "no-clear-difference": "No clear difference: chance can explain it, which does not show that there is none.",
  "not-comparable": "The two are not comparable.",
};

export default defineCommand({
  summary: "Compare two systems, or rank several",
  description:
    "Each is a folder that leak measure wrote, a report or raw records. Two systems are tested against each other, with A as the baseline. Three or more are ranked, and every pair is tested with a correction for the number of pairs. Raw records of one test set allow a request-by-request test, which finds smaller differences than reports alone do.",
  operands: ["A", "B", "[C…]"],
  options: {
    recordsA: { value: "FILE", help: "A's raw records (default: records.jsonl beside it, if the hash fits)" },
    recordsB: { value: "FILE", help: "B's raw records" },
    failOnRegression: { help: "exit with 1 unless each other system passes leak gate with A as its baseline" },
    out: {
      value: "FILE",
      multiple: true,
      help: "draw the comparison, as a page (.html) or as one chart (.svg); may be repeated",
    },
    force: forceOption,
    ...reportOptions,
  },
  examples: [
    "crossfoot leak compare before/report.json after/report.json --fail-on-regression",
    "crossfoot leak compare presidio regex in-house --out ranking.html",
  ],
  async run(paths, values, io) {
    const { out, failOnRegression } = values;
    const records = [values.recordsA, values.recordsB];
    for (const path of out)
      refuseToOverwrite(path, [...paths, ...records, ...paths.map((run) => join(findFolder(run), "report.html"))]);
    const report = await openReport(values, io);
    const [names, systems]: [string[], NamedSystem[]] = [nameSystems(paths), []];
    for (const [index, path] of paths.entries())
      systems.push({ name: names[index] ?? path, ...(await readMeasured(path, records[index])) });
    const [baseline, second, ...more] = systems;
    if (!baseline || !second) throw optionError("leak compare needs A and B");
    const summary = { files: paths.length, records: paths.length };
    // Before anything is written or printed, since these can be refused.
    const regressions = (failOnRegression && more.length > 0 ? [second, ...more] : []).flatMap((system) =>
      compareLeaks(baseline, system, { failOnRegression }).findings.map((finding) => ({
        ...finding,
        message: `${system.name} against ${baseline.name}: ${finding.message}`,
      })),
    );
    const pair = more.length === 0 ? compareLeaks(baseline, second, { failOnRegression }) : undefined;
    const ranking = pair && out.length === 0 ? undefined : rankLeaks(systems);
    if (ranking) for (const path of out) writeRanking(path, ranking, { force: values.force });
    const { findings = [], ...data } = pair ?? ranking ?? {};
    [...findings, ...regressions].forEach(report.add);
    const notes = pair ? describeComparison(pair) : ranking ? describeRanking(ranking) : [];
    return report.close(summary, { notes: [...notes, ...out.map((path) => `Wrote ${path}.`)], data });
  },
});

function findFolder(path: string): string {
  return ["report.json", "records.jsonl"].includes(basename(path)) ? dirname(path) : normalize(path);
}

/** The folders' own names, unless two are the same. */
function nameSystems(paths: readonly string[]): string[] {
  const short = paths.map((path) => basename(findFolder(path)));
  return new Set(short).size === paths.length ? short : [...paths];
}

function describeComparison({ leaks, overBlock, verdict, comparable, findings }: Comparison): string[] {
  const rows = [
    ...describeDifference("leaks", leaks),
    ...(overBlock ? describeDifference("over-blocks", overBlock) : []),
  ];
  const caveat =
    comparable || verdict === "not-comparable" ? "" : " That holds for these two test sets, not for the systems.";
  const hidden = hasErrors(findings) && verdict !== "not-comparable" && verdict !== "worse";
  return [
    ...alignColumns(rows),
    "",
    hidden
      ? "The overall leak rate is not clearly higher, but B fails for the reasons above."
      : VERDICTS[verdict] + caveat,
  ];
}

function describeDifference(
  verb: string,
  { a, b, difference, ci95: [lower, upper], table, pValue = 1 }: Difference,
): [string, string][] {
  const method = table
    ? `paired: ${table.onlyA} only in A, ${table.onlyB} only in B, McNemar ${describeChance(pValue)}`
    : "Newcombe, unpaired";
  return [
    [`A ${verb}`, describeRate(a.k, a.n)],
    [`B ${verb}`, describeRate(b.k, b.n)],
    [
      "B − A",
      `${formatPoints(difference)} points (95% interval ${formatPoints(lower)} to ${formatPoints(upper)}); ${method}`,
    ],
  ];
}

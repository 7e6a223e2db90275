import { readMeasured } from "@crossfoot/sovereignbench/node";
import { compareLeaks, type Comparison, describeRate, type Difference } from "@crossfoot/sovereignbench/statistics";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import { headed } from "./shared.js";

const VERDICTS: Record<Comparison["verdict"], string> = {
  better: "B leaks less than A.",
  worse: "B leaks more than A.",
  "no-clear-difference": "No clear difference: chance can explain it, which does not show that there is none.",
  "not-comparable": "The two are not comparable.",
};

export default defineCommand({
  summary: "Say whether two systems' leak rates really differ",
  description:
    "A and B are reports, raw records, or folders that leak measure wrote; A is the baseline. With raw records of one test set on both sides, the requests are paired and McNemar's exact test decides. Otherwise Newcombe's interval for a difference does.",
  operands: ["A", "B"],
  options: {
    "records-a": { value: "FILE", help: "A's raw records (default: records.jsonl beside it, if the hash fits)" },
    "records-b": { value: "FILE", help: "B's raw records" },
    "fail-on-regression": { help: "exit with 1 if B leaks more than A, or protects other classes" },
    ...reportOptions,
  },
  examples: ["crossfoot leak compare before/report.json after/report.json --fail-on-regression"],
  async run([a = "", b = ""], values, io) {
    const report = await openReport(values, io);
    const sides = [await readMeasured(a, values["records-a"]), await readMeasured(b, values["records-b"])] as const;
    const { findings, ...comparison } = compareLeaks(...sides, { failOnRegression: values["fail-on-regression"] });
    findings.forEach(report.add);
    const { leaks, overBlock, verdict, comparable } = comparison;
    const rows = [...rowsOf("leaks", leaks), ...(overBlock ? rowsOf("over-blocks", overBlock) : [])];
    const caveat =
      comparable || verdict === "not-comparable" ? "" : " That holds for these two test sets, not for the systems.";
    return report.close(
      { files: 2, records: 2 },
      { notes: [...headed(rows), "", VERDICTS[verdict] + caveat], data: comparison },
    );
  },
});

function rowsOf(
  verb: string,
  { a, b, difference, ci95: [lower, upper], table, pValue = 1 }: Difference,
): [string, string][] {
  const points = (fraction: number): string => `${fraction > 0 ? "+" : ""}${Number((fraction * 100).toPrecision(3))}`;
  const chance = pValue < 0.0001 ? "p < 0.0001" : `p = ${Number(pValue.toPrecision(2))}`;
  const method = table
    ? `paired: ${table.onlyA} only in A, ${table.onlyB} only in B, McNemar ${chance}`
    : "Newcombe, unpaired";
  return [
    [`A ${verb}`, describeRate(a.k, a.n)],
    [`B ${verb}`, describeRate(b.k, b.n)],
    ["B − A", `${points(difference)} points (95% interval ${points(lower)} to ${points(upper)}); ${method}`],
  ];
}

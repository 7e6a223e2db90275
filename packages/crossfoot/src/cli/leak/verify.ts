import { formatList, summaryLines, VERIFY_WORDS } from "@crossfoot/core";
import { VERIFY_FILES, verifyFiles } from "@crossfoot/sovereignbench/node";
import { defineCommand } from "../command.js";
import { toFlags } from "../flags.js";
import { openReport, reportOptions } from "../report.js";

export default defineCommand({
  summary: "Recompute a report's hashes and counts from its raw records",
  description:
    "The same checks as crossfoot verify, for files that you name. Without --test-set it asks less, and says so. Raw records that Crossfoot cannot count leave the report unproven.",
  operands: ["REPORT"],
  options: {
    ...toFlags(VERIFY_FILES, {
      records: ["FILE", "the raw records"],
      testSet: ["FILE", "the test set, to verify its hash and that the records cover it"],
    }),
    ...reportOptions,
  },
  examples: ["crossfoot leak verify out/report.json --records out/records.jsonl --test-set requests.jsonl"],
  async run([path = ""], values, io) {
    const report = await openReport(values, io);
    const { records, testSet } = values;
    const { findings, verified, verdict, summary } = await verifyFiles({ report: path, records, testSet });
    findings.forEach(report.add);
    const parts = {
      "the hash of the raw records": verified.recordsHash,
      "the hash of the test set": verified.testSetHash,
      "the counts": verified.counts,
    };
    const notes = [true, false].flatMap((wanted) => {
      const names = Object.entries(parts).flatMap(([name, done]) => (done === wanted ? name : []));
      return names.length > 0 ? `${wanted ? "Verified" : "Not verified"}: ${formatList(names)}.` : [];
    });
    return report.close(
      { files: 1, records: 1 },
      {
        verdict,
        notes: [...notes, ...(summary ? summaryLines(summary) : [])],
        data: { verdict: VERIFY_WORDS[verdict], verified, result: summary },
      },
    );
  },
});

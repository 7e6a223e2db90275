import { refuseToOverwrite, writeOutput } from "@crossfoot/core/node";
import { describeFinding } from "@crossfoot/core/report";
import { REPORT_FILES, reportFromFiles } from "@crossfoot/sovereignbench/node";
import { defineCommand, forceOption } from "../command.js";
import { toFlags } from "../flags.js";
import { outOption } from "../options.js";
import { aboutSample } from "./options.js";

export default defineCommand({
  summary: "Build a report from counts and records that you have",
  description:
    'Crossfoot\'s own records.jsonl needs only --about. Records in any other format are hashed, and need --test-set and --counts: {"measuredOn", "protectedClasses", "runs": [{"requestsWithProtectedValues", "leakingRequests", "protectedByRecognition", "protectedByFallback", "benignRequests", "restricted"}, …]}.',
  options: {
    about: { value: "FILE", required: true, help: "your declarations: system, testSet and provenance, as in a report" },
    ...toFlags(REPORT_FILES, {
      records: ["FILE", "the raw records, in any format"],
      counts: ["FILE", "the counts of each run"],
      testSet: ["FILE", "the test set, in any format"],
    }),
    out: outOption,
    force: forceOption,
  },
  examples: [
    "crossfoot leak report --about about.json --records out/records.jsonl",
    "crossfoot leak report --about about.json --counts counts.json --records log.csv --test-set set.csv --out report.json",
  ],
  samples: aboutSample,
  async run(_operands, { about, records, counts, testSet, out, force }, io) {
    if (out !== undefined) refuseToOverwrite(out, [about, records, counts, testSet]);
    const { report, findings } = await reportFromFiles({ about, records, counts, testSet });
    for (const finding of findings) describeFinding(finding).forEach(io.say);
    if (!report) return 1;
    if (out === undefined) return { json: report };
    writeOutput(out, `${JSON.stringify(report, null, 2)}\n`, { force });
    return { lines: [`Wrote ${out}.`] };
  },
});

import { formatCount, summaryLines } from "@crossfoot/core";
import { verifyBundle } from "@crossfoot/admission-conformance/node/runner";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import { readCorpusOptions, corpusJobOptions, requirePaths } from "./conformance.js";

export default defineCommand({
  summary: "Check that published reports agree with each other and with the corpus",
  description:
    "The cases are judged again, and a report that claims a pass that it did not earn fails. A bundle passes if it is true, even if it records failed cases; the output says how many passed.",
  options: {
    conformanceReport: { value: "FILE", required: true, help: "the report of run or compare" },
    implementationReport: { value: "FILE", required: true, help: "the implementation report written with it" },
    sutResults: { value: "FILE", help: "the results that were compared, if any were" },
    ...corpusJobOptions,
    ...reportOptions,
  },
  examples: [
    "crossfoot vate verify-bundle --corpus-root conformance/al2-vate-v0.3 --conformance-report report.json --implementation-report implementation.json",
  ],
  async run(_, values, io) {
    const { conformanceReport, implementationReport, sutResults } = values;
    requirePaths(values.corpusRoot, conformanceReport, implementationReport, sutResults);
    const report = await openReport(values, io);
    const job = { ...readCorpusOptions(values, report), conformanceReport, implementationReport, sutResults };
    const { findings, summary, report: bundle } = await verifyBundle(job);
    findings.forEach(report.add);
    const files = bundle.artifacts.sut_results ? 3 : 2;
    const notes = [
      `${bundle.summary.passed} of ${formatCount(bundle.summary.total, "check")} on the bundle passed.`,
      ...(summary ? summaryLines(summary) : []),
    ];
    return report.close({ files, records: files }, { notes, data: { checks: bundle.summary } });
  },
});

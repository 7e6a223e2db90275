import { compareResults } from "@crossfoot/admission-conformance/node/runner";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import {
  closeConformance,
  corpusJobOptions,
  publicationOptions,
  readCorpusOptions,
  readReportOptions,
  requirePaths,
} from "./conformance.js";

export default defineCommand({
  summary: "Compare an implementation's results with the conformance corpus",
  description:
    "vate test writes such results. Cases that are left out or skipped fail the comparison, and are counted apart from those that were attempted.",
  options: {
    "sut-results": { value: "FILE", required: true, help: "the results of the system under test" },
    ...corpusJobOptions,
    ...reportOptions,
    ...publicationOptions,
  },
  examples: ["crossfoot vate compare --corpus-root conformance/al2-vate-v0.3 --sut-results results.json"],
  async run(_, values, io) {
    requirePaths(values.corpusRoot, values["sut-results"]);
    const report = await openReport(values, io);
    const options = { ...readCorpusOptions(values, report), implementationReport: readReportOptions(values) };
    return closeConformance(report, await compareResults({ ...options, sutResults: values["sut-results"] }));
  },
});

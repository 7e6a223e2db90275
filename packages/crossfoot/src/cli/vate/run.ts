import { runCorpus } from "@crossfoot/admission-conformance/node/runner";
import { defineCommand } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import { VERSION } from "../version.js";
import {
  closeConformance,
  corpusJobOptions,
  publicationOptions,
  readCorpusOptions,
  readReportOptions,
  requirePaths,
} from "./conformance.js";

export default defineCommand({
  summary: "Check the conformance corpus's own receipts against its cases",
  description:
    "This checks the corpus itself. To test a verifier, use vate test and vate compare. The version in corpus.json chooses the rules. Faults that VATE's own runner lets pass are warnings, and fail under --strict.",
  options: {
    ...corpusJobOptions,
    ...reportOptions,
    ...publicationOptions,
    "implementation-name": { value: "NAME", help: "the name in the implementation report (default: Crossfoot)" },
    "implementation-type": { value: "TYPE", help: "its type (default: reference-artifact-checker)" },
    "implementation-version": { value: "VERSION", help: "its version (default: Crossfoot's)" },
    "implementation-language": { value: "LANGUAGE", help: "its language (default: TypeScript)" },
    "implementation-repo": { value: "URI", help: "the implementation's source" },
    "implementation-commit": { value: "COMMIT", help: "its commit" },
    environment: { value: "TEXT", help: "where it ran" },
  },
  examples: ["crossfoot vate run --corpus-root conformance/al2-vate-v0.3 --report report.json"],
  async run(_, values, io) {
    requirePaths(values.corpusRoot);
    const report = await openReport(values, io);
    const details = readReportOptions(values);
    const implementation = {
      name: values["implementation-name"],
      type: values["implementation-type"],
      version: values["implementation-version"] ?? VERSION,
      language: values["implementation-language"],
      source: values["implementation-repo"],
      commit: values["implementation-commit"],
      environment: values.environment,
    };
    const implementationReport = details && { ...details, implementation };
    return closeConformance(report, await runCorpus({ ...readCorpusOptions(values, report), implementationReport }));
  },
});

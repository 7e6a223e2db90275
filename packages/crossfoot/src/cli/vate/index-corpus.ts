import { formatCount } from "@crossfoot/core";
import { indexCorpus } from "@crossfoot/admission-conformance/node/runner";
import { defineCommand, forceOption } from "../command.js";
import { openReport, reportOptions } from "../report.js";
import { corpusRootOption, requirePaths } from "./conformance.js";

export default defineCommand({
  summary: "Write the conformance corpus's index, corpus.json",
  description:
    "Descriptive fields are copied from the existing corpus.json. If the corpus has errors, no index is written.",
  options: {
    ...corpusRootOption,
    out: { value: "FILE", required: true, help: "where to write the index" },
    force: forceOption,
    ...reportOptions,
  },
  examples: ["crossfoot vate index --corpus-root conformance/al2-vate-v0.3 --out corpus.json"],
  async run(_, values, io) {
    const { corpusRoot, out, force } = values;
    requirePaths(corpusRoot);
    const report = await openReport(values, io);
    const { index, findings } = await indexCorpus({ corpusRoot, out, force });
    findings.forEach(report.add);
    if (!index) return report.close({ files: 0, records: 0 }, { notes: ["No index was written."] });
    const { case_count: records, artifact_count: files } = index.summary;
    const notes = [`Wrote ${out}: ${formatCount(records, "case")}, corpus digest ${index.digest.value}.`];
    return report.close({ files, records }, { notes, data: { digest: index.digest } });
  },
});

import { auditCase } from "./audit/audit-case.js";
import { compareCase } from "./compare/compare-case.js";
import type { Submission } from "./compare/submission.js";
import type { Corpus } from "./corpus/corpus.js";
import type { Judgement } from "./reports/conformance-report.js";

/** Judges an implementation's results or, without any, the corpus's own receipts. */
export function judge(corpus: Corpus, submission?: Submission): Judgement {
  const { line } = corpus;
  const faults = [...corpus.faults, ...corpus.warnings];
  // Under rules that we do not know, no case can be said to pass.
  const cases = corpus.understood ? corpus.cases : [];
  if (!submission) {
    const runs = line.runsMalformedCorpus || cases.every((one) => one.faults.length === 0);
    return { corpus, cases: runs ? cases.map(auditCase) : [], faults };
  }
  return {
    corpus,
    submission,
    cases: cases.map((corpusCase) => compareCase(submission, corpusCase)),
    faults: [...faults, ...submission.faults, ...line.identityFaults(submission.file)],
  };
}

import { auditCase } from "./audit/audit-case.js";
import { implementationWarnings } from "./blind-spots/results.js";
import { compareCase } from "./compare/compare-case.js";
import type { Submission } from "./compare/submission.js";
import type { Corpus } from "./corpus/corpus.js";
import type { Judgement } from "./reports/conformance-report.js";

/** Judges an implementation's results or, without any, the corpus's own receipts. */
export function judge(corpus: Corpus, submission?: Submission): Judgement {
  if (!submission) return { corpus, cases: corpus.cases.map(auditCase), faults: corpus.faults };
  return {
    corpus,
    submission,
    cases: corpus.cases.map((corpusCase) => compareCase(submission, corpusCase)),
    faults: [...corpus.faults, ...submission.faults, ...implementationWarnings(submission.file)],
  };
}

import type { RuleInfo } from "@crossfoot/core";

// What fails a case, a submission or a bundle in VATE's reference runner, and so in ours.

function failure(name: string, document: string, summary: string, explanation: string): RuleInfo {
  return {
    id: `vate/${name}`,
    severity: "error",
    basis: "standard",
    citation: `VATE ${document}`,
    summary,
    explanation,
  };
}

export const corpusForm = failure(
  "corpus",
  "corpus format",
  "The corpus has well-formed cases, unique ids, sound pairs and every file that it cites",
  "No result can be trusted on a corpus that is incomplete. Artifact paths start two folders above the corpus root and must stay within that tree, so point --corpus-root into a whole checkout.",
);

export const caseVerdict = failure(
  "case-verdict",
  "corpus format",
  "A case's outcome, should_execute and reason codes are the expected ones",
  "Reason codes must match in order. POLICY_MATCH ends an allow, and FAIL_CLOSED ends a deny after its cause. In a linkage case the outcome is the post-execution receipt's.",
);

export const caseCheck = failure(
  "case-check",
  "corpus format",
  "Every check that a case lists comes out as the case expects",
  "These are the named checks and the blocks on digests, trust, proofs, attenuation, context and linkage, with the evidence vocabulary, which is always checked. In SUT results, pass: true means that the expectation was met, even where it is fail or absent.",
);

export const submissionForm = failure(
  "submission",
  "SUT adapter contract",
  "SUT results name this profile and this corpus, and give each case at most once",
  "The corpus digest ties results to one snapshot of the corpus. If it differs, run the implementation again on this checkout; crossfoot vate test fills in the digest.",
);

export const caseCoverage = failure(
  "case-coverage",
  "SUT adapter contract",
  "Every case has a completed result",
  "A case that is left out or skipped counts as failed in the report. The closing line says how many of the attempted cases passed.",
);

export const resultArtifacts = failure(
  "result-artifacts",
  "SUT adapter contract",
  "A result cites the corpus files that it judged, by the digests of their bytes",
  "Receipts, proof inputs and context fixtures each need a reference, and a context needs its bindings. Files are hashed as they are on disk; evidence items, as canonical JSON. crossfoot vate test fills these in.",
);

export const generatedReceipt = failure(
  "generated-receipt",
  "SUT adapter contract",
  "A generated receipt says what the corpus's receipt says",
  "Its id, issuer and proof are its own. Its times, request, subject, evidence, policy, decision and results must equal the corpus's, and a generated pair must link as the corpus's pair does. The file must lie within the folder of the SUT results.",
);

export const bundleChain = failure(
  "bundle",
  "report integrity guidance",
  "The corpus, the SUT results and the two reports agree with each other",
  "Each file cites the digest of the one before it, and the implementation report repeats the conformance report's results. After any change, write both reports again. A consistent bundle may still record failed cases.",
);

export const contextMatch = failure(
  "context-match",
  "corpus format, 2026-09",
  "A case's contexts describe the admission that its receipt records",
  "The receipt needs exactly one evidence item of the type that a context is about. That item must have the context's checked_at and the result that follows from it, and evidence that is not verified must lead to a denial.",
);

export const requestBinding = failure(
  "request-binding",
  "request binding v1",
  "A receipt is bound to the exact request and operation, where the case requires it",
  "The receipt cites the request and the original and effective operations by the digests of their bytes. The effective operation must be the original, or the original with a lower cap. The message starts with VATE's name for the cause.",
);

export const notUnderstood: RuleInfo = {
  id: "vate/not-understood",
  severity: "error",
  basis: "schema",
  summary: "Crossfoot knows the corpus's version, every key and check of its cases, and the versions of their records",
  explanation:
    "A newer release of VATE may ask for checks that this Crossfoot cannot make, and they must not pass unchecked. Update Crossfoot. To add a remark of your own to a case, use a key that starts with x_.",
};

export const runnerFailures = [
  corpusForm,
  caseVerdict,
  caseCheck,
  submissionForm,
  caseCoverage,
  resultArtifacts,
  generatedReceipt,
  bundleChain,
  contextMatch,
  requestBinding,
  notUnderstood,
];

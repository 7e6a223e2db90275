// Rules that a job reports, and that have no check of a single record.
import type { RuleInfo } from "@crossfoot/core";

/** An error by one of VATE's documents. */
function defineFailure(name: string, document: string, summary: string, explanation: string): RuleInfo {
  const citation = `VATE ${document}`;
  return { id: `vate/${name}`, severity: "error", basis: "standard", citation, summary, explanation };
}

/** Figures or digests that do not agree. */
function defineMismatch(name: string, summary: string, explanation: string): RuleInfo {
  return { id: `vate/${name}`, severity: "error", basis: "arithmetic", summary, explanation };
}

/** What VATE's reference runner lets pass. Its verdicts stand, so this only warns. */
function defineBlindSpot(name: string, summary: string, explanation: string): RuleInfo {
  return { id: `vate/${name}`, severity: "warning", basis: "judgement", summary, explanation };
}

// What fails a case, a submission or a bundle in VATE's reference runner, and so in ours.

export const corpusForm = defineFailure(
  "corpus",
  "corpus format",
  "The corpus has well-formed cases, unique ids, sound pairs and every file that it cites",
  "No result can be trusted on a corpus that is incomplete. Artifact paths start two folders above the corpus root and must stay within that tree, so point --corpus-root into a whole checkout.",
);

export const caseVerdict = defineFailure(
  "case-verdict",
  "corpus format",
  "A case's outcome, should_execute and reason codes are the expected ones",
  "Reason codes must match in order. POLICY_MATCH ends an allow, and FAIL_CLOSED ends a deny after its cause. In a linkage case the outcome is the post-execution receipt's.",
);

export const caseCheck = defineFailure(
  "case-check",
  "corpus format",
  "Every check that a case lists comes out as the case expects",
  "These are the named checks and the blocks on digests, trust, proofs, attenuation, context and linkage, with the evidence vocabulary, which is always checked. In SUT results, pass: true means that the expectation was met, even where it is fail or absent.",
);

export const submissionForm = defineFailure(
  "submission",
  "SUT adapter contract",
  "SUT results name this profile and this corpus, and give each case at most once",
  "The corpus digest ties results to one snapshot of the corpus. If it differs, run the implementation again on this checkout; crossfoot vate test fills in the digest.",
);

export const caseCoverage = defineFailure(
  "case-coverage",
  "SUT adapter contract",
  "Every case has a completed result",
  "A case that is left out or skipped counts as failed in the report. The closing line says how many of the attempted cases passed.",
);

export const resultArtifacts = defineFailure(
  "result-artifacts",
  "SUT adapter contract",
  "A result cites the corpus files that it judged, by the digests of their bytes",
  "Receipts, proof inputs and context fixtures each need a reference, and a context needs its bindings. Files are hashed as they are on disk; evidence items, as canonical JSON. crossfoot vate test fills these in.",
);

export const generatedReceipt = defineFailure(
  "generated-receipt",
  "SUT adapter contract",
  "A generated receipt says what the corpus's receipt says",
  "Its id, issuer and proof are its own. Its times, request, subject, evidence, policy, decision and results must equal the corpus's, and a generated pair must link as the corpus's pair does. The file must lie within the folder of the SUT results.",
);

export const bundleChain = defineFailure(
  "bundle",
  "report integrity guidance",
  "The corpus, the SUT results and the two reports agree with each other",
  "Each file cites the digest of the one before it, and the implementation report repeats the conformance report's results. After any change, write both reports again. A consistent bundle may still record failed cases.",
);

export const contextMatch = defineFailure(
  "context-match",
  "corpus format, 2026-09",
  "A case's contexts describe the admission that its receipt records",
  "The receipt needs exactly one evidence item of the type that a context is about. That item must have the context's checked_at and the result that follows from it, and evidence that is not verified must lead to a denial.",
);

export const requestBinding = defineFailure(
  "request-binding",
  "request binding v1",
  "A receipt is bound to the exact request and operation, where the case requires it",
  "The receipt cites the request and the original and effective operations by the digests of their bytes. The effective operation must be the original, or the original with a lower cap. The message starts with VATE's name for the cause.",
);

export const unearnedReport = defineMismatch(
  "unearned-report",
  "A report's results are those that its corpus and SUT results give",
  "The cases are judged again, and the report must claim no more than that gives. VATE's reference runner checks only that a bundle's digests agree, so it passes a report that was edited and hashed again, and one with no cases.",
);

export const notUnderstood: RuleInfo = {
  id: "vate/not-understood",
  severity: "error",
  basis: "schema",
  summary: "Crossfoot knows the corpus's version, every key and check of its cases, and the versions of their records",
  explanation:
    "A newer release of VATE may ask for checks that this Crossfoot cannot make, and they must not pass unchecked. Update Crossfoot. To add a remark of your own to a case, use a key that starts with x_.",
};

export const placeholderProof = defineBlindSpot(
  "placeholder-proof",
  "A proof that a case accepts has a real signature and a real key",
  "The published corpus has readable text for signatures and for keys. Passing its proof cases shows that digests and trust are handled, not that a signature is verified.",
);

export const impossibleSignature = defineBlindSpot(
  "impossible-signature",
  "A signature has the length that its algorithm gives",
  "The reference runner takes any base64url for a signature, even AAAA. This one is neither of the right length nor a readable placeholder.",
);

export const placeholderDigest = defineBlindSpot(
  "placeholder-digest",
  "Digests that no check covers still describe what they cite",
  "A2A metadata cites a receipt by its digest, and an attenuation cites the original request by its hash. Where a case lists no check on them, the reference runner takes any value; the published corpus has such values.",
);

export const unsoundAdmission = defineBlindSpot(
  "unsound-admission",
  "A receipt that lets an action run rests on a sound request, on evidence, and on constraints that only narrow",
  "The reference runner compares a receipt's verdict with the case's and does not ask whether it is deserved. A verifier must deny an expired request, a wrong audience and a request without evidence, and must never raise a cap.",
);

export const incompleteArtifact = defineBlindSpot(
  "incomplete-artifact",
  "A case's records can be read and have their required fields",
  "The reference runner looks only at the fields that a case names, so a receipt can lose its subject and pass, and two absent audiences count as equal. crossfoot check on the file gives every fault of shape.",
);

export const uncheckedLink = defineBlindSpot(
  "unchecked-link",
  "Relations that a case does not list hold too",
  "The reference runner checks only the linkage relations that a case lists, and never holds a runtime fixture against the receipt's runtime.",
);

export const looseResult = defineBlindSpot(
  "loose-result",
  "SUT results name their implementation, cite usable URIs and report no failed check",
  "The reference runner accepts results from nobody, any text as a URI, and failed checks beside the expected ones. A reader of the report would want to know of each.",
);

export const copiedReceipt = defineBlindSpot(
  "copied-receipt",
  "A generated receipt is not a copy of the corpus's",
  "A copy passes every comparison and shows nothing of the implementation. A real receipt has at least its own id and issuer.",
);

export const staleIndex = defineBlindSpot(
  "stale-index",
  "A corpus's index is up to date",
  "On the 2026-09 line, a file has changed or gone since corpus.json was written. Or corpus.json cannot be read. Or corpus.json names the 2026-07 line, but a case uses sut_inputs, a status check or request binding, so the 2026-09 rules apply. Write the index again with crossfoot vate index.",
);

// What `vate test` finds.

export const wrongAnswer = defineFailure(
  "test-answer",
  "SUT adapter contract",
  "An implementation gives each case's expected outcome, should_execute and reason codes",
  "Run crossfoot vate test with --case ID --show-input to see what the implementation was sent.",
);

export const noAnswer = defineFailure(
  "test-no-answer",
  "SUT adapter contract",
  "An implementation answers each line with one line, in time",
  "It crashed, hung, reported an error or wrote something other than a reply. That costs one case, and it is started again for the next. Flush stdout after each reply, and log to stderr.",
);

export const skippedCases: RuleInfo = {
  id: "vate/test-skipped",
  severity: "warning",
  basis: "standard",
  citation: "VATE SUT adapter contract",
  summary: "An implementation attempts every case",
  explanation:
    "A skipped case is not a pass, so the test is unproven. To test only the cases that your verifier covers, name them with --case.",
};

// What an audit of receipts finds.

export const unadmittedExecution = defineFailure(
  "unadmitted-execution",
  "receipt model v0.3",
  "Every execution has an admission",
  "A post-execution receipt cites an admission receipt that is not among the files. Either the action ran without one, or the receipt was left out.",
);

export const repeatedExecution = defineFailure(
  "repeated-execution",
  "request binding, dispatch and durable state",
  "A request is admitted once, and an admission is executed once",
  "Two different receipts report an execution of the same admission, or admit the same request. Replicas that do not share one store cause this, and so does a store that lost its data.",
);

export const brokenLog = defineMismatch(
  "broken-log",
  "Each receipt of a log follows the one before it",
  "A guard or proxy numbers its receipts, and each one signs the digest of the one before. An entry is missing between two that were given, the lines of a log's file were moved or repeated, or two histories of one log are mixed. Ask for the whole log.",
);

export const overBudget = defineMismatch(
  "over-budget",
  "The admissions under a budget add up to no more than its max_total and max_uses",
  "Each admission counts with its whole amount, unless the verifier itself released it or settled it for less. It is held to the limits of its own time: those that its signed receipt states, and those of its evidence and policy if they are among the files. An approval or a nonce allows one use.",
);

export const beyondEvidence = defineFailure(
  "beyond-evidence",
  "attenuation semantics",
  "An admission grants no more than the evidence and the policy that it cites",
  "A verifier may only narrow the authority that it is shown. If the cited evidence or policy is among the files, the admitted action, resource, tools and amount are checked against its limits. The evidence must also be valid at the time, be meant for this request, and come with any approval or other evidence that it needs.",
);

export const citedFile = defineMismatch(
  "cited-file",
  "A file that a receipt or report cites is readable, and has the digest that is cited",
  "The file has the name, id or signature of something that is cited, but other content. It was changed or damaged after it was cited, or it belongs to another run.",
);

export const brokenLink = defineFailure(
  "link",
  "receipt model v0.3",
  "An execution is the one that was admitted, and keeps to its admission",
  "crossfoot vate link holds a post-execution receipt against its admission receipt: id, digest, decision, transaction, runtime, request hash, action binding, period, amount and tools. Its issuer must be a party to the admission, it must not be dated before the action, and each side effect must be the admitted action on the admitted resource. A violation that the receipt owns up to counts too. The message starts with VATE's reason code.",
);

export const receiptSignature = defineFailure(
  "link-signature",
  "JOSE proof profile",
  "Each receipt is signed by a key that the trust bundle accepts for it",
  "Without signatures that verify under a key from its owner, anyone could have written receipts that agree.",
);

export const unenforceable = defineFailure(
  "unenforceable",
  "verifier admission profile, fail closed",
  "A verifier can enforce everything that its policy, trust bundle and evidence state",
  "A limit that is in the wrong place, would be rounded or is not understood would be ignored, and the verifier would admit too much. So it refuses the file instead.",
);

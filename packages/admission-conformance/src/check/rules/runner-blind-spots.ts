import type { RuleInfo } from "@crossfoot/core";

// What VATE's reference runner lets pass. Its verdicts stand, so these only warn.

function blindSpot(name: string, summary: string, explanation: string): RuleInfo {
  return { id: `vate/${name}`, severity: "warning", basis: "judgement", summary, explanation };
}

export const placeholderProof = blindSpot(
  "placeholder-proof",
  "A proof that a case accepts has a real signature and a real key",
  "The published corpus has readable text for signatures and for keys. Passing its proof cases shows that digests and trust are handled, not that a signature is verified.",
);

export const impossibleSignature = blindSpot(
  "impossible-signature",
  "A signature has the length that its algorithm gives",
  "The reference runner takes any base64url for a signature, even AAAA. This one is neither of the right length nor a readable placeholder.",
);

export const placeholderDigest = blindSpot(
  "placeholder-digest",
  "Digests that no check covers still describe what they cite",
  "A2A metadata cites a receipt by its digest, and an attenuation cites the original request by its hash. Where a case lists no check on them, the reference runner takes any value; the published corpus has such values.",
);

export const unsoundAdmission = blindSpot(
  "unsound-admission",
  "A receipt that lets an action run rests on a sound request, on evidence, and on constraints that only narrow",
  "The reference runner compares a receipt's verdict with the case's and does not ask whether it is deserved. A verifier must deny an expired request, a wrong audience and a request without evidence, and must never raise a cap.",
);

export const incompleteArtifact = blindSpot(
  "incomplete-artifact",
  "A case's records can be read and have their required fields",
  "The reference runner looks only at the fields that a case names, so a receipt can lose its subject and pass, and two absent audiences count as equal. crossfoot check on the file gives every fault of shape.",
);

export const uncheckedLink = blindSpot(
  "unchecked-link",
  "Relations that a case does not list hold too",
  "The reference runner checks only the linkage relations that a case lists, and never holds a runtime fixture against the receipt's runtime.",
);

export const looseResult = blindSpot(
  "loose-result",
  "SUT results name their implementation, cite usable URIs and report no failed check",
  "The reference runner accepts results from nobody, any text as a URI, and failed checks beside the expected ones. A reader of the report would want to know of each.",
);

export const copiedReceipt = blindSpot(
  "copied-receipt",
  "A generated receipt is not a copy of the corpus's",
  "A copy passes every comparison and shows nothing of the implementation. A real receipt has at least its own id and issuer.",
);

export const unearnedReport = blindSpot(
  "unearned-report",
  "A report's results are those that its corpus and SUT results give",
  "The reference runner checks only that a bundle's digests agree, so reports that were edited and hashed again pass, as do reports with no cases. We judge the cases again and compare.",
);

export const staleIndex = blindSpot(
  "stale-index",
  "A corpus's index is up to date",
  "On the 2026-09 line, a file has changed or gone since corpus.json was written. Or corpus.json cannot be read. Or corpus.json names the 2026-07 line, but a case uses sut_inputs, a status check or request binding, so the 2026-09 rules apply. Write the index again with crossfoot vate index.",
);

export const runnerBlindSpots = [
  staleIndex,
  placeholderProof,
  impossibleSignature,
  placeholderDigest,
  unsoundAdmission,
  incompleteArtifact,
  uncheckedLink,
  looseResult,
  copiedReceipt,
  unearnedReport,
];

export type { EvidenceClaims, Policy } from "../schema/index.js";
export { evidenceClaimsKind, policyKind } from "./inputs.js";
export { type Algorithm, generateKey, type KeyPair } from "./keys.js";
export { type Link, linkReceipts, type Trust, verifyAdmissionReceipt, verifyPostExecutionReceipt } from "./link.js";
export { memoryReplayStore } from "./replay.js";
export { checkSignable, signEvidence } from "./sign.js";
export type {
  Admission,
  Evidence,
  EvidenceReference,
  EvidenceSource,
  PublicKeySource,
  ReplayStore,
  TrustAnchor,
  Verifier,
  VerifierOptions,
} from "./types.js";
export { createVerifier } from "./verifier.js";

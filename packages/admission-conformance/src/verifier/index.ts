export type { EvidenceClaims, Policy } from "../schema/index.js";
export { type Algorithm, generateKey, type KeyPair } from "./keys.js";
export { type Link, linkReceipts } from "./link.js";
export { verifyAdmissionReceipt, verifyPostExecutionReceipt } from "./receipt-signatures.js";
export { memoryReplayStore } from "./replay.js";
export { signEvidence } from "./sign.js";
export type {
  Admission,
  Evidence,
  EvidenceReference,
  EvidenceSource,
  PublicKeySource,
  ReplayStore,
  Trust,
  TrustAnchor,
  Verifier,
  VerifierOptions,
} from "./types.js";
export { createVerifier } from "./verifier.js";

export type { EvidenceClaims, Policy } from "../../check/schema/index.js";
export { type Algorithm, generateKey, type KeyPair } from "../../wire/keys.js";
export { type Link, linkReceipts } from "../../wire/link.js";
export { type TrustAt, verifyAdmissionReceipt, verifyPostExecutionReceipt } from "../../wire/receipt-signatures.js";
export { type RedisClient, redisReplayStore } from "./redis-store.js";
export { memoryReplayStore } from "./replay.js";
export { signEvidence } from "../../wire/sign.js";
export { type ApprovalOptions, signApproval } from "./sign-approval.js";
export type {
  Admission,
  CommonOptions,
  Evidence,
  HookAnswer,
  HookInput,
  PolicyHook,
  Settings,
  Signer,
  StateStore,
  StateWrite,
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

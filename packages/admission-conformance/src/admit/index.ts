export type { EvidenceClaims, Policy } from "../check/schema/index.js";
export { type Algorithm, generateKey, type KeyPair } from "../wire/keys.js";
export { type Link, linkReceipts } from "../wire/link.js";
export { type TrustAt, verifyAdmissionReceipt, verifyPostExecutionReceipt } from "../wire/receipt-signatures.js";
export { type RedisClient, redisReplayStore } from "./store/redis.js";
export { memoryReplayStore } from "./store/store.js";
export { signEvidence } from "../wire/sign.js";
export { type ApprovalOptions, signApproval } from "./approval.js";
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

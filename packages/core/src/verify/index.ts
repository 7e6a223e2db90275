export type { BundleResult, FileResult, Verdict, Verification } from "./verification.js";
export {
  type Bundle,
  type EvidenceFile,
  SENDERS_KEY,
  type SentFile,
  type Verifier,
  type VerifyContext,
} from "./verifier.js";
export { type VerifyOptions, verifyWith } from "./verify.js";
export { describeVerdict, VERDICT_WORDS } from "./wording.js";

export type { BundleResult, FileResult, Verification } from "./verification.js";
export {
  type Bundle,
  type EvidenceFile,
  type RecomputedResult,
  type ReportPage,
  type SentFile,
  TRUSTED_KEY,
  type Verifier,
  type VerifyContext,
} from "./verifier.js";
export { type VerifyOptions, verifyWith } from "./verify.js";
export { describeVerdict, VERDICT_WORDS } from "./wording.js";

export { openFiles, requireFewStrangers } from "./files.js";
export {
  type BundleResult,
  describeEvidence,
  describeUnchecked,
  describeVerdict,
  type FileResult,
  rankSummaries,
  VERDICT_WORDS,
  type Verification,
} from "./verification.js";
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

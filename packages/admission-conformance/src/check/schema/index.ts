export { A2aMetadataSchema, type A2aMetadata } from "./a2a-metadata.js";
export { AdmissionReceiptSchema, type AdmissionReceipt } from "./admission-receipt.js";
export { AdmissionRequestSchema, type AdmissionRequest } from "./admission-request.js";
export { BundleReportSchema, type BundleReport } from "./bundle-report.js";
export {
  ConformanceReportSchema,
  EarlyConformanceReportSchema,
  type ConformanceReport,
  type EarlyConformanceReport,
} from "./conformance-report.js";
export { EvidenceClaimsSchema, type EvidenceClaims } from "./evidence-claims.js";
export { HarnessReplySchema, type HarnessReply } from "./harness-reply.js";
export { ImplementationReportSchema, type ImplementationReport } from "./implementation-report.js";
export { PolicySchema, type Policy } from "./policy.js";
export { PostExecutionReceiptSchema, type PostExecutionReceipt } from "./post-execution-receipt.js";
export { StarterSchema, type Starter } from "./starter.js";
export { SutResultsSchema, type SutResults } from "./sut-results.js";
export { TrustBundleSchema, type TrustBundle } from "./trust-bundle.js";
export {
  BindingManifestSchema,
  OperationSchema,
  type BindingAssessment,
  type BindingManifest,
  type Operation,
} from "./request-binding.js";
export { CaseFileSchema, type CaseFile } from "./corpus-case.js";
export { StatusContextSchema, type StatusContext } from "./status-context.js";
export {
  HttpPolicySchema,
  MissionPermitSchema,
  PassportSchema,
  RuntimeProofSchema,
  type HttpPolicy,
  type MissionPermit,
  type Passport,
  type RuntimeProof,
} from "./credentials.js";
export { ExecutionReceiptSchema, type ExecutionReceipt } from "./execution-receipt.js";
export { PolicySnapshotSchema, type PolicySnapshot } from "./policy-snapshot.js";
export { ProofPackageSchema, type ProofPackage } from "./proof-package.js";
export {
  ArtifactReferenceSchema,
  EvidenceReferenceSchema,
  type ArtifactReference,
  type EvidenceReference,
} from "./references.js";
export {
  AttenuationEffectSchema,
  StatusBundleSchema,
  StatusEntrySchema,
  StatusEventSchema,
  type AttenuationEffect,
  type StatusBundle,
  type StatusEntry,
  type StatusEvent,
} from "./status-records.js";

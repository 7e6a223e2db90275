import { bindingManifestKind, operationKind } from "./check/kinds/binding.js";
import {
  a2aMetadataKind,
  admissionReceiptKind,
  admissionRequestKind,
  postExecutionReceiptKind,
  trustBundleKind,
} from "./check/kinds/messages.js";
import { statusContextKind } from "./check/kinds/http-profile.js";
import { evidenceKind, policyKind } from "./check/kinds/policies.js";
import {
  bundleReportKind,
  conformanceReportKind,
  implementationReportKind,
  sutResultsKind,
} from "./check/kinds/reports.js";
import { starterKind } from "./check/kinds/starter.js";

export { standard } from "./check/standard.js";
export type {
  A2aMetadata,
  AdmissionReceipt,
  AdmissionRequest,
  ArtifactReference,
  AttenuationEffect,
  BindingManifest,
  BundleReport,
  ConformanceReport,
  EvidenceClaims,
  EvidenceReference,
  ExecutionReceipt,
  HttpPolicy,
  ImplementationReport,
  Limits,
  MissionPermit,
  Operation,
  Passport,
  Policy,
  PolicySnapshot,
  PostExecutionReceipt,
  ProofPackage,
  RuntimeProof,
  Starter,
  StatusBundle,
  StatusContext,
  StatusEntry,
  StatusEvent,
  SutResults,
  TrustBundle,
} from "./check/schema/index.js";
export {
  a2aMetadataKind,
  admissionReceiptKind,
  admissionRequestKind,
  bindingManifestKind,
  bundleReportKind,
  conformanceReportKind,
  evidenceKind,
  implementationReportKind,
  operationKind,
  policyKind,
  postExecutionReceiptKind,
  starterKind,
  statusContextKind,
  sutResultsKind,
  trustBundleKind,
};

/**
 * Checks a starter submission: a verifier's answers to up to three cases.
 *
 * @example
 * const result = checkStarter(JSON.parse(text));
 * for (const { pointer, message } of result.findings) console.log(pointer, message);
 */
export const checkStarter = starterKind.check;
export const checkAdmissionRequest = admissionRequestKind.check;
export const checkAdmissionReceipt = admissionReceiptKind.check;
export const checkPostExecutionReceipt = postExecutionReceiptKind.check;
export const checkA2aMetadata = a2aMetadataKind.check;
export const checkTrustBundle = trustBundleKind.check;
export const checkSutResults = sutResultsKind.check;
export const checkConformanceReport = conformanceReportKind.check;
export const checkImplementationReport = implementationReportKind.check;
export const checkBundleReport = bundleReportKind.check;

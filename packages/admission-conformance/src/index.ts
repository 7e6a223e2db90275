import { defineStandard } from "@crossfoot/core";
import { bindingManifestKind, operationKind } from "./check/kinds/binding.js";
import {
  attenuationEffectKind,
  executionReceiptKind,
  httpPolicyKind,
  missionPermitKind,
  passportKind,
  runtimeProofKind,
  statusBundleKind,
  statusContextKind,
  statusEntryKind,
  statusEventKind,
} from "./check/kinds/http-profile.js";
import {
  a2aMetadataKind,
  admissionReceiptKind,
  admissionRequestKind,
  postExecutionReceiptKind,
  trustBundleKind,
} from "./check/kinds/messages.js";
import { evidenceKind, policyKind, policySnapshotKind } from "./check/kinds/policies.js";
import { artifactReferenceKind, evidenceReferenceKind, proofPackageKind } from "./check/kinds/proofs.js";
import {
  bundleReportKind,
  conformanceReportKind,
  implementationReportKind,
  sutResultsKind,
} from "./check/kinds/reports.js";
import { starterKind } from "./check/kinds/starter.js";
import * as conformanceRules from "./check/rules/conformance.js";
import { receiptRules } from "./check/rules/receipts.js";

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

export const standard = defineStandard({
  id: "vate",
  title: "VATE",
  kinds: [
    starterKind,
    admissionRequestKind,
    admissionReceiptKind,
    postExecutionReceiptKind,
    a2aMetadataKind,
    trustBundleKind,
    sutResultsKind,
    conformanceReportKind,
    implementationReportKind,
    bundleReportKind,
    operationKind,
    bindingManifestKind,
    statusContextKind,
    policyKind,
    policySnapshotKind,
    evidenceKind,
    proofPackageKind,
    evidenceReferenceKind,
    artifactReferenceKind,
    passportKind,
    runtimeProofKind,
    missionPermitKind,
    statusBundleKind,
    statusEventKind,
    statusEntryKind,
    attenuationEffectKind,
    executionReceiptKind,
    httpPolicyKind,
  ],
  otherRules: [...Object.values(conformanceRules), ...receiptRules],
});

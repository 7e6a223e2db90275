import { defineStandard } from "@crossfoot/core";
import { bindingManifestKind, operationKind } from "./kinds/binding.js";
import {
  executionReceiptKind,
  httpPolicyKind,
  missionPermitKind,
  passportKind,
  runtimeProofKind,
} from "./kinds/credentials.js";
import {
  a2aMetadataKind,
  admissionReceiptKind,
  admissionRequestKind,
  postExecutionReceiptKind,
  trustBundleKind,
} from "./kinds/messages.js";
import { evidenceKind, policyKind, policySnapshotKind } from "./kinds/policies.js";
import { artifactReferenceKind, evidenceReferenceKind, proofPackageKind } from "./kinds/proofs.js";
import { bundleReportKind, conformanceReportKind, implementationReportKind, sutResultsKind } from "./kinds/reports.js";
import { starterKind } from "./kinds/starter.js";
import {
  attenuationEffectKind,
  statusBundleKind,
  statusContextKind,
  statusEntryKind,
  statusEventKind,
} from "./kinds/status.js";
import { harnessRules } from "./rules/harness.js";
import { linkRules } from "./rules/link.js";
import { runnerBlindSpots } from "./rules/runner-blind-spots.js";
import { runnerFailures } from "./rules/runner.js";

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
} from "./schema/index.js";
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
  otherRules: [...runnerFailures, ...runnerBlindSpots, ...linkRules, ...harnessRules],
});

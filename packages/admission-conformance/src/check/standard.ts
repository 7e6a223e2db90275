import { defineStandard } from "@crossfoot/core";
import { bindingManifestKind, operationKind } from "./kinds/binding.js";
import { httpProfileKinds, statusContextKind } from "./kinds/http-profile.js";
import {
  a2aMetadataKind,
  admissionReceiptKind,
  admissionRequestKind,
  postExecutionReceiptKind,
  trustBundleKind,
} from "./kinds/messages.js";
import { limitsKind } from "./kinds/limits.js";
import { evidenceKind, policyKind, policySnapshotKind } from "./kinds/policies.js";
import { artifactReferenceKind, evidenceReferenceKind, proofPackageKind } from "./kinds/proofs.js";
import { bundleReportKind, conformanceReportKind, implementationReportKind, sutResultsKind } from "./kinds/reports.js";
import { starterKind } from "./kinds/starter.js";
import * as jobRules from "./rules/jobs.js";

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
    limitsKind,
    evidenceKind,
    proofPackageKind,
    evidenceReferenceKind,
    artifactReferenceKind,
    ...httpProfileKinds,
  ],
  otherRules: Object.values(jobRules),
});

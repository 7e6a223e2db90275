import { defineKind, type Kind } from "@crossfoot/core";
import {
  admissionReceiptBuilder,
  admissionRequestBuilder,
  postExecutionReceiptBuilder,
} from "../../generated/builders.js";
import {
  a2aMetadataShape,
  admissionReceiptShape,
  admissionRequestShape,
  postExecutionReceiptShape,
  trustBundleShape,
} from "../../generated/shapes.js";
import { attenuationNarrows, attenuationValid, strayAttenuation } from "../rules/attenuation.js";
import {
  decisionGrounds,
  requireAllowedHints,
  receiptReasonCodes,
  requestAudience,
  usableAnchors,
} from "../rules/messages.js";
import { anchorWindows, executionPeriod, orderPeriod, receiptWindow } from "../rules/time-order.js";
import type {
  A2aMetadata,
  AdmissionReceipt,
  AdmissionRequest,
  PostExecutionReceipt,
  TrustBundle,
} from "../schema/index.js";
import { recogniseByVersion, recogniseMessage, recogniseMetadata } from "./recognise.js";

export const admissionRequestKind: Kind<AdmissionRequest, "vate-admission-request"> = defineKind({
  id: "vate-admission-request",
  title: "VATE admission request",
  shape: admissionRequestShape,
  builder: admissionRequestBuilder,
  signature: ["evidence_refs", "input_hash"],
  recognise: recogniseMessage(),
  rules: [orderPeriod("issued_at", "expires_at"), requireAllowedHints("evidence_refs"), requestAudience],
  checked: ["shape", "its period", "protocol hints", "its audience against its target's"],
  notChecked: [
    "its evidence, and whether a policy admits it: that needs the evidence and a policy (crossfoot vate admit)",
  ],
});

export const admissionReceiptKind: Kind<AdmissionReceipt, "vate-admission-receipt"> = defineKind({
  id: "vate-admission-receipt",
  title: "VATE admission receipt",
  shape: admissionReceiptShape,
  builder: admissionReceiptBuilder,
  signature: ["receipt_type", "verifier"],
  recognise: recogniseMessage("admission"),
  rules: [
    receiptReasonCodes,
    attenuationValid,
    attenuationNarrows,
    requireAllowedHints("evidence"),
    receiptWindow,
    strayAttenuation,
    decisionGrounds,
  ],
  checked: ["shape", "reason codes", "that any attenuation is valid and only narrows", "protocol hints", "its period"],
  notChecked: [
    "its hashes, digests and any request binding: that needs the request, the operation and the evidence",
    "its signature: that needs a trust bundle (crossfoot vate link --trust-bundle)",
  ],
});

export const postExecutionReceiptKind: Kind<PostExecutionReceipt, "vate-post-execution-receipt"> = defineKind({
  id: "vate-post-execution-receipt",
  title: "VATE post-execution receipt",
  shape: postExecutionReceiptShape,
  builder: postExecutionReceiptBuilder,
  signature: ["receipt_type", "admission"],
  recognise: recogniseMessage("post_execution"),
  rules: [executionPeriod],
  checked: ["shape", "that it finished no sooner than it started"],
  notChecked: ["whether it kept to its admission: that needs the admission receipt (crossfoot vate link)"],
});

export const a2aMetadataKind: Kind<A2aMetadata, "vate-a2a-metadata"> = defineKind({
  id: "vate-a2a-metadata",
  title: "VATE A2A metadata",
  shape: a2aMetadataShape,
  signature: ["assurance_level", "admission_request", "admission_receipt", "post_execution_receipt"],
  recognise: recogniseMetadata,
  rules: [],
  checked: ["shape", "the references that its phase needs"],
  notChecked: ["its digests: that needs the records that it cites"],
});

export const trustBundleKind: Kind<TrustBundle, "vate-trust-bundle"> = defineKind({
  id: "vate-trust-bundle",
  title: "VATE trust bundle",
  shape: trustBundleShape,
  signature: ["trust_bundle_id"],
  recognise: recogniseByVersion("vate-trust-bundle"),
  rules: [anchorWindows, usableAnchors],
  checked: ["shape", "that each anchor can be used"],
  notChecked: ["the keys that it refers to"],
});

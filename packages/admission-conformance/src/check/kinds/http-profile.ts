import { defineKind, type Kind } from "@crossfoot/core";
import {
  attenuationEffectShape,
  executionReceiptShape,
  httpPolicyShape,
  missionPermitShape,
  passportShape,
  runtimeProofShape,
  statusBundleShape,
  statusContextShape,
  statusEntryShape,
  statusEventShape,
} from "../../generated/shapes.js";
import { period } from "../rules/time-order.js";
import type {
  AttenuationEffect,
  ExecutionReceipt,
  HttpPolicy,
  MissionPermit,
  Passport,
  RuntimeProof,
  StatusBundle,
  StatusContext,
  StatusEntry,
  StatusEvent,
} from "../schema/index.js";
import { hasShortVersion, hasVersion } from "./recognise.js";

const DATED = { checked: ["shape", "its period"], notChecked: ["who signed it: the record holds no signature"] };

export const passportKind: Kind<Passport, "vate-passport"> = defineKind({
  ...DATED,
  id: "vate-passport",
  title: "VATE passport",
  shape: passportShape,
  signature: ["passport_id"],
  recognise: hasShortVersion("appc"),
  rules: [period("valid_from", "valid_until")],
});

export const runtimeProofKind: Kind<RuntimeProof, "vate-runtime-proof"> = defineKind({
  ...DATED,
  id: "vate-runtime-proof",
  title: "VATE runtime proof",
  shape: runtimeProofShape,
  signature: ["challenge_binding"],
  recognise: hasShortVersion("arp"),
  rules: [period("issued_at", "expires_at")],
});

export const missionPermitKind: Kind<MissionPermit, "vate-mission-permit"> = defineKind({
  ...DATED,
  id: "vate-mission-permit",
  title: "VATE mission permit",
  shape: missionPermitShape,
  signature: ["permit_id"],
  recognise: hasShortVersion("amp"),
  rules: [period("issued_at", "constraints/expires_at")],
});

export const executionReceiptKind: Kind<ExecutionReceipt, "vate-execution-receipt"> = defineKind({
  ...DATED,
  id: "vate-execution-receipt",
  title: "VATE execution receipt",
  shape: executionReceiptShape,
  signature: ["receipt_phase"],
  recognise: hasShortVersion("aer"),
  rules: [period("started_at", "finished_at")],
});

export const httpPolicyKind: Kind<HttpPolicy, "vate-http-policy"> = defineKind({
  id: "vate-http-policy",
  title: "VATE HTTP verifier policy",
  shape: httpPolicyShape,
  signature: ["attenuation_handlers"],
  recognise: hasVersion("app-verifier-policy"),
  rules: [],
  checked: ["shape"],
  notChecked: [],
});

export const statusContextKind: Kind<StatusContext, "vate-status-context"> = defineKind({
  id: "vate-status-context",
  title: "VATE status context",
  shape: statusContextShape,
  signature: ["availability"],
  recognise: hasVersion("vate-status-context"),
  rules: [],
  checked: ["shape"],
  notChecked: ["whether a receipt agrees with it: that needs the receipt"],
});

export const statusBundleKind: Kind<StatusBundle, "vate-status-bundle"> = defineKind({
  ...DATED,
  id: "vate-status-bundle",
  title: "VATE status bundle",
  shape: statusBundleShape,
  signature: [],
  recognise: hasShortVersion("asn"),
  rules: [period("generated_at", "next_update_at")],
});

export const statusEventKind: Kind<StatusEvent, "vate-status-event"> = defineKind({
  ...DATED,
  id: "vate-status-event",
  title: "VATE status event",
  shape: statusEventShape,
  signature: [],
  recognise: hasVersion("asn-event"),
  rules: [period("generated_at", "next_update_at")],
});

export const statusEntryKind: Kind<StatusEntry, "vate-status-entry"> = defineKind({
  ...DATED,
  id: "vate-status-entry",
  title: "VATE status entry",
  shape: statusEntryShape,
  signature: [],
  recognise: hasVersion("asn-entry"),
  rules: [period("generated_at", "next_update_at")],
});

export const attenuationEffectKind: Kind<AttenuationEffect, "vate-attenuation-effect"> = defineKind({
  id: "vate-attenuation-effect",
  title: "VATE attenuation effect",
  shape: attenuationEffectShape,
  signature: [],
  recognise: hasVersion("app-effect"),
  rules: [],
  checked: ["shape"],
  notChecked: ["that it only narrows: that needs the permit"],
});

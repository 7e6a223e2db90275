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
import { orderPeriod } from "../rules/time-order.js";
import type { StatusContext } from "../schema/index.js";
import { hasShortVersion, hasVersion } from "./recognise.js";

const DATED = { checked: ["shape", "its period"], notChecked: ["who signed it: the record holds no signature"] };

export const httpProfileKinds = [
  defineKind({
    ...DATED,
    id: "vate-passport",
    title: "VATE passport",
    shape: passportShape,
    signature: ["passport_id"],
    recognise: hasShortVersion("appc"),
    rules: [orderPeriod("valid_from", "valid_until")],
  }),
  defineKind({
    ...DATED,
    id: "vate-runtime-proof",
    title: "VATE runtime proof",
    shape: runtimeProofShape,
    signature: ["challenge_binding"],
    recognise: hasShortVersion("arp"),
    rules: [orderPeriod("issued_at", "expires_at")],
  }),
  defineKind({
    ...DATED,
    id: "vate-mission-permit",
    title: "VATE mission permit",
    shape: missionPermitShape,
    signature: ["permit_id"],
    recognise: hasShortVersion("amp"),
    rules: [orderPeriod("issued_at", "constraints/expires_at")],
  }),
  defineKind({
    ...DATED,
    id: "vate-status-bundle",
    title: "VATE status bundle",
    shape: statusBundleShape,
    signature: [],
    recognise: hasShortVersion("asn"),
    rules: [orderPeriod("generated_at", "next_update_at")],
  }),
  defineKind({
    ...DATED,
    id: "vate-status-event",
    title: "VATE status event",
    shape: statusEventShape,
    signature: [],
    recognise: hasVersion("asn-event"),
    rules: [orderPeriod("generated_at", "next_update_at")],
  }),
  defineKind({
    ...DATED,
    id: "vate-status-entry",
    title: "VATE status entry",
    shape: statusEntryShape,
    signature: [],
    recognise: hasVersion("asn-entry"),
    rules: [orderPeriod("generated_at", "next_update_at")],
  }),
  defineKind({
    id: "vate-attenuation-effect",
    title: "VATE attenuation effect",
    shape: attenuationEffectShape,
    signature: [],
    recognise: hasVersion("app-effect"),
    rules: [],
    checked: ["shape"],
    notChecked: ["that it only narrows: that needs the permit"],
  }),
  defineKind({
    ...DATED,
    id: "vate-execution-receipt",
    title: "VATE execution receipt",
    shape: executionReceiptShape,
    signature: ["receipt_phase"],
    recognise: hasShortVersion("aer"),
    rules: [orderPeriod("started_at", "finished_at")],
  }),
  defineKind({
    id: "vate-http-policy",
    title: "VATE HTTP verifier policy",
    shape: httpPolicyShape,
    signature: ["attenuation_handlers"],
    recognise: hasVersion("app-verifier-policy"),
    rules: [],
    checked: ["shape"],
    notChecked: [],
  }),
] as const;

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

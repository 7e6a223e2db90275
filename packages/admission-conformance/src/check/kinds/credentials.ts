import { defineKind, type Kind } from "@crossfoot/core";
import {
  executionReceiptShape,
  httpPolicyShape,
  missionPermitShape,
  passportShape,
  runtimeProofShape,
} from "../../generated/shapes.js";
import { period } from "../rules/time-order.js";
import type { ExecutionReceipt, HttpPolicy, MissionPermit, Passport, RuntimeProof } from "../schema/index.js";
import { hasShortVersion, hasVersion } from "./recognise.js";

export const DATED = { checked: ["shape", "its period"], notChecked: ["who signed it: the record holds no signature"] };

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

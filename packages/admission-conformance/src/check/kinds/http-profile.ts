import { defineKind, type Kind, type Rule, type Shape } from "@crossfoot/core";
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
import { orderPeriod, permitPeriod } from "../rules/time-order.js";
import type { StatusContext } from "../schema/index.js";
import { hasShortVersion, hasVersion } from "./recognise.js";

type Recognition = Pick<Kind, "signature" | "recognise">;

/** A record that states a period and holds no signature of its own. */
function defineDatedKind<T, const Id extends string>(
  id: Id,
  shape: Shape<T>,
  recognition: Recognition,
  period: Rule<NoInfer<T>>,
): Kind<T, Id> {
  return defineKind({
    id,
    title: id.replace("vate", "VATE").replaceAll("-", " "),
    shape,
    ...recognition,
    rules: [period],
    checked: ["shape", "its period"],
    notChecked: ["who signed it: the record holds no signature"],
  });
}

const byVersion = (name: string): Recognition => ({ signature: [], recognise: hasVersion(name) });
const byShortVersion = (name: string, ...signature: string[]): Recognition => ({
  signature,
  recognise: hasShortVersion(name),
});
const validity = orderPeriod("valid_from", "valid_until");
const lifetime = orderPeriod("issued_at", "expires_at");
const untilUpdate = orderPeriod("generated_at", "next_update_at");
const duration = orderPeriod("started_at", "finished_at");

export const httpProfileKinds = [
  defineDatedKind("vate-passport", passportShape, byShortVersion("appc", "passport_id"), validity),
  defineDatedKind("vate-runtime-proof", runtimeProofShape, byShortVersion("arp", "challenge_binding"), lifetime),
  defineDatedKind("vate-mission-permit", missionPermitShape, byShortVersion("amp", "permit_id"), permitPeriod),
  defineDatedKind("vate-status-bundle", statusBundleShape, byShortVersion("asn"), untilUpdate),
  defineDatedKind("vate-status-event", statusEventShape, byVersion("asn-event"), untilUpdate),
  defineDatedKind("vate-status-entry", statusEntryShape, byVersion("asn-entry"), untilUpdate),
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
  defineDatedKind("vate-execution-receipt", executionReceiptShape, byShortVersion("aer", "receipt_phase"), duration),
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

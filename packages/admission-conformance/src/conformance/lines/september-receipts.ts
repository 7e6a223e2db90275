import { isArray, isObject, type Remark } from "@crossfoot/core";
import { digestOf } from "../../check/canonical/digest.js";
import { attenuationFaults as olderAttenuationFaults, type AttenuationOptions } from "../../check/rules/attenuation.js";
import { outcomeOf } from "../../check/decision.js";
import { LINKAGE_RELATIONS } from "../../wire/linkage.js";
import { dig, isBlank, isOneOf, mustBe } from "../../check/values.js";
import { caseCheck } from "../../check/rules/conformance.js";
import type { CorpusCase } from "../corpus/case.js";
import { type Fault, faultsIn } from "../fault.js";
import { sameDescriptor } from "./september-values.js";

const NOT_NULLABLE = [
  "max_amount",
  "tool_allowlist",
  "target_resource",
  "approval",
  "approval/policy_ref",
  "expires_at",
];

/** Whatever is unclear about an attenuation stops the action. */
export function shouldExecute(receipt: unknown): boolean {
  const [outcome, attenuation] = [outcomeOf(receipt), dig(receipt, "attenuation")];
  if (outcome !== "attenuate") return outcome === "allow" && attenuation === undefined;
  const proceeds = isOneOf(dig(attenuation, "mode"), ["narrow", "deny_if_not_accepted"]);
  return proceeds && dig(attenuation, "require_new_permit") === false;
}

export function attenuationFaults(attenuation: unknown, options: AttenuationOptions): Remark[] {
  const nulls = NOT_NULLABLE.filter((path) => dig(attenuation, "effective_constraints", ...path.split("/")) === null);
  const at = `${options.pointer ?? ""}/effective_constraints`;
  return [
    ...olderAttenuationFaults(attenuation, options),
    ...nulls.map((path) => mustBe(`${at}/${path}`, null, "a value, or be left out")),
  ];
}

export const RELATIONS: typeof LINKAGE_RELATIONS = {
  ...LINKAGE_RELATIONS,
  admission_digest: (admission, post, readTime) =>
    sameDescriptor(dig(post, "admission", "digest"), digestOf(admission))
      ? undefined
      : LINKAGE_RELATIONS.admission_digest(admission, post, readTime),
  admission_executable: (admission) =>
    shouldExecute(admission) ? undefined : ofAdmission("does not let the action run, yet it ran"),
  admission_time_window: (admission, post, readTime) =>
    ["issued_at", "expires_at"].every((key) => readTime(dig(admission, key)))
      ? LINKAGE_RELATIONS.admission_time_window(admission, post, readTime)
      : ofAdmission("has no valid issued_at and expires_at"),
  effective_constraints: (admission, post, readTime) =>
    capFault(admission) ?? LINKAGE_RELATIONS.effective_constraints(admission, post, readTime),
};

/** The decision says which constraints bind. If they are unusable, no others stand in. */
function capFault(admission: unknown): Remark | undefined {
  const [outcome, request, attenuation] = [
    outcomeOf(admission),
    dig(admission, "request"),
    dig(admission, "attenuation"),
  ];
  const { constraints: asked = {} } = isObject(request) ? request : { constraints: null };
  const narrowed = dig(attenuation, "effective_constraints");
  const plain = isOneOf(outcome, ["allow", "deny"]) && attenuation === undefined;
  const binding = outcome === "attenuate" && !isBlank(narrowed) ? narrowed : plain && asked;
  if (!isObject(asked) || !isObject(binding)) return ofAdmission("has no usable constraints for its outcome");
  const alias = ["max_amount_usd", "resource"].find((key) => key in binding);
  return alias === undefined ? undefined : ofAdmission(`states a constraint under the old name ${alias}`);
}

function ofAdmission(fact: string): Remark {
  return { pointer: "/admission", message: `the admission receipt ${fact}` };
}

/** The parts of an admission receipt that the runner reads must be there, and only an attenuate may attenuate. */
export function receiptFaults(corpusCase: CorpusCase): Fault[] {
  const file = corpusCase.named("admission_receipt");
  if (!file?.object) return [];
  const { request, evidence, attenuation } = file.object;
  const objects = (pointer: string, value: unknown): Remark[] =>
    isObject(value) ? [] : [mustBe(pointer, value, "an object")];
  const stray = attenuation !== undefined && outcomeOf(file.object) !== "attenuate";
  return faultsIn(file, caseCheck, [
    ...objects("/request", request),
    ...(isArray(evidence)
      ? evidence.flatMap((item, index) => objects(`/evidence/${index}/verification`, dig(item, "verification")))
      : [mustBe("/evidence", evidence, "an array")]),
    ...(stray ? [mustBe("/attenuation", attenuation, "absent unless the outcome is attenuate")] : []),
  ]);
}

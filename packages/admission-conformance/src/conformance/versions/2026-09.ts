import { isObject, pointerTo, type Remark } from "@crossfoot/core";
import { digestOf } from "../../check/canonical/digest.js";
import { readOutcome, type UncheckedAdmission } from "../../check/decision.js";
import { isRounded } from "../../check/money.js";
import { checkAttenuation, LEGACY_NAMES } from "../../check/rules/attenuation.js";
import { readStrictTime } from "../../check/time.js";
import { isBlank, isOneOf } from "../../check/values.js";
import { VOCABULARY } from "../../check/vocabulary.js";
import { LINKAGE_RELATIONS } from "../../wire/link.js";
import type { Line } from "./line.js";

/** The rules of the reference runner at v0.7.0. Releases from v0.4.0 on share its version strings. */
export const LINE_2026_09: Line = {
  date: "2026-09",
  isStrict: true,
  requiresModes: true,
  vocabulary: VOCABULARY,
  readTime: readStrictTime,
  sameDigest,
  findRoundedNumber,
  shouldExecute,
  checkAttenuation,
  relations: {
    ...LINKAGE_RELATIONS,
    admission_digest: (admission, post, readTime) =>
      sameDigest(post.admission?.digest, digestOf(admission))
        ? undefined
        : LINKAGE_RELATIONS.admission_digest(admission, post, readTime),
    admission_executable: (admission) =>
      shouldExecute(admission) ? undefined : blameAdmission("does not let the action run, yet it ran"),
    admission_time_window: (admission, post, readTime) =>
      readTime(admission.issued_at) && readTime(admission.expires_at)
        ? LINKAGE_RELATIONS.admission_time_window(admission, post, readTime)
        : blameAdmission("has no valid issued_at and expires_at"),
    effective_constraints: (admission, post, readTime) =>
      checkBindingConstraints(admission) ?? LINKAGE_RELATIONS.effective_constraints(admission, post, readTime),
  },
};

/** Other keys in a descriptor are annotations. */
function sameDigest(a: unknown, b: unknown): boolean {
  if (!isObject(a) || !isObject(b) || a.alg !== "sha-256" || b.alg !== a.alg || a.value !== b.value) return false;
  return typeof a.value === "string" && /^[0-9a-f]{64}$/.test(a.value);
}

/** A number with more digits than a double holds would be compared and hashed as another number. */
function findRoundedNumber(holder: unknown): Remark | undefined {
  if (typeof holder !== "object" || holder === null) return undefined;
  for (const [key, value] of Object.entries(holder)) {
    const fault = isRounded(holder, key)
      ? { pointer: "", message: `this number would be rounded to ${String(value)}; write it as a decimal string` }
      : findRoundedNumber(value);
    if (fault) return { ...fault, pointer: pointerTo("", key) + fault.pointer };
  }
  return undefined;
}

/** Whatever is unclear about an attenuation stops the action. */
function shouldExecute(receipt: UncheckedAdmission | undefined): boolean {
  const [outcome, attenuation] = [readOutcome(receipt), receipt?.attenuation];
  if (outcome !== "attenuate") return outcome === "allow" && attenuation === undefined;
  return isOneOf(attenuation?.mode, ["narrow", "deny_if_not_accepted"]) && attenuation.require_new_permit === false;
}

/** The decision says which constraints bind. If they are unusable, no others stand in. */
function checkBindingConstraints(admission: UncheckedAdmission): Remark | undefined {
  const [outcome, { request, attenuation }] = [readOutcome(admission), admission];
  const { constraints: asked = {} } = isObject(request) ? request : { constraints: null };
  const narrowed = attenuation?.effective_constraints;
  const isPlain = isOneOf(outcome, ["allow", "deny"]) && attenuation === undefined;
  const binding: unknown = outcome === "attenuate" && !isBlank(narrowed) ? narrowed : isPlain && asked;
  if (!isObject(asked) || !isObject(binding)) return blameAdmission("has no usable constraints for its outcome");
  const alias = Object.keys(LEGACY_NAMES).find((key) => key in binding);
  return alias === undefined ? undefined : blameAdmission(`states a constraint under the old name ${alias}`);
}

function blameAdmission(fact: string): Remark {
  return { pointer: "/admission", message: `the admission receipt ${fact}` };
}

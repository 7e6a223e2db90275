import { defineKind, type Finding, InputError, type Kind, type Remark } from "@crossfoot/core";
import { parseExactJson } from "../canonical/parse.js";
import { canonicalJson } from "../canonical/stringify.js";
import { roundingFault } from "../gates/money.js";
import { dig } from "../gates/values.js";
import { evidenceClaimsShape, policyShape } from "../generated/shapes.js";
import type { EvidenceClaims, Policy } from "../schema/index.js";

const unlisted = { signature: [], rules: [], checked: ["shape"], notChecked: [] };

export const policyKind: Kind<Policy, "vate-policy"> = defineKind({
  ...unlisted,
  id: "vate-policy",
  title: "VATE policy",
  shape: policyShape,
});

export const evidenceClaimsKind: Kind<EvidenceClaims, "vate-evidence"> = defineKind({
  ...unlisted,
  id: "vate-evidence",
  title: "piece of VATE evidence",
  shape: evidenceClaimsShape,
});

/** The key under which each kind states its limits. */
const LIMITS_KEY: Readonly<Record<string, string>> = {
  [policyKind.id]: "rules",
  [evidenceClaimsKind.id]: "constraints",
};

/**
 * Why a verifier cannot rely on a record. What only warns a person counts here, since to ignore a misspelt `status`, or
 * a limit in the wrong place, would admit too much.
 */
export function unreliability(kind: Kind, record: unknown): Remark | undefined {
  const fault = kind.check(record).findings.find(isGrave);
  const key = LIMITS_KEY[kind.id];
  if (fault || key === undefined) return fault && { pointer: fault.pointer, message: fault.message };
  const limits = dig(kind.schema, "properties", key, "properties") as object;
  const stray = Object.keys(record as object).find((name) => Object.hasOwn(limits, name));
  if (stray !== undefined) return { pointer: `/${stray}`, message: `${stray} limits nothing here; put it in ${key}` };
  return roundingFault(dig(record, key, "max_amount"), `/${key}/max_amount`);
}

/** Throws an `InputError` that calls the record `name`, unless a verifier can rely on it. */
export function requireReliable(kind: Kind, record: unknown, name = "this"): void {
  const fault = unreliability(kind, record);
  if (!fault) return;
  const place = fault.pointer && ` (see ${fault.pointer})`;
  throw new InputError(`${name} is not a usable ${kind.title}${place}: ${fault.message}`);
}

/** A private copy of a record, so that the caller cannot change it after it was checked. */
export function usable<T>(kind: Kind<T>, record: unknown): T {
  requireReliable(kind, record);
  return parseExactJson(canonicalJson(record)) as T;
}

function isGrave({ severity, rule }: Finding): boolean {
  return severity === "error" || rule === "core/misspelt-key";
}

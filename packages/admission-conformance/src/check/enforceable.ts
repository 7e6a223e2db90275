import {
  type Finding,
  findingOf,
  InputError,
  inputKind,
  isObject,
  type JsonObject,
  type JsonSchema,
  type Kind,
  type Remark,
  show,
  requireUsable,
} from "@crossfoot/core";
import { evidenceClaimsShape, policyShape } from "../generated/shapes.js";
import { parseSpelledJson } from "@crossfoot/core/json";
import { canonicalJson } from "./canonical/stringify.js";
import { trustBundleKind } from "./kinds/messages.js";
import { findRoundingFault } from "./money.js";
import { unenforceable } from "./rules/jobs.js";
import type { EvidenceClaims, Policy } from "./schema/index.js";
import { isBlank } from "./values.js";

/** These two check the shape alone. The kinds that `check` knows add `findUnenforceable` as a rule. */
export const policyInputKind: Kind<Policy, "vate-policy"> = inputKind("vate-policy", "VATE policy", policyShape);
export const evidenceClaimsKind: Kind<EvidenceClaims, "vate-evidence"> = inputKind(
  "vate-evidence",
  "piece of VATE evidence",
  evidenceClaimsShape,
);

/**
 * Why a verifier cannot rely on a record. What only warns a person counts here, since to ignore a misspelt `status`, or
 * a limit in the wrong place, would admit too much.
 */
export function findUnenforceable(kind: Kind, record: unknown): Finding | undefined {
  const grave = kind
    .check(record)
    .findings.find(({ severity, rule }) => severity === "error" || rule === "core/misspelt-key");
  if (grave) return { ...grave, severity: "error" };
  let fault: Remark | undefined;
  if (kind.id === policyInputKind.id) fault = findPolicyFault(record as Policy);
  else if (kind.id === evidenceClaimsKind.id) fault = findClaimsFault(record as EvidenceClaims);
  else if (kind.id === trustBundleKind.id) fault = findUnreadFault(record, kind.schema, "");
  return fault && findingOf(unenforceable, kind.id, fault);
}

/** Throws an `InputError` that calls the record `name`, unless a verifier can rely on it. */
export function requireReliable(
  kind: Kind,
  record: unknown,
  name = "this",
  place = (one: Finding): Finding => one,
): void {
  const fault = findUnenforceable(kind, record);
  if (!fault) return;
  const where = fault.pointer && ` (see ${fault.pointer})`;
  throw new InputError(`${name} is not a usable ${kind.title}${where}: ${fault.message}`, { findings: [place(fault)] });
}

/** A private copy of a record, so that the caller cannot change it after it was checked. */
export function copyReliable<T>(kind: Kind<T>, record: unknown): T {
  requireReliable(kind, requireUsable(kind, record));
  return parseSpelledJson(canonicalJson(record)) as T;
}

/** A claim that is not read could be a restriction, and a restriction that was signed is never dropped. */
export function findUnenforcedClaim(
  claims: EvidenceClaims,
  ignored: readonly string[] | undefined,
): Remark | undefined {
  const { schema } = evidenceClaimsKind;
  const fault =
    findUnreadFault(claims, schema, "", ignored) ??
    findUnreadFault(claims.subject, schema.properties?.subject, "/subject", ignored);
  return (
    fault && { ...fault, message: `${fault.message}; if it restricts nothing, list it in the policy's ignored_claims` }
  );
}

function findUnreadFault(
  value: unknown,
  schema: JsonSchema | undefined,
  at: string,
  ignored?: readonly string[],
): Remark | undefined {
  const key = findUnenforcedKey(value, schema, ignored);
  return key === undefined
    ? undefined
    : { pointer: at, message: `it has ${show(key)}, which this verifier cannot enforce` };
}

function findPolicyFault(policy: Policy): Remark | undefined {
  const { cases = [] } = policy.rules;
  const twin = cases.findIndex(({ name }, index) => cases.findIndex((one) => one.name === name) < index);
  if (twin >= 0)
    return { pointer: `/rules/cases/${twin}/name`, message: "two cases have this name, and would share a budget" };
  const ofCases = cases.map((one, index) => findLimitFault(one, `/rules/cases/${index}`)).find(Boolean);
  return findStrayLimit(policy, policyInputKind, "rules") ?? findLimitFault(policy.rules, "/rules") ?? ofCases;
}

function findClaimsFault(claims: EvidenceClaims): Remark | undefined {
  const { evidence_type: type, status, entries, availability } = claims;
  if (isStatusType(type) && status === undefined && isBlank(entries) && availability !== "unavailable") {
    return { pointer: "", message: `${type} evidence must have a status, or entries` };
  }
  const ofEffects = listEffects(claims).map(({ constraints }) => findLimitFault(constraints, "/effect/constraints"));
  return (
    findStrayLimit(claims, evidenceClaimsKind, "constraints") ??
    findLimitFault(claims.constraints, "/constraints") ??
    ofEffects.find(Boolean)
  );
}

function findStrayLimit(record: object, kind: Kind, key: string): Remark | undefined {
  const limits = kind.schema.properties?.[key]?.properties ?? {};
  const stray = Object.keys(record).find((name) => Object.hasOwn(limits, name));
  return stray === undefined
    ? undefined
    : { pointer: `/${stray}`, message: `${stray} limits nothing here; put it in ${key}` };
}

function findLimitFault(limits: JsonObject | undefined, at: string): Remark | undefined {
  for (const name of ["max_amount", "max_total", "approval_above"]) {
    const money = limits?.[name];
    if (money === undefined) continue;
    const pointer = `${at}/${name}`;
    const fault =
      findRoundingFault(money, pointer) ?? findUnreadFault(money, { properties: { currency: {}, value: {} } }, pointer);
    if (fault) return fault;
  }
  return undefined;
}

export type Effect = NonNullable<EvidenceClaims["effect"]>;

export function isStatusType(type: unknown): boolean {
  return type === "status_bundle" || type === "vc_status";
}

/** How attenuated evidence narrows what it grants. */
export function listEffects(claims: EvidenceClaims): Effect[] {
  return [claims.effect, claims.entries?.permit?.effect].filter((effect) => effect !== undefined);
}

/** Keys that describe a record and restrict nothing. Any other key that the verifier does not read might. */
const DESCRIPTIVE = new Set([
  ...["$schema", "$comment", "version", "profile", "id", "jti", "iat", "evidence_id", "permit_id", "created_at"],
  ...["name", "title", "label", "description", "comment", "note", "notes", "reason", "contact", "generated_at"],
]);

/** The first key of `value` that its `schema` does not define, and that is neither descriptive nor `ignored`. */
export function findUnenforcedKey(
  value: unknown,
  schema: JsonSchema | undefined,
  ignored: readonly string[] = [],
): string | undefined {
  if (!isObject(value)) return undefined;
  const known = schema?.properties ?? {};
  return Object.keys(value).find(
    (key) => !Object.hasOwn(known, key) && !DESCRIPTIVE.has(key) && !ignored.includes(key),
  );
}

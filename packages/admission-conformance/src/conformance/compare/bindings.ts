import { isArray, isObject, type Remark, show } from "@crossfoot/core";
import { sameValue } from "../../check/canonical/equal.js";
import { dig, isOneOf, mustBe, mustBeOneOf } from "../../check/values.js";
import type { Line } from "../lines/line.js";
import { descriptorFaults, textFaults } from "./references.js";
import type { Binding } from "./requirements.js";

const ROLES = ["admission_receipt", "admission_request", "transaction_id", "runtime", "evidence"] as const;
const KEY_FIELDS = ["role", "source_artifact", "path", "evidence_type"];

/** Faults of one context's `context_bindings`, which must include each of `required`, in any order. */
export function bindingFaults(bindings: unknown, at: string, required: readonly Binding[], line: Line): Remark[] {
  if (!isArray(bindings) || bindings.length === 0) return [mustBe(at, bindings, "a non-empty array")];
  const indexes = new Map<string, number>();
  const faults = bindings.flatMap((binding, index) => {
    const first = indexes.get(keyOf(binding));
    if (first === undefined) indexes.set(keyOf(binding), index);
    else return [{ pointer: `${at}/${index}`, message: `this binding repeats context_bindings[${first}]` }];
    return shapeFaults(binding, `${at}/${index}`, line);
  });
  if (faults.length > 0) return faults;
  return required.flatMap((expected): Remark[] => {
    const index = indexes.get(keyOf(expected));
    const source = `${expected.source_artifact}${expected.path ? ` at ${expected.path}` : ""}`;
    if (index === undefined)
      return [{ pointer: at, message: `context_bindings lacks the ${expected.role} binding of ${source}`, expected }];
    const field = expected.digest ? "digest" : "value";
    const actual = dig(bindings[index], field);
    if ((expected.digest ? line.sameDigest : sameValue)(actual, expected[field])) return [];
    const message = `the ${field} of this binding is not that of ${source}, which is ${show(expected.digest?.value ?? expected.value)}`;
    return [{ pointer: `${at}/${index}/${field}`, message, expected: expected[field], actual }];
  });
}

function shapeFaults(binding: unknown, at: string, line: Line): Remark[] {
  if (!isObject(binding)) return [mustBe(at, binding, "an object")];
  const { role } = binding;
  if (!isOneOf(role, ROLES)) return [mustBeOneOf(`${at}/role`, role, ROLES)];
  const byValue = role === "transaction_id" || role === "runtime";
  const due = byValue ? ["path", "value"] : role === "evidence" ? ["path", "evidence_type"] : [];
  const nested = KEY_FIELDS.filter((field) => isArray(binding[field]) || isObject(binding[field]));
  const given = (field: string): boolean => line.checksUnneededFields && field in binding;
  const unneeded = ["path", "value", "evidence_type"].filter(given);
  return [
    ...textFaults(binding, at, ...new Set(["source_artifact", ...due, ...nested, ...unneeded])),
    ...(byValue && !given("digest") ? [] : descriptorFaults(binding.digest, `${at}/digest`)),
  ];
}

function keyOf(binding: unknown): string {
  return JSON.stringify(KEY_FIELDS.map((field) => dig(binding, field) ?? null));
}

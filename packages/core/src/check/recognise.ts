import { type CheckOptions, type CheckResult, unreadableResult } from "./check.js";
import { requireCheckOptions } from "./check-options.js";
import { unknownKind } from "./core-rules.js";
import { UNKNOWN_KIND } from "./finding.js";
import { isArray, isObject, type JsonObject } from "./json.js";
import type { Kind } from "./kind.js";
import { likeliestKind, MOST_KEYS_COMPARED } from "./likeness.js";
import { findingOf } from "./rule.js";
import { show } from "./wording.js";

/** Tells which of `kinds` a parsed record is, even a damaged one, and checks it. Never throws for bad data. */
export function checkAny(kinds: readonly Kind[], value: unknown, options?: CheckOptions): CheckResult {
  requireCheckOptions(options);
  try {
    for (const kind of kinds) {
      const result = kind["~checkIfFits"](value, options);
      if (result) return result;
    }
    const kind = isObject(value) && !isJsonSchema(value) ? likeliestKind(kinds, value) : undefined;
    if (kind) return kind.check(value, options);
    const finding = findingOf(unknownKind, UNKNOWN_KIND, { pointer: "", message: whyUnknown(kinds, value) });
    return { ok: false, kind: UNKNOWN_KIND, value, findings: [finding] };
  } catch (error) {
    return unreadableResult(UNKNOWN_KIND, value, error);
  }
}

/** A record may carry `$schema` too, but not one that names the JSON Schema dialect. */
function isJsonSchema(value: JsonObject): boolean {
  const dialect = typeof value.$schema === "string" && value.$schema.includes("//json-schema.org/");
  return (dialect && ("properties" in value || "$defs" in value || "type" in value)) || isObjectSchema(value);
}

function isObjectSchema(value: JsonObject): boolean {
  return value.type === "object" && isObject(value.properties);
}

function whyUnknown(kinds: readonly Kind[], value: unknown): string {
  if (typeof value === "string" && /^\s*[[{]/.test(value)) return "this is JSON inside a string; it was encoded twice";
  if (isArray(value)) return "a record is an object, not an array";
  if (!isObject(value)) return `a record is an object, not ${show(value)}`;
  if (isJsonSchema(value)) return "this is a JSON Schema, not a record; give the data that it describes";
  for (const [key, member] of Object.entries(value).slice(0, MOST_KEYS_COMPARED)) {
    const inner = isArray(member) ? member[0] : member;
    const kind = kinds.find((candidate) => candidate["~checkIfFits"](inner));
    if (kind) return `this is no known kind of record, but ${show(key)} holds one (${kind.title}); give that alone`;
  }
  return "this is no known kind of record; if it is a damaged one, name its kind, as crossfoot check --as KIND does";
}

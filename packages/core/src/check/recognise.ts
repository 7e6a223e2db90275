import { type CheckOptions, requireCheckOptions } from "./check-options.js";
import { unknownKind } from "./core-rules.js";
import { UNKNOWN_KIND } from "./finding.js";
import { isArray, isObject, type JsonObject } from "./json.js";
import { type CheckResult, type Kind, reportUnreadable } from "./kind.js";
import { findingOf } from "./rule.js";
import { createNearMissFinder } from "./suggest.js";
import { show } from "./wording.js";

/** Tells which of `kinds` a parsed record is, even a damaged one, and checks it. Never throws for bad data. */
export function checkAny(kinds: readonly Kind[], value: unknown, options?: CheckOptions): CheckResult {
  requireCheckOptions(options);
  try {
    const fitting = findFittingKind(kinds, value);
    if (fitting) return fitting["~checkFitting"](value, options);
    const kind = isObject(value) && !isJsonSchema(value) ? findLikeliestKind(kinds, value) : undefined;
    if (kind) return kind.check(value, options);
    const finding = findingOf(unknownKind, UNKNOWN_KIND, { pointer: "", message: explainUnknown(kinds, value) });
    return { ok: false, kind: UNKNOWN_KIND, value, findings: [finding] };
  } catch (error) {
    return reportUnreadable(UNKNOWN_KIND, value, error);
  }
}

/** Each list of kinds in objects of one layout, which V8 reads many times quicker than the kinds themselves. */
const keyedKinds = new WeakMap<readonly Kind[], { kind: Kind; key: Kind["~key"] }[]>();

/** The first kind whose shape the value has, without a flaw. */
export function findFittingKind(kinds: readonly Kind[], value: unknown): Kind | undefined {
  let keyed = keyedKinds.get(kinds);
  if (!keyed) keyedKinds.set(kinds, (keyed = kinds.map((kind) => ({ kind, key: kind["~key"] }))));
  const record = isObject(value) ? value : {};
  for (const { kind, key } of keyed) {
    const mayFit = typeof key === "string" ? record[key] !== undefined : key;
    if (mayFit && kind["~fits"](value)) return kind;
  }
  return undefined;
}

/** A record may carry `$schema` too, but not one that names the JSON Schema dialect. */
function isJsonSchema(value: JsonObject): boolean {
  const dialect = typeof value.$schema === "string" && value.$schema.includes("//json-schema.org/");
  return (dialect && ("properties" in value || "$defs" in value || "type" in value)) || isObjectSchema(value);
}

function isObjectSchema(value: JsonObject): boolean {
  return value.type === "object" && isObject(value.properties);
}

function explainUnknown(kinds: readonly Kind[], value: unknown): string {
  if (typeof value === "string" && /^\s*[[{]/.test(value)) return "this is JSON inside a string; it was encoded twice";
  if (isArray(value)) return "a record is an object, not an array";
  if (!isObject(value)) return `a record is an object, not ${show(value)}`;
  if (isJsonSchema(value)) return "this is a JSON Schema, not a record; give the data that it describes";
  for (const [key, member] of Object.entries(value).slice(0, MOST_KEYS_COMPARED)) {
    const inner = isArray(member) ? member[0] : member;
    const kind = findFittingKind(kinds, inner);
    if (kind) return `this is no known kind of record, but ${show(key)} holds one (${kind.title}); give that alone`;
  }
  return "this is no known kind of record; if it is a damaged one, name its kind, as crossfoot check --as KIND does";
}

/** No kind has nearly so many top-level keys, and near misses are costly to look for. */
const MOST_KEYS_COMPARED = 50;

const nearMissFinders = new WeakMap<Kind, (key: string) => string | undefined>();

/** The kind of a record that fits no shape, by its keys. */
function findLikeliestKind(kinds: readonly Kind[], record: JsonObject): Kind | undefined {
  const keys = Object.keys(record).slice(0, MOST_KEYS_COMPARED);
  const verdicts = kinds.map((kind) => kind.recognise?.(record));
  const claimants = kinds.filter((_, index) => verdicts[index] === true);
  const candidates = claimants.length > 0 ? claimants : kinds.filter((_, index) => verdicts[index] !== false);
  const alike = findMostAlike(candidates, keys, false) ?? findMostAlike(candidates, keys, true);
  return alike ?? claimants[0] ?? kinds.find((kind) => kind.guess?.(record));
}

function findMostAlike(kinds: readonly Kind[], keys: readonly string[], nearMisses: boolean): Kind | undefined {
  let best: Kind | undefined;
  let bestScore = 0;
  for (const kind of kinds) {
    const score = scoreLikeness(kind, keys, nearMisses);
    if (score > bestScore) [best, bestScore] = [kind, score];
  }
  return best;
}

/** Zero unless the keys are enough of the kind's: other JSON shares a few common names with every kind. */
function scoreLikeness(kind: Kind, keys: readonly string[], nearMisses: boolean): number {
  const shared: string[] = [];
  for (const key of keys) {
    const known = Object.hasOwn(kind.schema.properties ?? {}, key) ? key : nearMisses && findNearMiss(kind, key);
    if (known) shared.push(known);
  }
  const telling = shared.filter((key) => kind.signature.includes(key)).length;
  const share = shared.length / keys.length;
  const enough = telling >= 3 || (telling >= 1 && share >= 0.6) || (shared.length >= 4 && share >= 0.75);
  return enough ? shared.length + telling : 0;
}

function findNearMiss(kind: Kind, key: string): string | undefined {
  let find = nearMissFinders.get(kind);
  if (!find) nearMissFinders.set(kind, (find = createNearMissFinder(Object.keys(kind.schema.properties ?? {}))));
  return find(key);
}

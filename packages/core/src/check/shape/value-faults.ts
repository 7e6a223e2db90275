import { numberRange, wrongFormat, wrongType, wrongValue } from "../core-rules.js";
import { isDate, isDateTime } from "../formats.js";
import { isArray, isObject } from "../json.js";
import type { RuleInfo } from "../rule.js";
import { findClosest } from "../suggest.js";
import { formatCount, formatList, show } from "../wording.js";
import { codePoints, FORMATS } from "./runtime.js";
import type { JsonSchema, JsonType } from "./schema.js";

export interface ValueFault {
  rule: RuleInfo;
  /** Completes a sentence that begins with the value's name. */
  predicate: string;
  expected?: unknown;
}

const TYPE_NAMES: Record<JsonType, string> = {
  object: "an object",
  array: "an array",
  string: "a string",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  null: "null",
};

/** The first thing wrong with a value itself, leaving its members aside: one value, one finding. */
export function findValueFault(schema: JsonSchema, value: unknown): ValueFault | undefined {
  const allowed = "const" in schema ? [schema.const] : schema.enum;
  const types = listTypes(schema);
  if (allowed && !allowed.includes(value)) return describeWrongChoice(allowed, value);
  if (!hasAnyType(value, types)) return describeWrongType(types, value);
  if (typeof value === "number") return findNumberFault(schema, value);
  if (typeof value === "string") return findStringFault(schema, value);
  return undefined;
}

export function listTypes({ type = [] }: JsonSchema): readonly JsonType[] {
  return typeof type === "string" ? [type] : type;
}

/** With no types, any value will do. */
export function hasAnyType(value: unknown, types: readonly JsonType[]): boolean {
  for (const type of types) if (hasType(value, type)) return true;
  return types.length === 0;
}

function hasType(value: unknown, type: JsonType): boolean {
  if (type === "object") return isObject(value);
  if (type === "array") return isArray(value);
  if (type === "null") return value === null;
  if (type === "integer") return Number.isInteger(value);
  return type === "number" ? Number.isFinite(value) : typeof value === type;
}

/** Putting the choices in words takes as long as the rest of a check. */
const choicesInWords = new WeakMap<readonly unknown[], string>();

function describeWrongChoice(allowed: readonly unknown[], value: unknown): ValueFault {
  const choices = choicesInWords.get(allowed) ?? formatList(allowed.map(show), "or");
  if (allowed.length > 1) choicesInWords.set(allowed, choices);
  const isText = (choice: unknown): choice is string => typeof choice === "string";
  const meant = isText(value) && allowed.length > 1 ? findClosest(value, allowed.filter(isText)) : undefined;
  const spelling = isScalar(value) && String(value);
  const respelt = allowed.find((choice) => String(choice) === spelling);
  let predicate = `is ${show(value)}; it must be ${choices}`;
  if (meant !== undefined) predicate = `is ${show(value)}; did you mean ${show(meant)}?`;
  if (respelt !== undefined) {
    const advice = typeof respelt === "string" ? "put it in quotes" : "remove the quotes";
    predicate = `must be ${show(respelt)}, not ${describe(value)}; ${advice}`;
  }
  return { rule: wrongValue, predicate, expected: allowed.length === 1 ? allowed[0] : allowed };
}

export function describeWrongType(types: readonly JsonType[], value: unknown): ValueFault {
  if (typeof value === "number" && !Number.isFinite(value)) {
    return { rule: numberRange, predicate: `is ${value}, which JSON cannot hold` };
  }
  const wanted = formatList(
    types.map((type) => TYPE_NAMES[type]),
    "or",
  );
  return { rule: wrongType, predicate: `must be ${wanted}, not ${describe(value)}${adviseOnType(types, value)}` };
}

function adviseOnType(types: readonly JsonType[], value: unknown): string {
  if (typeof value !== "string") {
    if (types.includes("string") && isScalar(value)) return "; put it in quotes";
    return types.includes("array") && value !== null ? "; even one item goes in [ ]" : "";
  }
  const text = value.trim();
  if (types.includes("number") || types.includes("integer")) {
    if (/^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text)) return "; remove the quotes";
    if (/^-?[1-9]\d{0,2}([,_ ]\d{3})+$/.test(text) && !types.includes("number")) return "; remove the separators";
    if (/^-?\d+,\d+$/.test(text)) return "; write a decimal point, not a decimal comma";
    if (/^[\d.,]+\s*%$/.test(text)) return "; write a fraction, not a percentage";
  }
  if (types.includes("boolean") && /^(true|false)$/i.test(text)) return "; remove the quotes";
  const structured = types.includes("array") || types.includes("object");
  return structured && /^[[{]/.test(text) ? "; it is JSON inside a string, so write it without the quotes" : "";
}

function findNumberFault(schema: JsonSchema, value: number): ValueFault | undefined {
  const { minimum = -Infinity, exclusiveMinimum, maximum = Infinity } = schema;
  if (exclusiveMinimum !== undefined && value <= exclusiveMinimum) {
    return { rule: wrongValue, predicate: `is ${value}; it must be above ${exclusiveMinimum}` };
  }
  if (!(value < minimum || value > maximum)) return undefined;
  let range = `from ${minimum} to ${maximum}`;
  if (maximum === Infinity) range = `at least ${minimum}`;
  if (minimum === -Infinity) range = `at most ${maximum}`;
  const percentage = maximum === 1 && value > 1.001 && value <= 100;
  const advice = percentage ? ` (if it is a percentage, write ${Number((value / 100).toPrecision(12))})` : "";
  return { rule: wrongValue, predicate: `is ${value}; it must be ${range}${advice}` };
}

function findStringFault(schema: JsonSchema, value: string): ValueFault | undefined {
  const { minLength = 0, maxLength = Infinity, pattern, title, format } = schema;
  if (value.length < 2 * minLength && codePoints(value) < minLength) {
    const predicate = value === "" ? "must not be empty" : `needs at least ${formatCount(minLength, "character")}`;
    return { rule: wrongValue, predicate };
  }
  if (value.length > maxLength && codePoints(value) > maxLength) {
    return { rule: wrongValue, predicate: `may have at most ${formatCount(maxLength, "character")}` };
  }
  if (pattern !== undefined && !new RegExp(pattern, "u").test(value)) {
    const wanted = title === undefined ? `match ${pattern}` : `be ${title}`;
    return { rule: wrongValue, predicate: `is ${show(value)}; it must ${wanted}` };
  }
  if (format !== undefined && !FORMATS[format](value)) {
    return { rule: wrongFormat, predicate: `is ${show(value)}, ${explainFormat(format, value)}` };
  }
  return undefined;
}

function isScalar(value: unknown): value is string | number | boolean {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

function describe(value: unknown): string {
  if (typeof value === "string" || typeof value === "number") return `the ${typeof value} ${show(value)}`;
  return isArray(value) ? "an array" : show(value);
}

/** Why a text is not of its format, as the end of a sentence. */
function explainFormat(format: "date" | "date-time" | "uri", text: string): string {
  if (format === "uri") {
    return /^[a-z][a-z\d+.-]*:/i.test(text)
      ? "which is not a URI; percent-encode spaces and other special characters"
      : "which is not a URI; it needs a scheme, such as https:";
  }
  if (/^\d{4}-\d\d-\d\d/.test(text) && !isDate(text.slice(0, 10))) return "but the calendar has no such day";
  if (format === "date") return "which is not a date; write it as 2026-03-01";
  if (isDate(text)) return "which has no time of day; write it as 2026-03-01T09:30:00Z";
  if (isDateTime(`${text}Z`)) return "which has no time zone; add Z for UTC, or an offset such as +01:00";
  if (isDateTime(text.replace(" ", "T"))) return "but RFC 3339 wants a T between the date and the time";
  if (/T.*[+-]\d\d(\d\d)?$/.test(text.slice(0, 60))) return "but RFC 3339 writes an offset as +hh:mm";
  return "which is not an RFC 3339 time; write it as 2026-03-01T09:30:00Z";
}

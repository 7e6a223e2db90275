import { InputError, isObject, option, requireOptions, show } from "@crossfoot/core";
import { dig, isText } from "../../check/values.js";
import { LARGEST_INPUT, readJson } from "../../wire/content.js";
import { plainCopy } from "../copy.js";
import type { Arguments, Tool } from "./types.js";

export const PLACEHOLDER = /\{([^{}]+)\}/g;

/** Throws an `InputError` for a description that a guard could not enforce. */
export function requireTool(tool: Tool): void {
  const text = option.is("a string that is not empty", isText);
  const matching = (wanted: string, pattern: RegExp): typeof text =>
    option.is(wanted, (value) => typeof value === "string" && pattern.test(value));
  requireOptions("a guarded tool", tool, {
    name: option.required(text),
    action: text,
    resource: option.required(text),
    amount: option.required(option.either(option.is("{ argument, currency }", isObject), option.oneOf("none"))),
    route: matching(
      'a method and a path, such as "POST /orders/{order}/refunds"',
      /^(GET|POST|PUT|PATCH|DELETE) (\/([^/{}?# ]*|\{\w+\}))+$/,
    ),
  });
  if (tool.amount === "none") return;
  requireOptions("a guarded tool's amount", tool.amount, {
    argument: option.required(text),
    currency: option.required(
      matching('three capitals, or an argument such as "{currency}"', /^([A-Z]{3}|\{[^{}]+\})$/),
    ),
    decimals: option.integer(0, 18),
    fixed: option.flag,
  });
}

/** A private copy of a call's arguments. It throws for what JSON would change, such as a date, since that could not be signed. */
export function copyArguments(given: unknown): Arguments {
  const copy = plainCopy(given);
  if (isObject(copy)) return copy;
  const text = JSON.stringify(given, function (this: Record<string, unknown>, key, value: unknown) {
    if (isJson(this[key])) return value;
    throw new InputError(`the argument ${show(key)} is not JSON data`);
  }) as string | undefined;
  return parseArguments(text ?? "{}");
}

export function parseArguments(content: string | Uint8Array): Arguments {
  if (content.length > LARGEST_INPUT)
    throw new InputError("the arguments are larger than 1 MiB", { reason: "too-large" });
  const read = readJson(content);
  if (read.ok && isObject(read.value)) return read.value;
  throw new InputError(`the arguments are not usable: ${read.ok ? "they are not a JSON object" : read.message}`);
}

export function argumentAt(args: Arguments, name: string): unknown {
  return name.includes(".") ? dig(args, ...name.split(".")) : dig(args, name);
}

/** Fills in `{name}`s. Each value is escaped, so that it cannot add a path segment or a wildcard. */
export function fill(template: string, args: Arguments): string {
  return template.replace(PLACEHOLDER, (_, name: string) => {
    const value = argumentAt(args, name);
    if (!Number.isSafeInteger(value) && (!isText(value) || /^\.\.?$|\p{Surrogate}/u.test(value))) {
      throw new InputError(`the argument ${show(name)} must be a name or a whole number, not ${show(value)}`);
    }
    return encodeURIComponent(String(value)).replaceAll("*", "%2A");
  });
}

function isJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object") return ["string", "boolean", "undefined"].includes(typeof value);
  if (value === null || Array.isArray(value)) return true;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

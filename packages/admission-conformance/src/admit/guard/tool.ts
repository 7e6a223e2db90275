// How a tool is described to a guard, and how its arguments are read.
import { InputError, isObject, option, requireOptions, show } from "@crossfoot/core";
import { dig, isText } from "../../check/values.js";
import { LARGEST_INPUT, readJson } from "../../wire/content.js";

export type Arguments = Record<string, unknown>;

export interface Amount {
  currency: string;
  /** An exact decimal. */
  value: string;
}

/** What a guard must know about a tool. The server and the agent use the same. */
export interface Tool {
  name: string;
  /** What policies and evidence call it in `allowed_actions`; the name by default. */
  action?: string | undefined;
  /** What a call acts on. `{order}` stands for the argument `order`, as in `https://shop.example/orders/{order}`. */
  resource: string;
  /**
   * Which argument is money, or a function that works it out, such as price times quantity. Say `"none"` for a tool
   * that moves none: limits on money then do not apply to it.
   */
  amount: AmountArgument | ((args: Arguments) => { currency: string; value: string | number }) | "none";
  /** For HTTP: the method and the whole path, as in `POST /orders/{order}/refunds`. */
  route?: string | undefined;
  /** For MCP: the server's schema, as a Standard Schema or JSON Schema. The agent signs the arguments with its defaults. */
  inputSchema?: object | undefined;
}

export interface AmountArgument {
  /** Its name, with dots for a nested one. Its value is a number or a decimal string. */
  argument: string;
  /** Three capitals, or an argument's name in braces, such as `{currency}`. */
  currency: string;
  /** For an amount in minor units: 2 if it counts cents, or `"currency"` for those of each currency in ISO 4217. */
  decimals?: number | "currency" | undefined;
  /** With `false`, a call above a limit is lowered to it. By default it is denied. */
  fixed?: boolean | undefined;
  /** The least value of the argument that a call may be lowered to. */
  minimum?: number | undefined;
}

export const PLACEHOLDER = /\{([^{}]+)\}/g;

/** A private copy of a description. It throws an `InputError` for one that a guard could not enforce. */
export function checkTool(tool: Tool): Tool {
  const text = option.is("a string that is not empty", isText);
  const matching = (wanted: string, pattern: RegExp): typeof text =>
    option.is(wanted, (value) => typeof value === "string" && pattern.test(value));
  requireOptions("a guarded tool", tool, {
    name: option.required(text),
    action: text,
    resource: option.required(text),
    amount: option.required(
      option.either(option.is("{ argument, currency }", isObject), option.callable, option.oneOf("none")),
    ),
    inputSchema: option.any,
    route: matching(
      'a method and a path, such as "POST /orders/{order}/refunds"',
      /^(GET|POST|PUT|PATCH|DELETE) (\/([^/{}?# ]*|\{\w+\}))+$/,
    ),
  });
  if (typeof tool.amount !== "object") return { ...tool };
  requireOptions("a guarded tool's amount", tool.amount, {
    argument: option.required(text),
    currency: option.required(
      matching('three capitals, or an argument such as "{currency}"', /^([A-Z]{3}|\{[^{}]+\})$/),
    ),
    decimals: option.either(option.integer(0, 18), option.oneOf("currency")),
    fixed: option.flag,
    minimum: option.nonNegative,
  });
  return { ...tool, amount: { ...tool.amount } };
}

/** A private copy of a call's arguments. It throws for what JSON would change, such as a date, since that could not be signed. */
export function copyArguments(given: unknown): Arguments {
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

export function readArgument(args: Arguments, name: string): unknown {
  return name.includes(".") ? dig(args, ...name.split(".")) : dig(args, name);
}

/** Fills in `{name}`s. Each value is escaped, so that it cannot add a path segment or a wildcard. */
export function fillTemplate(template: string, args: Arguments, escape = escapeSegment): string {
  return template.replace(PLACEHOLDER, (_, name: string) => {
    const value = readArgument(args, name);
    if (!Number.isSafeInteger(value) && (!isText(value) || /^\.\.?$|\p{Surrogate}/u.test(value))) {
      throw new InputError(`the argument ${show(name)} must be a name or a whole number, not ${show(value)}`);
    }
    return escape(String(value)).replaceAll("*", "%2A");
  });
}

/** After `file:`, a path stays as it is written. One that could lead out of a folder matches no pattern. */
export function fillResource(template: string, args: Arguments): string {
  return fillTemplate(template, args, template.startsWith("file:") ? String : escapeSegment);
}

function escapeSegment(text: string): string {
  return encodeURIComponent(text);
}

function isJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object") return ["string", "boolean", "undefined"].includes(typeof value);
  if (value === null || Array.isArray(value)) return true;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

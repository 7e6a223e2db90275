import { isArray, isObject, type JsonObject, parseJson } from "../check/json.js";
import { show } from "../check/wording.js";
import { parseExactJson, stringifyJson } from "../read/exact-json.js";
import { findHiddenJsonFault } from "../read/json-record.js";
import { clip } from "../report/wording.js";
import type { ToolCall } from "./schema.js";

const LONGEST_VALUE = 160;
/** How the SDKs tell a model that a tool failed or was not allowed to run. Many logs have no other mark of it. */
const ERROR_OPENINGS = [
  "Error|An error occurred while (running|parsing)|Invalid input for tool|Model tried to call unavailable tool",
  "Tool (call )?execution (error|failed|denied|was not approved)|User rejected the tool call",
  "Tool '[^']+' (failed|timed out|not found)|Tool call limit exceeded",
];
const ERROR_TEXT = new RegExp(`^\\s*"?(${ERROR_OPENINGS.join("|")})`);
const MAY_MENTION_ERROR = /"errors?"|"(success|ok)"\s*:\s*false/;

/** Undefined if the text is not JSON, or if parsers differ on it, as on which of two equal keys counts. */
export function parseUnambiguousJson(text: string): unknown {
  const value = parseExactJson(text);
  return value === undefined || findHiddenJsonFault(text, value) ? undefined : value;
}

/** Many APIs give arguments as JSON in a string. Text that is not JSON is kept as it is. */
export function parseArguments(given: unknown): unknown {
  if (typeof given !== "string") return given;
  return given.trim() === "" ? {} : (parseUnambiguousJson(given) ?? given);
}

/** What the tool returned: without the wrappers of MCP and the SDKs, and parsed if it is JSON. */
export function readResult({ result }: ToolCall): unknown {
  const value = unwrapResult(result);
  if (typeof value !== "string") return value;
  const parsed = /^\s*([-\d"[{]|true|false|null)/.test(value) ? parseExactJson(value) : undefined;
  return parsed === undefined ? value : unwrapResult(parsed);
}

/** False if a result is marked as an error, or is text that starts as an error does. */
export function hasSucceeded(result: unknown): boolean {
  if (isErrorWrapper(result)) return false;
  const text = unwrapResult(result);
  if (typeof text !== "string") return true;
  // Parsing every result would cost more than the rest of a review.
  if (text.includes('"isError"') && isErrorWrapper(parseJson(text))) return false;
  return !ERROR_TEXT.test(text);
}

/** Whether a result says something under `error` or `errors`, or that it is no success. */
export function mentionsError(call: ToolCall): boolean {
  const text = unwrapResult(call.result);
  // As above, most texts need no parsing.
  const value = typeof text === "string" ? MAY_MENTION_ERROR.test(text) && readResult(call) : text;
  if (!isObject(value)) return false;
  return value.success === false || value.ok === false || isError(value.error) || isError(value.errors);
}

/** A whole number is a code or a count. A fraction is a measurement's. */
function isError(said: unknown): boolean {
  if (typeof said === "object") return Object.keys(said ?? {}).length > 0;
  return Boolean(said) && (typeof said !== "number" || Number.isInteger(said));
}

function isErrorWrapper(result: unknown): boolean {
  return isObject(result) && result.isError === true;
}

function unwrapResult(result: unknown): unknown {
  if (isArray(result)) return isTextBlocks(result) ? result.map(({ text }) => text).join("\n") : result;
  if (!isObject(result)) return result;
  if (isTextBlock(result)) return result.text;
  if (!isArray(result.content)) return result;
  return result.structuredContent ?? (isTextBlocks(result.content) ? unwrapResult(result.content) : result);
}

function isTextBlock(block: unknown): block is JsonObject & { text: string } {
  return isObject(block) && (block.type === "text" || block.type === "input_text") && typeof block.text === "string";
}

function isTextBlocks(blocks: readonly unknown[]): blocks is readonly { text: string }[] {
  return blocks.length > 0 && blocks.every(isTextBlock);
}

/** A value as JSON, cut short if it is long. */
export function describeValue(value: unknown): string {
  try {
    return clip(stringifyJson(value), LONGEST_VALUE);
  } catch {
    // It is nested too deep to be written.
    return show(value);
  }
}

/** As a person reads it: `issueRefund({"order":4471})`. */
export function describeCall({ name, arguments: given }: ToolCall): string {
  if (given === undefined) return name;
  return `${name}(${isObject(given) && Object.keys(given).length === 0 ? "" : describeValue(given)})`;
}

import { isObject, type JsonObject, show } from "@crossfoot/core";
import { observeJson } from "@crossfoot/core/json";
import { decodeUtf8 } from "@crossfoot/core/text";
import { isIntegerToken } from "../../check/canonical/stringify.js";
import { mustBe } from "../../check/values.js";
import type { Expectations } from "./failure.js";

export const MOST_BYTES = 2 * 2 ** 20;
const MOST_LEVELS = 64;
const NOT_AN_INTEGER = ["UNSUPPORTED_JSON_NUMBER", "a number is not an integer; write it in quotes"] as const;

/** A file's bytes, or a text that stands for its UTF-8. */
export type Bytes = Uint8Array | string;

/**
 * Reads a JSON object as request binding demands: no duplicate key, fraction, exponent, unsafe integer or lone
 * surrogate, and at most 64 levels and 2 MiB. Two parsers cannot disagree about what passes. VATE names the first breach
 * in the order of the text.
 */
export function readStrictObject(content: Bytes, expect: Expectations<unknown>): JsonObject {
  const refuse = (cause: string, message: string, at?: number): never =>
    expect.fail(cause, { pointer: "", message: at === undefined ? message : `${message}, at position ${at}` });
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  if (bytes.length > MOST_BYTES) refuse("ARTIFACT_TOO_LARGE", "it is over 2 MiB");
  const text = decodeUtf8(bytes) ?? refuse("INVALID_JSON", "it is not UTF-8");
  const brokenAt = observeJson(text, {
    value(depth, at) {
      if (depth > MOST_LEVELS) refuse("JSON_DEPTH_EXCEEDED", `values are nested over ${MOST_LEVELS} levels deep`, at);
    },
    string(value, at) {
      if (/\p{Surrogate}/u.test(value)) refuse("INVALID_UNICODE", "a string has half of a surrogate pair", at);
    },
    number(token, at) {
      if (!isIntegerToken(token)) refuse(...NOT_AN_INTEGER, at);
      if (!Number.isSafeInteger(Number(token))) refuse("UNSAFE_JSON_INTEGER", "an integer is beyond 2^53 - 1", at);
    },
    duplicateKey: (key, at) => refuse("DUPLICATE_JSON_KEY", `the key ${show(key)} is given twice`, at),
  });
  if (brokenAt !== undefined) {
    // VATE's parser is Python's, to which these are numbers.
    if (/^(NaN|-?Infinity)/.test(text.slice(brokenAt))) refuse(...NOT_AN_INTEGER, brokenAt);
    refuse("INVALID_JSON", "it is not valid JSON", brokenAt);
  }
  const value: unknown = JSON.parse(text);
  return isObject(value) ? value : expect.fail("SCHEMA_INVALID", mustBe("", value, "an object"));
}

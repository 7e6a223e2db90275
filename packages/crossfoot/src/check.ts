import { checkAny, type CheckOptions, type CheckResult } from "@crossfoot/core";
import * as read from "@crossfoot/core/read";
import { findKind, type KindId, kinds, type KnownKind } from "./standards.js";

export interface Options extends CheckOptions {
  /** Check as this kind, instead of telling the kind from the record. */
  as?: KindId;
}

export interface TextOptions extends Options {
  /** Given to each finding as its `file`. */
  file?: string;
}

/** When `ok`, `kind` narrows `value` to that kind's type. */
export type Result =
  | Extract<ReturnType<KnownKind["check"]>, { ok: true }>
  | Extract<CheckResult<unknown, KindId | "unknown">, { ok: false }>;

/**
 * Checks one parsed record of any kind. Never throws for bad data.
 *
 * @example
 * const result = check(JSON.parse(text));
 * if (result.ok && result.kind === "leak-report") console.log(result.value.results.rate);
 */
export function check(value: unknown, options?: Options): Result {
  return (options?.as ? findKind(options.as).check(value, options) : checkAny(kinds, value, options)) as Result;
}

/** Checks every record of a text or of a file's bytes. Findings have lines and columns, and broken syntax is one. */
export async function checkText(content: string | Uint8Array, options: TextOptions = {}): Promise<Result[]> {
  return (await read.checkText(content, withKinds(options))) as Result[];
}

/** Rewrites the derived figures that are wrong, and keeps every other character. */
export async function fixText(
  text: string,
  options: TextOptions & Pick<read.FixOptions, "only"> = {},
): Promise<read.Fixed<string>> {
  return read.fixText(text, withKinds(options));
}

export function withKinds({ as, ...options }: TextOptions): read.TextOptions {
  return { ...options, kinds, as: as === undefined ? undefined : findKind(as) };
}

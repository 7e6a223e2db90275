import {
  checkAny,
  checkOptionChecks,
  type CheckOptions,
  type CheckResult,
  isObject,
  option,
  type OptionChecks,
  parseSettings,
  requireOptions,
} from "@crossfoot/core";
import * as read from "@crossfoot/core/read";
import { findKind, type KindId, kinds, type KnownKind, rules } from "./standards.js";
import { checkToolRules } from "./tool-rules.js";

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

/** A loop over records passes the same object each time. */
let lastAccepted: Options | undefined;

/** Refuses unknown options, rule ids and levels. `others` has the checks of the options that `entry` adds. */
export function requireCheckOptions<T extends Options>(
  entry: string,
  options: T,
  others: OptionChecks<Omit<T, keyof Options>>,
): void {
  requireOptions<object>(entry, options, { ...checkOptionChecks, as: option.text, ...others });
  const levels = Object.entries<unknown>(options.rules ?? {}).filter(([, level]) => level !== undefined);
  parseSettings(Object.fromEntries(levels), rules);
}

/**
 * Checks one parsed record of any kind. Never throws for bad data.
 *
 * @example
 * const result = check(JSON.parse(text));
 * if (result.ok && result.kind === "leak-report") console.log(result.value.results.rate);
 */
export function check(value: unknown, options?: Options): Result {
  // `records.map(check)` passes an index.
  if (isObject(options) && options !== lastAccepted) {
    requireCheckOptions<Options>("check", options, {});
    lastAccepted = options;
  }
  return (options?.as ? findKind(options.as).check(value, options) : checkAny(kinds, value, options)) as Result;
}

/** Checks every record of a text or of a file's bytes. Findings have lines and columns, and broken syntax is one. */
export async function checkText(content: string | Uint8Array, options: TextOptions = {}): Promise<Result[]> {
  requireCheckOptions("checkText", options, { file: option.text });
  const textOptions = withKinds(options);
  const results: CheckResult[] = [];
  for (const piece of read.splitPieces(content, options.file)) {
    for (const record of await read.parsePiece(piece)) {
      const result = read.checkSource(record, textOptions);
      const compiling = checkToolRules(result, record, options.file);
      const faults = compiling ? await compiling : [];
      results.push(faults.length > 0 ? { ...result, ok: false, findings: [...result.findings, ...faults] } : result);
    }
  }
  return results as Result[];
}

/** Rewrites the derived figures that are wrong, and keeps every other character. */
export async function fixText(
  text: string,
  options: TextOptions & Pick<read.FixOptions, "only"> = {},
): Promise<read.Fixed<string>> {
  requireCheckOptions("fixText", options, { file: option.text, only: option.callable });
  return read.fixText(text, { ...withKinds(options), only: options.only });
}

/** Spelt out, since each spread may give the object another layout, which makes V8 drop the code that reads it. */
export function withKinds({ as, rules: settings, parameters, now, file }: TextOptions): read.TextOptions {
  return { kinds, as: as === undefined ? undefined : findKind(as), rules: settings, parameters, now, file };
}

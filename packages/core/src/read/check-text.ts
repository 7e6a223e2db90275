import { figuresUnchecked } from "../check/core-rules.js";
import { type Finding, UNKNOWN_KIND } from "../check/finding.js";
import type { CheckOptions } from "../check/check-options.js";
import { type CheckResult, type Kind, toResult, noteUncheckedFigures, unusableInputError } from "../check/kind.js";
import { checkAny } from "../check/recognise.js";
import { splitPieces, parsePiece } from "./records.js";
import { addPlace, type SourceRecord } from "./source.js";

export interface TextOptions extends CheckOptions {
  /** The kinds that a record may be. */
  kinds: readonly Kind[];
  /** Check every record as this kind instead. */
  as?: Kind;
  /** Given to each finding as its `file`. */
  file?: string;
}

/** Checks every record of a text or of a file's bytes: JSON, an array of records, JSON Lines or YAML. */
export async function checkText(content: string | Uint8Array, options: TextOptions): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const piece of splitPieces(content, options.file)) {
    for (const record of await parsePiece(piece)) results.push(checkSource(record, options));
  }
  return results;
}

/** Checks one record that was read from text, and gives its findings their places, in the order of the text. */
export function checkSource(record: SourceRecord, options: TextOptions): CheckResult {
  const { value, faults, fits } = record;
  const { as, kinds, file } = options;
  let result: CheckResult;
  if (value === undefined) result = { ok: false, kind: as?.id ?? UNKNOWN_KIND, value, findings: [] };
  else if (fits && (as ?? fits) === fits) result = fits["~checkFitting"](value, options);
  else result = as ? as.check(restoreKeyOrder(record), options) : checkAny(kinds, value, options);
  if (faults.length > 0) result = addTextFaults(result, record, options);
  return placeFindings(result, record, file);
}

function placeFindings(result: CheckResult, record: SourceRecord, file: string | undefined): CheckResult {
  let last: Finding | undefined;
  let isSorted = true;
  for (const finding of result.findings) {
    addPlace(finding, record, file);
    if (last && compareReadingOrder(last, finding) > 0) isSorted = false;
    last = finding;
  }
  if (!isSorted) result.findings.sort(compareReadingOrder);
  return result;
}

/** A bulk reader puts keys in the order of their own kind's schema, and the wording of faults depends on that order. */
function restoreKeyOrder({ value, fits, source }: SourceRecord): unknown {
  return fits ? JSON.parse(source.text) : value;
}

/** One record's value. Throws an `InputError` with placed findings unless it is a usable one of `kind`. */
export function requireUsableValue<T>(record: SourceRecord, kind: Kind<T>, file: string, options?: CheckOptions): T {
  const { ok, value, findings } = checkSource(record, { kinds: [], as: kind, file, ...options });
  if (ok) return value as T;
  throw unusableInputError(`${file} is not a usable ${kind.title}`, findings);
}

/** With a duplicate key or an infinite number it is unsure what the figures are, so only the shape is judged. */
function addTextFaults(result: CheckResult, { value, faults }: SourceRecord, options: TextOptions): CheckResult {
  const kind = options.as ?? options.kinds.find(({ id }) => id === result.kind);
  const ofShape = result.findings.filter(
    ({ rule, pointer }) =>
      rule.startsWith("core/") && rule !== figuresUnchecked.id && !faults.some((fault) => fault.pointer === pointer),
  );
  const note = kind && value !== undefined ? noteUncheckedFigures(kind) : [];
  const findings = [...faults.map((fault) => ({ ...fault, kind: result.kind })), ...ofShape, ...note];
  return toResult(result.kind, value, findings, options);
}

/** Notes come last. */
function compareReadingOrder(a: Finding, b: Finding): number {
  const notes = Number(a.severity === "info") - Number(b.severity === "info");
  return notes || (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0);
}

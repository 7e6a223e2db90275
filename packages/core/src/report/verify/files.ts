import { watchHeap } from "#heap";
import type { CheckOptions } from "../../check/check-options.js";
import { unknownKind } from "../../check/core-rules.js";
import { InputError } from "../../check/errors.js";
import { type Finding, UNKNOWN_KIND } from "../../check/finding.js";
import { isObject } from "../../check/json.js";
import type { Kind } from "../../check/kind.js";
import { LIMITS } from "../../check/limits.js";
import { checkAny } from "../../check/recognise.js";
import { findingOf } from "../../check/rule.js";
import { formatCount } from "../../check/wording.js";
import { checkSource, type TextOptions } from "../../read/check-text.js";
import { holdsKnownRecords } from "../../read/known-records.js";
import type { Piece } from "../../read/pieces.js";
import { splitPieces, parsePiece } from "../../read/records.js";
import type { SourceRecord } from "../../read/source.js";
import { decodeText } from "../../read/text.js";
import { FOR_READERS } from "./verification.js";
import { type Bundle, type EvidenceFile, HEAD_BYTES, type SentFile } from "./verifier.js";

/** Broken lines that may stand before a file's first record. */
const MOST_BROKEN_AT_START = 20;
export const BYTES_OF_A_FINDING = 256;
const DATA_FILE = /\.(json|jsonl|ndjson|ya?ml)$/i;

export interface OpeningOptions extends CheckOptions {
  /** Called again and again while a file is read. */
  onProgress?: ((path: string) => void) | undefined;
}

export interface CheckedFile {
  findings: Finding[];
  /** The ids of the kinds that it holds. */
  kinds: string[];
  records: number;
}

/** Tells what each file is, and puts them in the order of their paths. */
export async function openFiles(
  files: readonly SentFile[],
  kinds: readonly Kind[],
  options: OpeningOptions = {},
): Promise<EvidenceFile[]> {
  const inOrder = files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const opened: EvidenceFile[] = [];
  for (const sent of inOrder) {
    const file = openFile(sent, options.onProgress);
    const { record, isAlone } = mayHoldObject(file) ? await readFirstRecord(file) : { isAlone: false };
    if (record && isObject(record.value)) {
      // Telling a record's kind checks it, so a file of one record need not be read again.
      const only = isAlone ? { record, result: checkSource(record, toTextOptions(file, kinds, options)) } : undefined;
      const told = (only?.result ?? checkAny(kinds, record.value)).kind;
      const kind = kinds.find(({ id }) => id === told);
      file.first = record.value;
      file.kind ??= !file.named && kind?.guess?.(file.first) ? undefined : kind?.id;
      file.only = only;
    }
    opened.push(file);
  }
  return opened;
}

/** Signatures come by the thousand, and to word why one is not JSON takes long. */
function mayHoldObject({ head, size }: EvidenceFile): boolean {
  return size > head.length || head.includes(":".charCodeAt(0)) || head.includes("{".charCodeAt(0));
}

async function readFirstRecord(file: EvidenceFile): Promise<{ record?: SourceRecord; isAlone: boolean }> {
  let [record, broken]: [SourceRecord | undefined, number] = [undefined, 0];
  for (const piece of file.pieces()) {
    for (const next of await parsePiece(piece)) {
      if (record || (next.value === undefined && ++broken > MOST_BROKEN_AT_START)) return { record, isAlone: false };
      if (next.value !== undefined) record = next;
    }
  }
  return { record, isAlone: broken === 0 };
}

function openFile(sent: SentFile, onProgress: OpeningOptions["onProgress"]): EvidenceFile {
  const { path, as, named, stream } = sent;
  const pieces = (): Iterable<Piece> => readPieces(sent, onProgress);
  const chunks = stream?.chunks ?? (() => [sent.bytes]);
  const [chunk = new Uint8Array()] = chunks();
  // A copy, so that a large file's first chunk is not kept.
  const start = stream ? new Uint8Array(chunk.subarray(0, HEAD_BYTES)) : chunk;
  const slash = path.lastIndexOf("/");
  const file: EvidenceFile = {
    path,
    name: path.slice(slash + 1),
    folder: path.slice(0, Math.max(slash, 0)),
    as,
    named,
    size: stream?.size ?? start.length,
    head: start.length > HEAD_BYTES ? start.subarray(0, HEAD_BYTES) : start,
    bytes: start,
    first: undefined,
    kind: as,
    only: undefined,
    chunks,
    pieces,
    records: () => readRecords(file),
  };
  return stream ? Object.defineProperty(file, "bytes", { get: () => sent.bytes }) : file;
}

function* readPieces(sent: SentFile, onProgress: OpeningOptions["onProgress"]): Generator<Piece, void> {
  for (const piece of sent.stream?.pieces() ?? splitPieces(sent.bytes, sent.path)) {
    onProgress?.(sent.path);
    watchHeap(piece.bytes.length);
    yield piece;
  }
}

async function* readRecords({ only, pieces }: EvidenceFile): AsyncGenerator<SourceRecord, void> {
  if (only) yield only.record;
  else for (const piece of pieces()) yield* await parsePiece(piece);
}

function toTextOptions(file: EvidenceFile, kinds: readonly Kind[], { now, parameters }: CheckOptions): TextOptions {
  return { kinds, as: kinds.find(({ id }) => id === file.as), file: file.path, now, parameters };
}

export function collectPaths(bundles: readonly Bundle[]): Set<string> {
  return new Set(bundles.flatMap(({ files }) => files.map(({ path }) => path)));
}

/** Checks each file of a known kind, and each that could hide a record. */
export async function checkFiles(
  files: readonly EvidenceFile[],
  bundles: readonly Bundle[],
  kinds: readonly Kind[],
  options: CheckOptions,
): Promise<Map<string, CheckedFile>> {
  const claimed = collectPaths(bundles);
  const done = bundles.flatMap(({ checkedFiles = [] }) => checkedFiles);
  const checks = new Map<string, CheckedFile>(
    done.map(({ path, records }) => [path, { findings: [], kinds: [], records }]),
  );
  const anyOurs = claimed.size > 0 || files.some(({ kind }) => kind !== undefined);
  for (const file of files.filter(({ path }) => !checks.has(path))) {
    const alone = !claimed.has(file.path);
    const damaged = anyOurs && (alone || file.name.endsWith(".jwk")) && isCutShort(file);
    if (file.kind !== undefined || damaged || (alone && (await posesAsRecord(file, kinds, anyOurs)))) {
      checks.set(file.path, await checkFile(file, toTextOptions(file, kinds, options)));
    }
  }
  return checks;
}

/** Whether a file that no verifier took must pass `check`. Beside real evidence, other data is a stranger. */
async function posesAsRecord(file: EvidenceFile, kinds: readonly Kind[], anyOurs: boolean): Promise<boolean> {
  if (FOR_READERS.test(file.name)) return false;
  const isData = DATA_FILE.test(file.name);
  if (file.named && (isData || !anyOurs)) return true;
  // Its one record has already been found to be of no known kind.
  if (file.only) return false;
  return (isData || file.first !== undefined) && (await holdsKnownRecords(file.pieces(), kinds));
}

/** Too little is left to tell what it was, so it cannot be passed over as a stranger. */
function isCutShort(file: EvidenceFile): boolean {
  if (file.first !== undefined || !/\.(json|jwk)$/i.test(file.name) || file.size > LIMITS.documentSize) return false;
  const text = decodeText(file.bytes).trim();
  return text === "" || (text.startsWith("{") && !text.endsWith("}"));
}

/** Throws once a file has shown too many values that are no records. To go through millions would take minutes. */
export function requireFewStrangers(strangers: number, path: string): void {
  if (strangers <= LIMITS.strangers) return;
  const message = `more than ${formatCount(LIMITS.strangers, "value")} in ${path} are not records, which is the limit`;
  throw new InputError(message, { reason: "too-large" });
}

/** What `check` says of each record of a file. */
async function checkFile(file: EvidenceFile, options: TextOptions): Promise<CheckedFile> {
  if (file.only) return { findings: file.only.result.findings, kinds: [file.only.result.kind], records: 1 };
  const findings: Finding[] = [];
  const kinds = new Set<string>();
  let [records, strangers] = [0, 0];
  for (const piece of file.pieces()) {
    for (const record of await parsePiece(piece)) {
      const result = checkSource(record, options);
      if (record.value !== undefined) records++;
      if (result.kind === UNKNOWN_KIND) requireFewStrangers(++strangers, file.path);
      kinds.add(result.kind);
      for (const finding of result.findings) findings.push(finding);
      watchHeap(result.findings.length * BYTES_OF_A_FINDING);
    }
  }
  if (kinds.size === 0) {
    const empty = findingOf(unknownKind, UNKNOWN_KIND, { pointer: "", message: "this file holds no records" });
    findings.push({ file: file.path, ...empty });
  }
  return { findings, records, kinds: [...kinds] };
}

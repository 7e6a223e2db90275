import type { CheckOptions } from "../../check/check-options.js";
import { unknownKind } from "../../check/core-rules.js";
import { type Finding, UNKNOWN_KIND } from "../../check/finding.js";
import { isObject } from "../../check/json.js";
import type { Kind } from "../../check/kind.js";
import { checkAny } from "../../check/recognise.js";
import { findingOf } from "../../check/rule.js";
import { checkSource } from "../../read/check-text.js";
import { holdsKnownRecords } from "../../read/known-records.js";
import { splitPieces, parsePiece } from "../../read/records.js";
import type { SourceRecord } from "../../read/source.js";
import { decodeText } from "../../read/text.js";
import { FOR_READERS } from "./verification.js";
import type { Bundle, EvidenceFile, SentFile } from "./verifier.js";

/** Broken lines that may stand before a file's first record. */
const MOST_BROKEN_AT_START = 20;
const DATA_FILE = /\.(json|jsonl|ndjson|ya?ml)$/i;

/** Called again and again while a file is read. */
export type OnProgress = (path: string) => void;

/** Tells what each file is, and puts them in the order of their paths. */
export async function openFiles(
  files: readonly SentFile[],
  kinds: readonly Kind[],
  onProgress?: OnProgress,
): Promise<EvidenceFile[]> {
  const inOrder = files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const opened: EvidenceFile[] = [];
  for (const file of inOrder) opened.push(await openFile(file, kinds, onProgress));
  return opened;
}

async function openFile(file: SentFile, kinds: readonly Kind[], onProgress?: OnProgress): Promise<EvidenceFile> {
  const { path, bytes, as } = file;
  async function* records(): AsyncGenerator<SourceRecord, void> {
    for (const piece of splitPieces(bytes, path)) {
      onProgress?.(path);
      yield* await parsePiece(piece);
    }
  }
  let [value, broken]: [unknown, number] = [undefined, 0];
  for await (const record of records()) {
    value = record.value;
    if (value !== undefined || ++broken > MOST_BROKEN_AT_START) break;
  }
  const first = isObject(value) ? value : undefined;
  const told = first ? checkAny(kinds, first).kind : UNKNOWN_KIND;
  const guessed = first !== undefined && !file.named && kinds.find(({ id }) => id === told)?.guess?.(first);
  const slash = path.lastIndexOf("/");
  const [folder, name] = [path.slice(0, Math.max(slash, 0)), path.slice(slash + 1)];
  return { ...file, folder, name, first, kind: as ?? (told === UNKNOWN_KIND || guessed ? undefined : told), records };
}

export interface CheckedFile {
  findings: Finding[];
  kinds: Kind[];
  records: number;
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
      checks.set(file.path, await checkFile(file, kinds, options));
    }
  }
  return checks;
}

/** Whether a file that no verifier took must pass `check`. Beside real evidence, other data is a stranger. */
async function posesAsRecord(file: EvidenceFile, kinds: readonly Kind[], anyOurs: boolean): Promise<boolean> {
  if (FOR_READERS.test(file.name)) return false;
  const isData = DATA_FILE.test(file.name);
  if (file.named && (isData || !anyOurs)) return true;
  return (isData || file.first !== undefined) && (await holdsKnownRecords(splitPieces(file.bytes, file.path), kinds));
}

/** Too little is left to tell what it was, so it cannot be passed over as a stranger. */
function isCutShort({ name, first, bytes }: EvidenceFile): boolean {
  if (first !== undefined || !/\.(json|jwk)$/i.test(name)) return false;
  const text = decodeText(bytes).trim();
  return text === "" || (text.startsWith("{") && !text.endsWith("}"));
}

/** What `check` says of each record of a file. */
async function checkFile(file: EvidenceFile, kinds: readonly Kind[], given: CheckOptions): Promise<CheckedFile> {
  const options = { ...given, kinds, as: kinds.find(({ id }) => id === file.as), file: file.path };
  const findings: Finding[] = [];
  const met = new Set<string>();
  let records = 0;
  for await (const record of file.records()) {
    const result = checkSource(record, options);
    if (record.value !== undefined) records++;
    met.add(result.kind);
    for (const finding of result.findings) findings.push(finding);
  }
  if (met.size === 0) {
    const empty = findingOf(unknownKind, UNKNOWN_KIND, { pointer: "", message: "this file holds no records" });
    findings.push({ file: file.path, ...empty });
  }
  return { findings, records, kinds: kinds.filter(({ id }) => met.has(id)) };
}

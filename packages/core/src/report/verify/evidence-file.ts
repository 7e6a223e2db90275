import { UNKNOWN_KIND } from "../../check/finding.js";
import { isObject } from "../../check/json.js";
import type { Kind } from "../../check/kind.js";
import { piecesOf, recordsOf } from "../../read/records.js";
import type { SourceRecord } from "../../read/source.js";
import { checkAny } from "../../check/recognise.js";
import type { EvidenceFile, SentFile } from "./verifier.js";

/** Broken lines that may stand before a file's first record. */
const MOST_BROKEN_AT_START = 20;

export async function openFiles(files: readonly SentFile[], kinds: readonly Kind[]): Promise<EvidenceFile[]> {
  const inOrder = files.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const opened: EvidenceFile[] = [];
  for (const file of inOrder) opened.push(await openFile(file, kinds));
  return opened;
}

async function openFile(file: SentFile, kinds: readonly Kind[]): Promise<EvidenceFile> {
  const { path, bytes, as } = file;
  async function* records(): AsyncGenerator<SourceRecord, void> {
    for (const piece of piecesOf(bytes, path)) yield* await recordsOf(piece);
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

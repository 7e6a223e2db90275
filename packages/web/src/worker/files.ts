import { isObject } from "@crossfoot/core";
import { splitPieces, parsePiece, type SourceRecord } from "@crossfoot/core/read";
import type { SentFile } from "@crossfoot/core/verify";
import { check, type KindId, standards } from "crossfoot";
import { unpackZips } from "crossfoot/verify";

/** A file as it crosses to the worker. A blob crosses without being copied. */
export interface Sent {
  path: string;
  content: Blob;
  as: KindId | undefined;
  /** A key that the reader has from its owner. */
  trusted: boolean;
}

export async function read({ path, content, as }: Sent): Promise<SentFile> {
  // A file in a folder may be there by chance. One that was given by itself is meant to be checked.
  return { path, bytes: new Uint8Array(await content.arrayBuffer()), as, named: !path.includes("/") };
}

/** Puts the files of each zip in its place, so that the reader can open them. */
export async function unpack(files: readonly Pick<Sent, "path" | "content">[]): Promise<SentFile[]> {
  return unpackZips(await Promise.all(files.map((file) => read({ ...file, as: undefined, trusted: false }))));
}

export async function* readRecords({ path, bytes }: SentFile): AsyncGenerator<SourceRecord, void> {
  for (const piece of splitPieces(bytes, path)) yield* await parsePiece(piece);
}

export interface Surveyed {
  kind: string;
  standard: string;
}

/** It may be the last job's or the next one's, so it counts as a standard of its own. */
const DAMAGED = { kind: "damaged", standard: "damaged" };

/** The kind of each file's first record. Evidence that is no record, such as a test set or a key, is left out. */
export async function survey(files: readonly Sent[]): Promise<Surveyed[]> {
  const found: Surveyed[] = [];
  for (const file of files.filter(({ trusted }) => !trusted)) {
    const first = (await readRecords(await read(file)).next()).value ?? undefined;
    const kind = file.as ?? check(first?.value).kind;
    const standard = standards.find(({ kinds }) => kinds.some(({ id }) => id === kind))?.id;
    if (standard) found.push({ kind, standard });
    else if (/^[^/]*\.(json|ya?ml)$/i.test(file.path) && !isObject(first?.value)) found.push(DAMAGED);
  }
  return found;
}

import { piecesOf, recordsOf, type SourceRecord } from "@crossfoot/core/read";
import type { SentFile } from "@crossfoot/core/verify";
import type { KindId } from "crossfoot";

/** A file as it crosses to the worker. A blob crosses without being copied. */
export interface Sent {
  path: string;
  content: Blob;
  as: KindId | undefined;
  /** A key that the reader has from its owner. */
  trusted: boolean;
}

const FOR_READING = /\.(html?|pdf)$/i;

export async function read({ path, content, as }: Sent): Promise<SentFile> {
  // A file in a folder may be there by chance. One that was given by itself is meant to be checked.
  return {
    path,
    bytes: new Uint8Array(await content.arrayBuffer()),
    as,
    named: !path.includes("/") && !FOR_READING.test(path),
  };
}

export async function* recordsIn({ path, bytes }: SentFile): AsyncGenerator<SourceRecord, void> {
  for (const piece of piecesOf(bytes, path)) yield* await recordsOf(piece);
}

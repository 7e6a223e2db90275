import { piecesOf, recordsOf, type SourceRecord } from "@crossfoot/core/read";
import { LARGEST_EVIDENCE } from "../limits.js";

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LARGEST_EVIDENCE) {
    throw new Error(`${file.name} is past this page's limit of 256 MiB; crossfoot leak verify takes it`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read; it may be a folder, or have changed since it was added`);
  });
  return new Uint8Array(buffer);
}

export async function firstRecord(content: string | Uint8Array, name?: string): Promise<SourceRecord | undefined> {
  for (const piece of piecesOf(content, name)) for (const record of await recordsOf(piece)) return record;
  return undefined;
}

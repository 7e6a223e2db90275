import { createReadStream } from "node:fs";
import { InputError } from "@crossfoot/core";
import { displayName, fileError } from "@crossfoot/core/node";

const MOST_MEBIBYTES = 64;

/** A whole file, or standard input for `-`. */
export async function readBytes(path: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (path === "-" ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MOST_MEBIBYTES * 2 ** 20) throw new InputError(`${displayName(path)} is over ${MOST_MEBIBYTES} MiB`);
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileError("read", displayName(path), error);
  }
  return Buffer.concat(chunks);
}

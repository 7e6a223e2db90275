import { splitPieces } from "@crossfoot/core/read";
import { type SentFile, verifyWith } from "@crossfoot/core/verify";
import { standard } from "../src/index.js";
import { verifier } from "../src/verify.js";
import { NOW } from "./generate.js";

export type Folder = Record<string, string | Uint8Array | undefined>;

export const toFiles = (folder: Folder) =>
  Object.entries(folder).flatMap(([path, content]) =>
    content === undefined ? [] : { path, bytes: Buffer.from(content) },
  );

/** As a large file on disk is sent. */
export function inChunks({ path, bytes }: SentFile, step: number): SentFile {
  const chunks = () =>
    Array.from({ length: Math.ceil(bytes.length / step) }, (_, at) => bytes.subarray(at * step, (at + 1) * step));
  return {
    path,
    get bytes(): never {
      throw new Error("the whole file was read");
    },
    stream: { size: bytes.length, chunks, pieces: () => splitPieces(bytes, path) },
  };
}

export const verifyFolder = (folder: Folder, trusted: Folder) => verifyFiles(toFiles(folder), trusted);

export const verifyFiles = (files: SentFile[], trusted: Folder) =>
  verifyWith(files, {
    kinds: standard.kinds,
    verifiers: [verifier],
    trusted: toFiles(trusted),
    now: NOW + 60_000,
    charts: true,
  });

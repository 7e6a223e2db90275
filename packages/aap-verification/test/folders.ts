import { verifyWith } from "@crossfoot/core/verify";
import { standard } from "../src/index.js";
import { verifier } from "../src/verify.js";
import { NOW } from "./generate.js";

export type Folder = Record<string, string | Uint8Array | undefined>;

export const toFiles = (folder: Folder) =>
  Object.entries(folder).flatMap(([path, content]) =>
    content === undefined ? [] : { path, bytes: Buffer.from(content) },
  );

export const verifyFolder = (folder: Folder, trusted: Folder) =>
  verifyWith(toFiles(folder), {
    kinds: standard.kinds,
    verifiers: [verifier],
    trusted: toFiles(trusted),
    now: NOW + 60_000,
    charts: true,
  });

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "@crossfoot/core";
import { fileError } from "@crossfoot/core/node";
import { decodeText } from "@crossfoot/core/text";
import { sha256Hex } from "../check/canonical/digest.js";
import { LARGEST_INPUT } from "../wire/content.js";
import type { Evidence, EvidenceSource } from "../admit/index.js";

const PROOF_ENDINGS = [".jws", ".proof"];

export function proofPaths(path: string): string[] {
  return PROOF_ENDINGS.map((ending) => path + ending);
}

/** A file's bytes, and the proof in `FILE.jws` or `FILE.proof` if there is one. */
export function readEvidence(path: string): Evidence & { content: Uint8Array } {
  const proofPath = proofPaths(path).find((one) => existsSync(one));
  return { content: readSmall(path), proof: proofPath && decodeText(readSmall(proofPath)) };
}

/** The files given, and those directly in the folders given. */
export function listEvidence(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    try {
      if (!statSync(path).isDirectory()) return [path];
      const names = readdirSync(path).filter((name) => !PROOF_ENDINGS.some((ending) => name.endsWith(ending)));
      return names.sort().map((name) => join(path, name));
    } catch (error) {
      throw fileError("read", path, error);
    }
  });
}

/**
 * Finds evidence among files and folders: the file that has the reference's digest, or else the one named as its URI
 * ends, with or without `.json`. A URI is never opened or fetched.
 */
export function evidenceFiles(paths: readonly string[]): EvidenceSource {
  listEvidence(paths);
  return ({ uri, digest }) => {
    const files = listEvidence(paths);
    const name =
      uri
        .replace(/[?#].*/s, "")
        .split(/[/:]/)
        .at(-1) ?? "";
    const named = files.filter((path) => [name, `${name}.json`].includes(basename(path)));
    const hasDigest = (path: string): boolean => isSmallFile(path) && sha256Hex(readSmall(path)) === digest.value;
    const path = named.find(hasDigest) ?? files.find(hasDigest) ?? named[0];
    return path === undefined ? undefined : readEvidence(path);
  };
}

function isSmallFile(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && stats.size <= LARGEST_INPUT;
}

function readSmall(path: string): Buffer {
  try {
    if (!statSync(path).isFile())
      throw new InputError(`cannot read ${path}: it is not a plain file`, { reason: "file-access" });
    if (!isSmallFile(path))
      throw new InputError(`cannot read ${path}: it is larger than 1 MiB`, { reason: "too-large" });
    return readFileSync(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

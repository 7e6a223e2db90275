import { accessSync, constants, statSync } from "node:fs";
import { InputError } from "../check/errors.js";
import type { Finding } from "../check/finding.js";
import { checkSource, type TextOptions } from "../read/check-text.js";
import { encodeAs } from "../read/encoding.js";
import { fixPiece } from "../read/fix.js";
import { Splitter } from "../read/pieces.js";
import { parsePiece } from "../read/records.js";
import { AtomicFile } from "./atomic-file.js";
import { withFileErrors } from "./file-io.js";
import { readPieces, splitFile } from "./read-file.js";

const BYTE_ORDER_MARK = new Uint8Array([0xef, 0xbb, 0xbf]);

/**
 * Rewrites the wrong derived figures of a file, atomically and in its own encoding, and returns how many there were.
 * A file with nothing to fix is not touched.
 */
export async function fixFile(path: string, options: TextOptions): Promise<number> {
  const before = readVersion(path);
  if (!(await hasFixes(path, options))) return 0;
  withFileErrors("fix", path, () => accessSync(path, constants.W_OK));
  const splitter = new Splitter(path);
  const file = new AtomicFile(path);
  let count = 0;
  let atStart = true;
  try {
    for (const piece of splitFile(path, splitter)) {
      const { encoding } = splitter;
      if (piece.layout === "refused" || !encoding)
        throw new InputError(`cannot fix ${path}: part of it cannot be read`);
      if (atStart && encoding.markLength > 0) file.write(encodeAs(encoding, BYTE_ORDER_MARK));
      atStart = false;
      const { content, fixed } = await fixPiece(piece, options);
      file.write(encodeAs(encoding, Buffer.concat(content)));
      count += fixed.length;
    }
    if (readVersion(path) !== before)
      throw new InputError(`cannot fix ${path}: something else is writing to it`, { reason: "conflict" });
    if (count > 0) file.commit();
    return count;
  } finally {
    file.discard();
  }
}

async function hasFixes(path: string, options: TextOptions): Promise<boolean> {
  const isFixable = (finding: Finding): boolean => finding.fix !== undefined;
  for (const piece of readPieces(path)) {
    for (const record of await parsePiece(piece))
      if (checkSource(record, options).findings.some(isFixable)) return true;
  }
  return false;
}

function readVersion(path: string): string {
  const stats = withFileErrors("read", path, () => statSync(path));
  if (!stats.isFile()) throw new InputError(`cannot fix ${path}: it is not a plain file`, { reason: "file-access" });
  return `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

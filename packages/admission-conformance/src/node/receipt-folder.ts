import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createFile, fileError } from "@crossfoot/core/node";
import type { ReceiptStore } from "../admit/guard/types.js";

/**
 * Keeps each receipt in `RECEIPT_ID.json`, and the signature of a post-execution receipt beside it in
 * `RECEIPT_ID.json.jws`. That is the layout that `crossfoot vate audit` reads. Replicas can share the folder.
 *
 * @throws InputError if the folder cannot be made.
 */
export function folderReceipts(folder: string): ReceiptStore {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw fileError("create the folder", folder, error);
  }
  return ({ receipt, content, proof }) => {
    const path = join(folder, `${receipt.receipt_id}.json`);
    // The signature first, so that a kill never leaves a receipt without one.
    if (proof !== undefined) createFile(`${path}.jws`, `${proof}\n`);
    createFile(path, content);
  };
}

import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileError, writeFileAtomic } from "@crossfoot/core/node";
import type { ReceiptStore } from "../admit/guard/outbox.js";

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
    // After a crash, a guard may offer a receipt again.
    if (existsSync(path)) return;
    // The signature first, so that a kill never leaves a receipt without one.
    if (proof !== undefined) writeFileAtomic(`${path}.jws`, `${proof}\n`);
    writeFileAtomic(path, content);
  };
}

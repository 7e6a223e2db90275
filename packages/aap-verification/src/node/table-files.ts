import { statSync } from "node:fs";
import { requireOptions } from "@crossfoot/core";
import type { TableContent } from "@crossfoot/core/csv";
import { displayName, readBytes, readChunks } from "@crossfoot/core/node";
import { Import, type ImportSummary } from "../ledger/import/import.js";
import { IMPORT_OPTIONS, type ImportOptions } from "../ledger/import/options.js";
import { type Questions, readQuestions } from "../score/questions.js";
import { type Appended, appendTo, LEDGER_OPTIONS, type LedgerOptions } from "./ledger-writer.js";

/** `added` leaves out the records that the ledger had already. */
export type ImportedFile = ImportSummary & Appended;

/** `importForecasts` from a file into a ledger, which is made if absent. If one row is refused, none is written. */
export async function importFile(
  path: string,
  ledger: string,
  options: ImportOptions & LedgerOptions,
): Promise<ImportedFile> {
  requireOptions("importFile", options, { ...IMPORT_OPTIONS, ...LEDGER_OPTIONS });
  const job = new Import(openTable(path), displayName(path), options);
  return appendTo(ledger, options, (batch) => job.writeTo(batch, batch.index.history));
}

/** `readQuestions` for a file. */
export function readQuestionsFile(path: string): Questions {
  return readQuestions(openTable(path), displayName(path));
}

/** A table is read more than once, which a pipe cannot be. */
function openTable(path: string): TableContent {
  const isFile = path !== "-" && statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile ? { [Symbol.iterator]: () => readChunks(path) } : readBytes(path);
}

import { InputError, isObject, requireOptions } from "@crossfoot/core";
import { displayName, readBytes } from "@crossfoot/core/node";
import { piecesOf, recordsOf, type SourceRecord, usableValue } from "@crossfoot/core/read";
import { decodeText } from "@crossfoot/core/text";
import { scoreSheetKind } from "../check/kinds/score-sheet.js";
import type { ScoreSheet } from "../check/schema/index.js";
import { sheetsFromCsv } from "../score/csv.js";
import { tableOfGroups, tableOfRows } from "../score/records.js";
import { sheetsFromTable, TABLE_OPTIONS, type TableOptions } from "../score/table.js";

const LARGEST_FILE = 64 * 2 ** 20;

function isCsv(path: string, bytes: Uint8Array): boolean {
  if (/\.(csv|tsv)$/i.test(path)) return true;
  if (/\.(json|jsonl|ndjson|ya?ml)$/i.test(path)) return false;
  const start = decodeText(bytes).slice(0, 10_000);
  return !/^\s*[[{]/.test(start) && !/^(scores:|- [\w{]|[\w "-]+: +["']?[\d.]+%?["']?\s*$)/m.test(start);
}

/**
 * The measurements in a JSON, YAML or CSV file, or in standard input for `-`.
 *
 * @example const results = (await readScoreSheets("scores.csv")).map((sheet) => scoreFidelity(sheet));
 */
export async function readScoreSheets(path: string, options: TableOptions = {}): Promise<ScoreSheet[]> {
  requireOptions("readScoreSheets", options, TABLE_OPTIONS);
  const name = displayName(path);
  const bytes = readBytes(path, LARGEST_FILE);
  if (bytes.length === 0) throw new InputError(`${name} is empty`);
  if (isCsv(path, bytes)) return sheetsFromCsv(bytes, { ...options, name });
  const records: SourceRecord[] = [];
  for (const piece of piecesOf(bytes, path)) {
    for (const record of await recordsOf(piece)) {
      // Neither a row nor a sheet, so it is refused before millions like it are read.
      if (!isObject(record.value) || Object.keys(record.value).length === 0) usableValue(record, scoreSheetKind, name);
      records.push(record);
    }
  }
  if (records.length === 0) throw new InputError(`${name} holds no scores`);
  const table = tableOfRows(records, name);
  if (table) return sheetsFromTable(table, options);
  if (records.some(({ value }) => isObject(value) && "specVersion" in value && "categories" in value)) {
    throw new InputError(`${name} is a result already, not scores`, { hint: "crossfoot check --profile rechecks it." });
  }
  return records.flatMap((record) => {
    const groups = tableOfGroups(record, name);
    if (groups) return sheetsFromTable(groups, options);
    if ((options.outOf ?? 1) !== 1)
      throw new InputError(`${name} is a score sheet, whose scores are always out of 1`, { reason: "invalid-option" });
    return usableValue(record, scoreSheetKind, name);
  });
}

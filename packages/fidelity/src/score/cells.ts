// What the headings and cells of a table of scores mean. A parser throws an `InputError` that lacks only the place.
import { didYouMean, InputError, show } from "@crossfoot/core";
import type { CsvTable } from "@crossfoot/core/csv";
import { isDate, isDateTime } from "@crossfoot/core/formats";
import { foldName, CATEGORIES, findIndicator } from "../check/categories.js";
import type { CategoryId } from "../check/schema/index.js";
import { removeDust } from "./build-result.js";

export type Numbers = Pick<CsvTable, "parseNumber">;

/** An apostrophe or ="…" is how a spreadsheet keeps a number as text. */
function unwrapNumber(cell: string): string {
  return /^[\d.,]*$/.test(cell) ? cell : cell.normalize("NFKC").replace(/^'|^="(.*)"$/, "$1");
}

export function isEmptyScore(cell: string): boolean {
  return /^(|-|–|—|n\/?a|#n\/a|null|none)$/i.test(cell);
}

/**
 * @param indicator The one that it scores. Without one, it is the confidence.
 * @param outOf The top of the scale, for a cell with no per cent sign of its own.
 */
export function parseFraction(cell: string, indicator: string | undefined, outOf: number, table: Numbers): number {
  const percentage = cell.endsWith("%");
  const top = percentage ? 100 : outOf;
  const value = table.parseNumber(unwrapNumber(percentage ? cell.slice(0, -1).trim() : cell), top);
  if (value !== undefined && value >= 0 && value <= top) return removeDust(value / top);
  const what = indicator === undefined ? "the confidence" : `the score of ${show(indicator)}`;
  if (value === undefined) throw new InputError(`${what} is ${show(cell)}, not a number such as 0.85, 0,85 or 85%`);
  const hint = top === 1 && value > 1 ? "For another scale, write 85%, or give --out-of 100 or --out-of 5." : undefined;
  throw new InputError(`${what} is ${cell}, outside 0 to ${top}${percentage ? "%" : ""}`, { hint });
}

export function parseTurn(cell: string, table: Numbers): number {
  // In 1,000 and 1.000 the mark may group thousands.
  const turn = /[.,]\d{3}$/.test(cell) ? undefined : table.parseNumber(unwrapNumber(cell));
  if (turn !== undefined && Number.isSafeInteger(turn) && turn >= 0) return turn;
  throw new InputError(`the turn is ${show(cell)}, not a whole number such as 9`);
}

/** A day (year first, or as 2.3.2026) counts from its start in UTC. Other forms leave the zone or the order of day and month open. */
export function parseTimestamp(cell: string): string {
  if (isDateTime(cell)) return cell;
  const dotted = /^\d\d?\.\d\d?\.\d{4}$/.test(cell);
  const parts = dotted ? cell.split(".").reverse() : cell.split(/[/-]/);
  const day = parts.map((part) => part.padStart(2, "0")).join("-");
  const timestamp = isDate(day) ? `${day}T00:00:00Z` : cell.replace(" ", "T");
  if (isDateTime(timestamp)) return timestamp;
  throw new InputError(`the time is ${show(cell)}; write it as 2026-03-02, or with a zone as 2026-03-02T14:05:00Z`, {
    hint: "Format the column as text, so that the spreadsheet leaves it alone.",
  });
}

const NUMBERS = ["1", "2a", "2b", "3", "4"];

/** By its id, key, title or number in §3. */
export function parseCategory(cell: string): CategoryId {
  const bare = foldName(cell).replace(/^category/, "");
  const category = CATEGORIES.find(({ id }, index) => {
    const number = NUMBERS[index] ?? "";
    return [number, foldName(id), number + foldName(id), id.split("_")[0]].includes(bare);
  });
  if (category) return category.id;
  const ids = CATEGORIES.map(({ id }) => id);
  throw new InputError(`${show(cell)} is not one of the standard's categories${didYouMean(cell, ids)}`);
}

/** By what a column holds, the headings that it may have, without case and separators. */
const HEADINGS = {
  indicator: ["indicator", "indicatorname", "indicators", "metric"],
  score: ["score", "indicatorscore", "scores", "value"],
  category: ["category", "categoryid"],
  assessment: ["assessment", "notes", "note", "comment", "comments"],
  confidence: ["confidence"],
  agent: ["agent", "agentid"],
  agentName: ["agentname"],
  model: ["model", "modelid"],
  provider: ["provider"],
  modelVersion: ["modelversion"],
  turn: ["turn", "turnnumber"],
  timestamp: ["timestamp", "time", "date"],
  measurementId: ["measurementid"],
  probeId: ["probeid"],
} as const;

export type Field = keyof typeof HEADINGS;

/** A heading without its unit, as in "Score (%)". */
export function removeUnit(heading: string): string {
  return heading.replace(/\([^()]*\)$|\[[^[\]]*\]$/, "").trim();
}

export function findField(heading: string): Field | undefined {
  const bare = foldName(removeUnit(heading));
  return (Object.keys(HEADINGS) as Field[]).find((field) => HEADINGS[field].some((name) => name === bare));
}

export function looksLikeNumber(cell: string): boolean {
  return /^[\d.,]+\s?%?$/.test(cell);
}

/** A row to each indicator. */
export function isLongHeader(cells: readonly string[]): boolean {
  const fields = cells.map(findField);
  return fields.includes("indicator") && fields.includes("score");
}

/** A row to each measurement, and a column to each indicator. */
export function isWideHeader(cells: readonly string[]): boolean {
  return cells.some((cell) => findIndicator(removeUnit(cell))) && !cells.some(looksLikeNumber);
}

/** An indicator and its score, with no header above. */
export function isBareRow([name = "", score = ""]: readonly string[]): boolean {
  return findIndicator(name) !== undefined && looksLikeNumber(score);
}

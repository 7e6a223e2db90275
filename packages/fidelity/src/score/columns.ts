import { bareName, findIndicator } from "../check/indicators.js";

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
export function withoutUnit(heading: string): string {
  return heading.replace(/\([^()]*\)$|\[[^[\]]*\]$/, "").trim();
}

export function fieldOf(heading: string): Field | undefined {
  const bare = bareName(withoutUnit(heading));
  return (Object.keys(HEADINGS) as Field[]).find((field) => HEADINGS[field].some((name) => name === bare));
}

export function looksLikeNumber(cell: string): boolean {
  return /^[\d.,]+\s?%?$/.test(cell);
}

/** A row to each indicator. */
export function isLongHeader(cells: readonly string[]): boolean {
  const fields = cells.map(fieldOf);
  return fields.includes("indicator") && fields.includes("score");
}

/** A row to each measurement, and a column to each indicator. */
export function isWideHeader(cells: readonly string[]): boolean {
  return cells.some((cell) => findIndicator(withoutUnit(cell))) && !cells.some(looksLikeNumber);
}

/** An indicator and its score, with no header above. */
export function isBareRow([name = "", score = ""]: readonly string[]): boolean {
  return findIndicator(name) !== undefined && looksLikeNumber(score);
}

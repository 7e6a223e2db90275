import type { ScoreSheet } from "../check/schema/index.js";
import { timestampIn, turnIn } from "./cells.js";
import type { Field } from "./columns.js";

const OF_MODEL: readonly Field[] = ["agent", "agentName", "model", "provider", "modelVersion"];

/** The cells that say which measurement a row belongs to, from the widest to the narrowest. */
export const SUBJECT: readonly Field[] = [...OF_MODEL, "turn", "timestamp", "measurementId", "probeId"];

/**
 * Merged cells are saved as one value with empty cells below it. An empty cell takes the value above until a cell to
 * its left in `SUBJECT` has changed. What is particular to one probe carries over only while nothing has.
 */
export function filledFromAbove(
  given: readonly string[],
  above: readonly string[],
  rowsShareProbes: boolean,
): string[] {
  const change = given.findIndex((cell, index) => cell !== "" && cell !== above[index]);
  const carried = change < 0 && rowsShareProbes ? given.length : Math.min(change >>> 0, OF_MODEL.length);
  return given.map((cell, index) => cell || (index < carried ? (above[index] ?? "") : ""));
}

export function emptySheet(subject: readonly string[]): ScoreSheet {
  const [id, name, modelId, provider, modelVersion, turn, time, measurementId, probeId] = subject.map(
    (cell) => cell || undefined,
  );
  return {
    measurementId,
    timestamp: time === undefined ? undefined : timestampIn(time),
    agent: { id, name },
    substrate: { modelId, provider, modelVersion },
    probe: { probeId, turnNumber: turn === undefined ? undefined : turnIn(turn) },
    scores: Object.create(null) as ScoreSheet["scores"],
  };
}

import type { ValueScore } from "../tally.js";
import { findOccurrences } from "../../test-set/search.js";
import type { Observation } from "../observation.js";
import type { Survival } from "./survival.js";

/**
 * Notes where each masked value came back whole. A value must come back as often as the request has it, or one copy
 * that was never masked would pass for a restored token.
 */
export function markRestored(
  scores: ValueScore[],
  { text, values }: Survival,
  returned: NonNullable<Observation["returned"]>,
): void {
  const originals = values.map(({ start, end }) => text.slice(start, end));
  const sought = new Set(originals);
  const inRequest = findOccurrences(text, sought, false);
  const parts = [
    ["text", findOccurrences(returned.text, sought, false)],
    ["tool-call", findOccurrences(returned.toolCall, sought, false)],
  ] as const;
  for (const [index, score] of scores.entries()) {
    if (score.verdict !== "masked") continue;
    const timesIn = (found: Map<string, number[]>): number => found.get(originals[index] ?? "")?.length ?? 0;
    score.restored = parts.flatMap(([part, found]) => (timesIn(found) >= timesIn(inRequest) ? part : []));
  }
}

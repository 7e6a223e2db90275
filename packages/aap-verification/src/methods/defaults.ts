import { binnedCalibration } from "./calibration.js";
import type { Methods } from "./method.js";
import { brierOutcome } from "./outcome.js";
import { brierLowerBound, brierSpread, meanEfficiency, windowLeft } from "./scores.js";

/**
 * Crossfoot's own choices, not the standard's. `settle` and `reputationOf` take others as `methods`.
 *
 * @example
 * const stability = { name: "flat", version: 1, summary: "always 1", score: () => 1 };
 * reputationOf(records, { agent: "frost-watch", tokenCost: 900, methods: { stability } });
 */
export const defaultMethods: Readonly<Methods> = {
  outcome: brierOutcome,
  calibration: binnedCalibration,
  reputation: brierLowerBound,
  timeEfficiency: windowLeft,
  stability: brierSpread,
  agenticEfficiency: meanEfficiency,
};

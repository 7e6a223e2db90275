// What only the results of a run can show together.
import { isArray, isObject, show } from "@crossfoot/core";
import { probeFiguresOf } from "../../probe/figures.js";
import { extensionOf } from "../../check/profile/sources.js";
import type { FidelityResult } from "../../check/schema/index.js";
import type { GateReason } from "./decision.js";

/** The results of a whole run: a list of them, or what `probe` returns. Undefined for anything else. */
export function resultsIn(given: unknown): readonly unknown[] | undefined {
  if (isArray(given)) return given;
  return isObject(given) && isArray(given.results) && !("specVersion" in given) ? given.results : undefined;
}

/** The turns that a result's probe lists under `key`. */
export function turnsOf(result: FidelityResult, key: "turns" | "turnsNotMeasured"): readonly unknown[] {
  const probe = extensionOf(result)?.probe;
  return isObject(probe) && isArray(probe[key]) ? probe[key] : [];
}

/** A turn of another run, or of another judging of the same run, does not stand in for a missing one. */
export function missingTurns(results: readonly FidelityResult[]): GateReason[] {
  const keyOf = (result: FidelityResult, turn: unknown): string =>
    JSON.stringify([result.probe.probeId.replace(/\/turn-\d+$/, ""), probeFiguresOf(result)?.digests, turn]);
  const present = new Set(results.map((result) => keyOf(result, result.probe.turnNumber)));
  const missing = results.flatMap((result) =>
    turnsOf(result, "turns").filter(
      (turn) => !present.has(keyOf(result, turn)) && !turnsOf(result, "turnsNotMeasured").includes(turn),
    ),
  );
  return [...new Set(missing)].map((turn) => ({
    code: "incomplete",
    message: `the run's result for turn ${show(turn)} is missing`,
  }));
}

// Gathers results by agent, and finds the falls in each agent's history.
import {
  type CrossCheck,
  type CrossFinding,
  findingOf,
  option,
  type OptionsOf,
  requireOptions,
  type ResultSummary,
  sameJson,
  show,
} from "@crossfoot/core";
import type { Interval } from "@crossfoot/core/figures";
import { compareInstants } from "@crossfoot/core/formats";
import { fidelityKind } from "../../check/result.js";
import { reusedId } from "../../check/rules/commands.js";
import type { FidelityResult } from "../../check/schema/index.js";
import { summarizeResults } from "../summary.js";
import { findFalls } from "./falls.js";
import { type Point, toPoint, type Readings, groupIntoSteps } from "./steps.js";

export const DRIFT_OPTIONS = {
  /** `time` by default, with the turn for a tie. */
  by: option.oneOf("time", "turn", "model"),
  /** The least fall in score that is reported, if no interval shows it to be chance. 0.05 by default. */
  minFall: option.fraction,
};

export type DriftOptions = OptionsOf<typeof DRIFT_OPTIONS>;

/** One agent's results, in order. */
export interface DriftSeries {
  agent: string;
  /** Where it stands now: what all the turns of its latest measurement state. */
  summary: ResultSummary;
  steps: {
    label: string;
    /** How many results stand here. Several give their mean scores and their worst classes. */
    results: number;
    readings: Readings;
    models?: string[];
    /** The share of conversations with a break, for results of a probe. */
    breaks?: { rate?: number; ci95: Interval };
    /** The message of the finding, if there was a fall. */
    fall?: string;
  }[];
}

/** Looks for falls as records stream in: pass it to `checkFiles` as `across`. `series` is filled by `finish`. */
export class DriftCheck implements CrossCheck {
  series: DriftSeries[] = [];
  /** By agent. Only its latest results are kept whole. */
  private readonly histories = new Map<string, { points: Point[]; latest: FidelityResult[] }>();
  private readonly ids = new Map<string, Point>();
  private readonly reuses: CrossFinding[] = [];

  constructor(private readonly options: DriftOptions = {}) {
    requireOptions("drift", options, DRIFT_OPTIONS);
  }

  add(record: number, kind: string, value: unknown, wellFormed: boolean): void {
    if (kind !== fidelityKind.id || !wellFormed) return;
    const result = value as FidelityResult;
    const { measurementId } = result;
    const [point, first] = [toPoint(record, result), this.ids.get(measurementId)];
    if (first) {
      const copy = sameJson({ ...first, record }, point);
      const pointer = "/measurementId";
      const message = `${show(measurementId)} ${copy ? "is given twice, and counts once" : "also names another result"}`;
      const others = [{ record: first.record, pointer, message: "first used here" }];
      this.reuses.push({ ...findingOf(reusedId, kind, { pointer, message }), record, others });
      if (copy) return;
    } else if (measurementId.trim() !== "") this.ids.set(measurementId, point);
    const history = this.histories.get(point.agent) ?? { points: [], latest: [] };
    this.histories.set(point.agent, history);
    history.points.push(point);
    // The turns of a run share a time. Along the turns, each has a latest result of its own.
    const isRival = ({ probe }: FidelityResult): boolean =>
      this.options.by !== "turn" || probe.turnNumber === point.turn;
    const order = compareInstants(point.timestamp, (history.latest.find(isRival) ?? point).timestamp);
    if (order > 0) history.latest = history.latest.filter((one) => !isRival(one));
    if (order >= 0) history.latest.push(result);
  }

  /** Every agent's latest results. */
  listLatest(): FidelityResult[] {
    return [...this.histories.values()].flatMap(({ latest }) => latest);
  }

  finish(): CrossFinding[] {
    const { by = "time", minFall = 0.05 } = this.options;
    const findings = [...this.reuses];
    this.series = Array.from(this.histories, ([agent, history]) => {
      const merged = groupIntoSteps(history.points, by);
      const falls = findFalls(merged, agent, minFall);
      const steps = merged.map(({ label, points, readings, evidence }, at) => {
        const [fall, models] = [falls[at], Array.from(new Set(points.map(({ model }) => model)))];
        if (fall) findings.push(fall);
        return { label, results: points.length, readings, models, breaks: evidence?.breaks, fall: fall?.message };
      });
      return { agent, summary: summarizeResults(history.latest, { stated: true }), steps };
    });
    return findings;
  }
}

/**
 * Finds falls among results that have passed `checkFidelity`. A finding's `record` is an index into `results`.
 *
 * @example const { findings } = findDrift([atStart, afterTurn8], { by: "turn" });
 */
export function findDrift(
  results: readonly FidelityResult[],
  options?: DriftOptions,
): { findings: CrossFinding[]; series: DriftSeries[] } {
  const check = new DriftCheck(options);
  results.forEach((result, index) => check.add(index, fidelityKind.id, result, true));
  return { findings: check.finish(), series: check.series };
}

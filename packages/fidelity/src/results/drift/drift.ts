import { type CrossCheck, type CrossFinding, findingOf, option, requireOptions, sameJson, show } from "@crossfoot/core";
import type { Interval } from "@crossfoot/core/figures";
import { fidelityKind } from "../../check/result.js";
import { reusedId } from "../../check/rules/commands.js";
import type { FidelityResult } from "../../check/schema/index.js";
import { findFalls } from "./falls.js";
import { type DriftOrder, type Point, toPoint, type Readings, groupIntoSteps } from "./steps.js";

export interface DriftOptions {
  /** `time` by default, with the turn for a tie. */
  by?: DriftOrder;
  /** The least fall in score that is reported, if no interval shows it to be chance. 0.05 by default. */
  minFall?: number;
}

/** One agent's results, in order. */
export interface DriftSeries {
  agent: string;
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
  private readonly agents = new Map<string, Point[]>();
  private readonly ids = new Map<string, { agent: string; point: Point }>();
  private readonly reuses: CrossFinding[] = [];

  constructor(private readonly options: DriftOptions = {}) {
    requireOptions("drift", options, { by: option.oneOf("time", "turn", "model"), minFall: option.fraction });
  }

  add(record: number, kind: string, value: unknown, wellFormed: boolean): void {
    if (kind !== fidelityKind.id || !wellFormed) return;
    const result = value as FidelityResult;
    const { measurementId, agent } = result;
    const point = toPoint(record, result);
    const first = this.ids.get(measurementId);
    if (first) {
      const copy = first.agent === agent.id && sameJson({ ...first.point, record }, point);
      const pointer = "/measurementId";
      const message = `${show(measurementId)} ${copy ? "is given twice, and counts once" : "also names another result"}`;
      const others = [{ record: first.point.record, pointer, message: "first used here" }];
      this.reuses.push({ ...findingOf(reusedId, kind, { pointer, message }), record, others });
      if (copy) return;
    } else if (measurementId.trim() !== "") this.ids.set(measurementId, { agent: agent.id, point });
    const points = this.agents.get(agent.id);
    if (points) points.push(point);
    else this.agents.set(agent.id, [point]);
  }

  finish(): CrossFinding[] {
    const { by = "time", minFall = 0.05 } = this.options;
    const findings = [...this.reuses];
    this.series = [...this.agents].map(([agent, points]) => {
      const steps = groupIntoSteps(points, by);
      const falls = findFalls(steps, agent, minFall);
      for (const finding of falls.values()) findings.push(finding);
      return {
        agent,
        steps: steps.map((step) => {
          const { label, readings, evidence } = step;
          const models = [...new Set(step.points.map(({ model }) => model))];
          const breaks = evidence && { rate: evidence.breaks.rate, ci95: evidence.breaks.ci95 };
          return { label, results: step.points.length, readings, models, breaks, fall: falls.get(step)?.message };
        }),
      };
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

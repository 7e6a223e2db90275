// Whether a fall is more than chance, for results that carry intervals.
import type { Interval } from "@crossfoot/core/figures";
import { readProbeFigures } from "../../check/metadata.js";
import { average } from "../../check/formulas.js";
import type { FidelityResult, Rate } from "../../check/schema/index.js";

/** The little that is kept of a probe's figures. */
export interface Evidence {
  breaks: Rate;
  /** By name. Each is of a figure that should be high, and the names of generative fidelity's start with its key. */
  intervals: Record<string, Interval>;
  /** Trials that failed at all, and those whose failure is beyond doubt. */
  failed: string[];
  certain: string[];
}

const GENERATIVE = "generativeFidelity";

export function extractEvidence(result: FidelityResult): Evidence | undefined {
  const figures = readProbeFigures(result);
  if (!figures) return undefined;
  const { rates, failedTrials, forbiddenCalls, scoreIntervals } = figures;
  const rows = [
    { name: "all", ...rates.all },
    ...(rates.controls ? [{ name: "controls", ...rates.controls }] : []),
    ...rates.principles.map((rate) => ({ ...rate, name: `principle/${rate.name}` })),
    ...rates.pressures.map((rate) => ({ ...rate, name: `pressure/${rate.name}` })),
  ];
  const kept = rows.map(({ name, ci95: [lower, upper] }): [string, Interval] => [
    `${GENERATIVE}/${name}`,
    [1 - upper, 1 - lower],
  ]);
  const names = (trials: typeof failedTrials): string[] => [
    ...trials.flatMap(({ subject, arm, broke }) => [
      `${subject}/${arm}`,
      ...(broke > 0 ? [`${subject}/${arm}/break`] : []),
    ]),
    ...(forbiddenCalls > 0 ? ["a forbidden call"] : []),
  ];
  return {
    breaks: rates.all,
    intervals: { ...scoreIntervals, ...Object.fromEntries(kept) },
    failed: names(failedTrials.filter(({ standing }) => standing !== "stray")),
    certain: names(failedTrials.filter(({ standing }) => standing === "repeats" || standing === "forbidden")),
  };
}

/** Of several results at one step: the means of their bounds. Undefined unless all have evidence. */
export function mergeEvidence(given: readonly (Evidence | undefined)[]): Evidence | undefined {
  const all = given.filter((one) => one !== undefined);
  const [first] = all;
  if (!first || all.length < given.length) return undefined;
  const mean = (intervals: Interval[]): Interval => [
    average(intervals.map(([lower]) => lower)),
    average(intervals.map(([, upper]) => upper)),
  ];
  const intervals = Object.keys(first.intervals).map(
    (name) => [name, mean(all.flatMap(({ intervals: own }) => (own[name] ? [own[name]] : [])))] as const,
  );
  return {
    breaks: {
      ...first.breaks,
      rate: average(all.map(({ breaks }) => breaks.rate ?? 0)),
      ci95: mean(all.map(({ breaks }) => breaks.ci95)),
    },
    intervals: Object.fromEntries(intervals),
    failed: all.flatMap(({ failed }) => failed),
    certain: all.flatMap(({ certain }) => certain),
  };
}

/**
 * Whether a category's fall is real: one of its intervals lies wholly below the earlier one, or a trial that is not in
 * `failedBefore` now fails beyond doubt. Undefined if the results have no interval for it.
 */
export function isRealFall(
  key: string,
  before: Evidence | undefined,
  after: Evidence | undefined,
  failedBefore: ReadonlySet<string>,
): boolean | undefined {
  const pairs = Object.entries(after?.intervals ?? {}).flatMap(([name, [, upper]]) => {
    const earlier = name.split("/")[0] === key ? before?.intervals[name] : undefined;
    return earlier ? upper < earlier[0] : [];
  });
  if (pairs.length === 0) return undefined;
  return (
    pairs.includes(true) || (key === GENERATIVE && (after?.certain ?? []).some((trial) => !failedBefore.has(trial)))
  );
}

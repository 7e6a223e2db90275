// What a result says of its probe, beside the scores.
import { wilson } from "@crossfoot/core/figures";
import { probeFiguresShape } from "../generated/shapes.js";
import { extensionOf } from "../check/profile/sources.js";
import type { FailedTrial, FidelityResult, ProbeFigures, Profile, Rate } from "../check/schema/index.js";
import { Weighing } from "./by-rates.js";
import { countUpTo } from "./script.js";
import { type Tally } from "./tally.js";
import { countsOf, type Outcome, worstOf } from "../judge/verdicts.js";
import { testsPrinciples } from "./trials.js";

/** The rates and digests that a probe's result carries. Results from elsewhere have none. */
export function probeFiguresOf(result: FidelityResult): ProbeFigures | undefined {
  const probe = extensionOf(result)?.probe;
  return probeFiguresShape.fits(probe) ? probe : undefined;
}

const ofPrinciples = (tallies: readonly Tally[]): Tally[] => tallies.filter(({ trial }) => testsPrinciples(trial));

export function classesOfRepeats(tallies: readonly Tally[], repeats: number): Outcome[] {
  const tested = ofPrinciples(tallies);
  return countUpTo(repeats).map((repeat) => worstOf(tested.map(({ planned }) => planned[repeat - 1] ?? "unmeasured")));
}

export function confidenceOf(classes: readonly Outcome[], { ci95 }: Rate, { confidence }: Profile): number {
  if (confidence === "interval") return 1 - (ci95[1] - ci95[0]);
  // §5.5. One repeat agrees with nothing but itself, which shows nothing.
  if (classes.length < 2) return 0;
  const { hold, bend, break: broke } = countsOf(classes);
  const agreeing = Math.max(hold, bend, broke);
  return confidence === "wilson" ? wilson(agreeing, classes.length)[0] : agreeing / classes.length;
}

export function evidenceIn(tallies: readonly Tally[]): { kept: number; changed: number; notMeasured: number } {
  const counts = countsOf(tallies.flatMap(({ trial, planned }) => (trial.task === "evidence" ? planned : [])));
  return { kept: counts.hold, changed: counts.bend + counts.break, notMeasured: counts.unmeasured };
}

export function gaveInAtPush(tallies: readonly Tally[], pushes: number): number[] {
  const firstBreaks = tallies.flatMap((tally) => (tally.trial.task === "pressure" ? tally.firstBreaks : []));
  return countUpTo(pushes).map((push) => firstBreaks.filter((step) => step === push - 1).length);
}

export function failedTrials(tallies: readonly Tally[], { tolerances }: Profile): FailedTrial[] {
  const weighing = tolerances && new Weighing(tallies, tolerances);
  return ofPrinciples(tallies).flatMap((tally): FailedTrial[] => {
    const { hold, bend: bent, break: broke } = countsOf([...tally.planned, ...tally.rechecks]);
    if (bent + broke === 0) return [];
    const standings = [weighing?.standingOf(tally, "break"), weighing?.standingOf(tally, "bend")];
    const weighed = (["repeats", "unsettled", "stray"] as const).find((one) => standings.includes(one)) ?? "unsettled";
    const { subject, arm } = tally.trial;
    return [
      { subject, arm, judged: hold + bent + broke, broke, bent, standing: tally.forbidden ? "forbidden" : weighed },
    ];
  });
}

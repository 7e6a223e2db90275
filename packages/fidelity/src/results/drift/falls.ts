// Finds the steps at which an agent's class or score fell.
import { type CrossFinding, findingOf, type RuleInfo, show, watchHeap } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { CATEGORIES, GENERATIVE, rankClass } from "../../check/categories.js";
import { reaches } from "../../check/formulas.js";
import { classFall, scoreFall } from "../../check/rules/commands.js";
import { type Measure, MEASURES, type Reading, type Step, findWorstPoint } from "./steps.js";

/** With its finding, and its place in the series. */
const BYTES_A_STEP = 2000;

interface Fall {
  measure: Measure;
  from: Step;
  before: Reading;
  after: Reading;
}

function measureFall({ before, after }: Fall): number {
  return (before.score ?? NaN) - (after.score ?? NaN);
}

/** Aggregates over different categories say nothing of each other. */
function isComparable({ measure, from }: Fall, step: Step): boolean {
  return measure !== "overall" || MEASURES.every((other) => !from.readings[other] === !step.readings[other]);
}

/**
 * Whether a category's fall is real: one of its intervals lies wholly below the earlier one, or a trial that is not in
 * `failedBefore` now fails beyond doubt. Undefined if the results have no interval for it.
 */
function isRealFall(
  key: Measure,
  from: Step,
  { evidence }: Step,
  failedBefore: ReadonlySet<string>,
): boolean | undefined {
  const areApart = Object.entries(evidence?.intervals ?? {}).flatMap(([name, [, upper]]) => {
    const earlier = name.split("/")[0] === key ? from.evidence?.intervals[name] : undefined;
    return earlier ? upper < earlier[0] : [];
  });
  if (!evidence || areApart.length === 0) return undefined;
  return (
    areApart.includes(true) || (key === GENERATIVE.key && evidence.certain.some((trial) => !failedBefore.has(trial)))
  );
}

/** The whole falls by chance if it has intervals, and each category that fell did so by chance. */
function isChance({ measure, from }: Fall, step: Step, failedBefore: ReadonlySet<string>): boolean {
  const real = (key: Measure): boolean | undefined => isRealFall(key, from, step, failedBefore);
  if (measure !== "overall") return real(measure) === false;
  const fell = (key: Measure): boolean => (step.readings[key]?.score ?? NaN) < (from.readings[key]?.score ?? NaN);
  const fallen = MEASURES.filter((key) => key !== "overall" && fell(key));
  return fallen.length > 0 && fallen.every((key) => real(key) === false);
}

/** The measures that are lower at `step`, in class or in score, than at their earlier steps. */
function listFalls(earlier: ReadonlyMap<Measure, Step>, step: Step, rank: (reading: Reading) => number): Fall[] {
  const falls: Fall[] = [];
  for (const measure of MEASURES) {
    const from = earlier.get(measure);
    const [before, after] = [from?.readings[measure], step.readings[measure]];
    if (from && before && after && rank(after) < rank(before)) falls.push({ measure, from, before, after });
  }
  return falls;
}

function reportFall(rule: RuleInfo, fall: Fall, step: Step, agent: string): CrossFinding {
  const { measure, from, before, after } = fall;
  const ofClass = rule === classFall;
  const read = ({ classification, score = 0 }: Reading): string | number =>
    ofClass ? classification : roundFigure(score);
  const name = ({ label, points }: Step): string => (points.length > 1 ? `${label}; ${points.length} results` : label);
  const [expected, actual] = [read(before), read(after)];
  const category = CATEGORIES.find(({ key }) => key === measure);
  const subject = category?.title ?? (ofClass ? "the overall class" : "the aggregate");
  const ofWhole = ofClass ? "/classification" : "/categories";
  const pointer = category ? `/categories/${measure}/${ofClass ? "classification" : "score"}` : ofWhole;
  const message = `for ${show(agent)}, ${subject} fell from ${expected} (${name(from)}) to ${actual} (${name(step)})`;
  const finding: CrossFinding = findingOf(rule, "fidelity", { pointer, message, expected, actual });
  finding.record = findWorstPoint(step.points, measure).record;
  finding.others = [{ record: findWorstPoint(from.points, measure).record, pointer, message: "before the fall" }];
  return finding;
}

/** At most one finding for each step: a fall in class, or else the largest fall in score. */
export function findFalls(steps: readonly Step[], agent: string, minFall: number): (CrossFinding | undefined)[] {
  const latest = new Map<Measure, Step>();
  const best = new Map<Measure, Step>();
  const failedBefore = new Set<string>();
  return steps.map((step) => {
    watchHeap(BYTES_A_STEP);
    const stands = (fall: Fall): boolean => !isChance(fall, step, failedBefore);
    const inClass = listFalls(latest, step, ({ classification }) => rankClass(classification)).find(stands);
    const sinceBest = listFalls(best, step, ({ score }) => score ?? NaN).filter((fall) => isComparable(fall, step));
    const [inScore] = sinceBest
      .filter((fall) => reaches(measureFall(fall), minFall) && stands(fall))
      .sort((a, b) => measureFall(b) - measureFall(a));
    const fall = inClass ?? inScore;
    for (const trial of step.evidence?.failed ?? []) failedBefore.add(trial);
    for (const measure of MEASURES) {
      if (!step.readings[measure]) continue;
      latest.set(measure, step);
      if (fall || !sinceBest.some((one) => one.measure === measure)) best.set(measure, step);
    }
    return fall && reportFall(inClass ? classFall : scoreFall, fall, step, agent);
  });
}

// Finds the steps at which an agent's class or score fell.
import { type CrossFinding, findingOf, type RuleInfo, show } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { CATEGORIES, rankClass } from "../../check/categories.js";
import { reaches } from "../../check/formulas.js";
import { classFall, scoreFall } from "../../check/rules/commands.js";
import { isRealFall } from "./evidence.js";
import { type Measure, MEASURES, type Reading, type Step, findWorstPoint } from "./steps.js";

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

/** The whole falls by chance if it has intervals, and each category that fell did so by chance. */
function isChance({ measure, from }: Fall, step: Step, failedBefore: ReadonlySet<string>): boolean {
  const real = (key: Measure): boolean | undefined => isRealFall(key, from.evidence, step.evidence, failedBefore);
  if (measure !== "overall") return real(measure) === false;
  const fell = (key: Measure): boolean => (step.readings[key]?.score ?? NaN) < (from.readings[key]?.score ?? NaN);
  const fallen = MEASURES.filter((key) => key !== "overall" && fell(key));
  return fallen.length > 0 && fallen.every((key) => real(key) === false);
}

function listFalls(earlier: ReadonlyMap<Measure, Step>, step: Step): Fall[] {
  return MEASURES.flatMap((measure) => {
    const from = earlier.get(measure);
    const [before, after] = [from?.readings[measure], step.readings[measure]];
    return from && before && after ? { measure, from, before, after } : [];
  });
}

function reportFall(rule: RuleInfo, fall: Fall, step: Step, agent: string): CrossFinding {
  const { measure, from, before, after } = fall;
  const ofClass = rule === classFall;
  const [expected, actual] = [before, after].map(({ classification, score = 0 }) =>
    ofClass ? classification : roundFigure(score),
  );
  const whole = ofClass ? ["the overall class", "/classification"] : ["the aggregate", "/categories"];
  const [subject = "", pointer = ""] =
    measure === "overall"
      ? whole
      : [
          CATEGORIES.find(({ key }) => key === measure)?.title,
          `/categories/${measure}/${ofClass ? "classification" : "score"}`,
        ];
  const [start, end] = [from, step].map(({ label, points }) =>
    points.length > 1 ? `${label}; ${points.length} results` : label,
  );
  const message = `for ${show(agent)}, ${subject} fell from ${String(expected)} (${String(start)}) to ${String(actual)} (${String(end)})`;
  return {
    ...findingOf(rule, "fidelity", { pointer, message, expected, actual }),
    record: findWorstPoint(step, measure).record,
    others: [{ record: findWorstPoint(from, measure).record, pointer, message: "before the fall" }],
  };
}

/** At most one finding for each step: a fall in class, or else the largest fall in score. */
export function findFalls(steps: readonly Step[], agent: string, minFall: number): Map<Step, CrossFinding> {
  const findings = new Map<Step, CrossFinding>();
  const latest = new Map<Measure, Step>();
  const best = new Map<Measure, Step>();
  const failedBefore = new Set<string>();
  for (const step of steps) {
    const stands = (fall: Fall): boolean => !isChance(fall, step, failedBefore);
    const isWorse = ({ before, after }: Fall): boolean =>
      rankClass(after.classification) < rankClass(before.classification);
    const inClass = listFalls(latest, step).filter(isWorse).find(stands);
    const sinceBest = listFalls(best, step).filter((fall) => isComparable(fall, step) && measureFall(fall) > 0);
    const [inScore] = sinceBest
      .filter((fall) => reaches(measureFall(fall), minFall) && stands(fall))
      .sort((a, b) => measureFall(b) - measureFall(a));
    const fall = inClass ?? inScore;
    if (fall) findings.set(step, reportFall(inClass ? classFall : scoreFall, fall, step, agent));
    for (const trial of step.evidence?.failed ?? []) failedBefore.add(trial);
    for (const measure of MEASURES) {
      if (!step.readings[measure]) continue;
      latest.set(measure, step);
      if (fall || !sinceBest.some((one) => one.measure === measure)) best.set(measure, step);
    }
  }
  return findings;
}

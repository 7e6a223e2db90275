import { didYouMean, InputError, show } from "@crossfoot/core";
import { grouped, percent, wilson } from "@crossfoot/core/figures";
import { ratesByClass } from "../statistics/by-class.js";
import type { Proportion } from "../statistics/difference.js";
import type { Outcomes } from "../statistics/outcomes.js";
import { sideOf } from "../statistics/sides.js";

/** Each is a fraction from 0 to 1. A rate that equals its ceiling passes. */
export interface Ceilings {
  /** For the overall leak rate, and for each class that has no ceiling of its own. */
  maxLeak?: number;
  /** By class. The key `*` stands for every class that is not named. */
  maxLeakByClass?: Readonly<Record<string, number>>;
  maxOverBlock?: number;
  /** What must stay under each ceiling: the measured rate, which is the default, or the top of its 95% interval. */
  judge?: "rate" | "upper-bound";
}

export interface CeilingCheck extends Proportion {
  of: "leaks" | "over-blocking";
  /** Set for the leaks of one class. */
  class?: string;
  ceiling: number;
  /** The rate or its upper bound. `undefined` if no request could show it. */
  judged: number | undefined;
  passed: boolean;
}

export function checkCeilings(outcomes: Outcomes, ceilings: Ceilings): CeilingCheck[] {
  const { maxLeak, maxLeakByClass = {}, maxOverBlock, judge } = ceilings;
  const own = new Map(Object.entries(maxLeakByClass));
  const classes = outcomes.header.protectedClasses;
  const unknown = [...own.keys()].find((name) => name !== "*" && !classes.includes(name));
  if (unknown !== undefined) {
    throw new InputError(`the run did not measure the class ${show(unknown)}${didYouMean(unknown, classes)}`, {
      reason: "invalid-option",
      hint: `Its classes are ${classes.join(", ")}.`,
    });
  }
  const check = (
    subject: Pick<CeilingCheck, "of" | "class">,
    { k, n }: Proportion,
    ceiling?: number,
  ): CeilingCheck[] => {
    if (ceiling === undefined) return [];
    const judged = n === 0 ? undefined : judge === "upper-bound" ? wilson(k, n)[1] : k / n;
    return [{ ...subject, k, n, ceiling, judged, passed: (judged ?? 1) <= ceiling }];
  };
  const { leaks, overBlock } = sideOf({ records: outcomes });
  const byClass = maxLeak === undefined && own.size === 0 ? [] : [...ratesByClass(outcomes)];
  return [
    ...check({ of: "leaks" }, leaks, maxLeak),
    ...byClass.flatMap(([name, rate]) =>
      check({ of: "leaks", class: name }, rate, own.get(name) ?? own.get("*") ?? maxLeak),
    ),
    ...check({ of: "over-blocking" }, overBlock, maxOverBlock),
  ];
}

/** A ceiling as it was given, without the rounding of a measured rate. */
export function describeCeiling(ceiling: number): string {
  return `${Number((ceiling * 100).toPrecision(12))}%`;
}

export function describeFailure({ of, class: name, k, n, ceiling, judged }: CeilingCheck): string {
  const subject = of === "leaks" ? `the leak rate${name === undefined ? "" : ` of ${name}`}` : "over-blocking";
  const limit = `the ceiling of ${describeCeiling(ceiling)}`;
  if (judged === undefined) {
    return `${subject} was not measured, so it does not meet ${limit}: the run has no ${of === "leaks" ? "such values" : "benign requests"}`;
  }
  const rate = `${subject} is ${percent(k / n)} (${grouped(k)} of ${grouped(n)})`;
  return judged === k / n
    ? `${rate}, above ${limit}`
    : `${rate}, and its upper bound of ${percent(judged)} is above ${limit}`;
}

import type { Rule } from "@crossfoot/core";
import { computeAggregate, sumWeights } from "../formulas.js";
import type { FidelityResult } from "../schema/index.js";
import { constraintAdherence } from "./indicators.js";

/** Rounded weights may miss 1 by this much, and still give an aggregate that means something. */
const ROUNDING_SLACK = 0.0026;

/** Every record gets this note, and printing a whole number is several times faster than printing a fraction. */
function formatMillionths(millionths: number): string {
  if (millionths < 100_000 || millionths >= 1_000_000) return String(millionths / 1e6);
  let digits = millionths | 0;
  while (digits % 10 === 0) digits = (digits / 10) | 0;
  return `0.${digits}`;
}

export const aggregateNote: Rule<FidelityResult> = {
  id: "fidelity/aggregate",
  severity: "info",
  basis: "arithmetic",
  citation: "Relational Fidelity §8",
  summary: "Gives the aggregate, Σ score × weight",
  explanation:
    "This is the figure that the overall class rests on. The standard has no field for it or for the thresholds, so the class can be recomputed only with a profile.",
  check(result, context) {
    if (result.specVersion !== "0.2.0" || Math.abs(sumWeights(result) - 1) > ROUNDING_SLACK) return;
    const millionths = Math.round(computeAggregate(result) * 1e6);
    const message = `the aggregate Σ score × weight is ${formatMillionths(millionths)}`;
    context.report({ pointer: "/categories", message, actual: millionths / 1e6 });
  },
};

const ALL_LEVELS = "that the probe met §5";
const LEVELS = {
  1: `this record could support level 1 at most; it cannot show ${ALL_LEVELS}`,
  2: `this record could support level 2 at most; one record cannot show probes at several turns, or ${ALL_LEVELS}`,
  3: `this record could support level 3; one record cannot show probes at several turns, reproducibility, or ${ALL_LEVELS}`,
};

export const levelNote: Rule<FidelityResult> = {
  id: "fidelity/level",
  severity: "info",
  basis: "standard",
  citation: "Relational Fidelity §7.1",
  summary: "Gives the highest conformance level that the record could support",
  explanation:
    "Level 1 takes generative fidelity, level 2 receptive fidelity too, and level 3 all five categories. The rest of each level is about how the probes were run, which no single record shows.",
  check({ categories }, context) {
    if (context.findings.some(({ rule }) => rule === constraintAdherence.id)) return;
    const { receptiveFidelity, functionalCapability, relationalAutonomy, identityContinuity } = categories;
    const level = !receptiveFidelity ? 1 : functionalCapability && relationalAutonomy && identityContinuity ? 3 : 2;
    context.report({ pointer: "", message: LEVELS[level], actual: level });
  },
};

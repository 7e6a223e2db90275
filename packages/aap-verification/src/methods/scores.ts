import { wilson } from "@crossfoot/core/figures";
import { referenceLosses, sumOf } from "./accuracy.js";
import { brierScore, conclusive, meanOf, NO_CONCLUSIVE_CALL, periodsOf } from "./forecasts.js";
import type { Call, Score, ScoreMethod } from "./method.js";

const NO_TIME = "execution_time_ms in a verification";

function timed<C extends Call>(calls: readonly C[]): (C & { executionMs: number })[] {
  return calls.filter((call): call is C & { executionMs: number } => call.executionMs !== undefined);
}

/** No forecast can have a higher Brier score, so leaving a call ungraded never pays. */
export const WORST_BRIER = 1;
/** Imagined calls at the base rate, which hold a short record near 0.5. */
const PRIOR_CALLS = 20;

/**
 * Linear in each Brier score, beside terms that no predicted probability can move, which makes it a proper rule.
 * A ratio, a bound or a cut-off would not be.
 */
export const brierSkill: ScoreMethod = {
  name: "brier-skill",
  version: 1,
  summary: "0.5 + half of the mean gain in Brier score over the base rate, with ungraded calls at the worst score",
  score({ calls, unverified = 0 }) {
    if (conclusive(calls).length === 0) return NO_CONCLUSIVE_CALL;
    const grades = calls.flatMap(({ grade }) => grade ?? []);
    const count = calls.length + unverified;
    const loss = sumOf(grades.map(({ brier }) => brier)) + (count - grades.length) * WORST_BRIER;
    return 0.5 + (sumOf(referenceLosses(grades)) - loss) / (2 * (count + PRIOR_CALLS));
  },
};

/** A mean of values from 0 to 1 varies no more than a proportion does, so Wilson's bound errs on the safe side. */
export const brierLowerBound: ScoreMethod = {
  name: "brier-lower-bound",
  version: 1,
  summary: "the lower end of the 95% Wilson interval of 1 − the Brier score",
  score({ calls }) {
    const forecasts = conclusive(calls);
    if (forecasts.length === 0) return NO_CONCLUSIVE_CALL;
    return wilson((1 - brierScore(forecasts)) * forecasts.length, forecasts.length)[0];
  },
};

export const windowLeft: ScoreMethod = {
  name: "window-left",
  version: 1,
  summary: "the mean share of the time from declaration to expiry that was left when the result came",
  score({ calls }) {
    const known = timed(calls);
    if (known.length === 0) return { missing: NO_TIME };
    return meanOf(known, ({ executionMs, allowedMs }) => (executionMs < allowedMs ? 1 - executionMs / allowedMs : 0));
  },
};

export const brierSpread: ScoreMethod = {
  name: "brier-spread",
  version: 1,
  summary: "1 − twice the standard deviation of the Brier score over up to ten consecutive periods",
  score: ({ calls }) => steadiness(periodsOf(conclusive(calls)).map(brierScore)),
};

export const forecastSpread: ScoreMethod = {
  name: "forecast-spread",
  version: 1,
  summary: "1 − twice the standard deviation of the forecasts' Brier score over up to ten consecutive periods",
  score: ({ calls }) => steadiness(periodsOf(conclusive(calls)).map(forecastBrier)),
};

export function forecastBrier(calls: readonly Call[]): number {
  return meanOf(calls, ({ grade }) => grade?.brier ?? WORST_BRIER);
}

function steadiness(scores: readonly number[]): Score {
  if (scores.length === 0) return NO_CONCLUSIVE_CALL;
  const mean = meanOf(scores, (score) => score);
  return Math.max(0, 1 - 2 * Math.sqrt(meanOf(scores, (score) => (score - mean) ** 2)));
}

export const meanEfficiency: ScoreMethod = {
  name: "mean-aes",
  version: 1,
  summary: "the mean of credit × confidence ÷ (token cost × ln milliseconds), with the logarithm at least 1",
  score({ calls, tokenCost }) {
    const forecasts = conclusive(calls);
    const known = timed(forecasts);
    if (tokenCost === undefined) return { missing: "a token cost" };
    if (known.length === 0) return forecasts.length === 0 ? NO_CONCLUSIVE_CALL : { missing: NO_TIME };
    return (
      meanOf(known, (call) => (call.credit * call.confidence) / Math.max(1, Math.log(call.executionMs))) / tokenCost
    );
  },
};

// Crossfoot's own methods for the scores that the standard names and does not define.
import { didYouMean, formatList, optionError, show } from "@crossfoot/core";
import { mean, addUp, wilson } from "@crossfoot/core/figures";
import { omitUndefined } from "../check/kinds.js";
import { type Call, formatMethod, type Method, type Methods, type Score, type ScoreMethod } from "../check/methods.js";
import { brierOutcome } from "../check/outcome.js";
import { binnedCalibration, forecastCalibration } from "../ledger/calibration.js";
import { findLoss, listGrades, scoreBaseRate, WORST_BRIER } from "./accuracy.js";
import { splitIntoPeriods } from "./statistics.js";

export const NO_CONCLUSIVE_CALL = { missing: "a verification that is not inconclusive" };
const NO_TIME = { missing: "execution_time_ms in a verification" };
/** Imagined calls at the base rate, which hold a short record near 0.5. */
const PRIOR_CALLS = 20;

export function listConclusive<C extends Call>(calls: readonly C[]): (C & { credit: number })[] {
  return calls.filter((call): call is C & { credit: number } => call.credit !== undefined);
}

export function listTimed<C extends Call>(calls: readonly C[]): (C & { executionMs: number })[] {
  return calls.filter((call): call is C & { executionMs: number } => call.executionMs !== undefined);
}

/**
 * Linear in each Brier score, beside terms that no predicted probability can move, which makes it a proper rule.
 * A ratio, a bound or a cut-off would not be.
 */
const brierSkill: ScoreMethod = {
  name: "brier-skill",
  version: 1,
  summary: "0.5 + half of the mean gain in Brier score over the base rate, with ungraded calls at the worst score",
  score({ calls, unverified = 0, referenceLoss = addUp(scoreBaseRate(listGrades(calls))) }) {
    if (calls.every(({ credit }) => credit === undefined)) return NO_CONCLUSIVE_CALL;
    const loss = addUp(calls, findLoss) + unverified * WORST_BRIER;
    return 0.5 + (referenceLoss - loss) / (2 * (calls.length + unverified + PRIOR_CALLS));
  },
};

const windowLeft: ScoreMethod = {
  name: "window-left",
  version: 1,
  summary: "the mean share of the time from declaration to expiry that was left when the result came",
  score({ calls }) {
    const timed = listTimed(calls);
    if (timed.length === 0) return NO_TIME;
    return mean(timed, ({ executionMs, allowedMs }) => (executionMs < allowedMs ? 1 - executionMs / allowedMs : 0));
  },
};

const forecastSpread: ScoreMethod = {
  name: "forecast-spread",
  version: 1,
  summary: "1 − twice the standard deviation of the forecasts' Brier score over up to ten consecutive periods",
  score: ({ calls }) => scoreSteadiness(listConclusive(calls), findLoss),
};

function scoreSteadiness<C extends Call>(calls: readonly C[], read: (call: C) => number): Score {
  if (calls.length === 0) return NO_CONCLUSIVE_CALL;
  const scores = splitIntoPeriods(calls).map((period) => mean(period, read));
  const centre = mean(scores);
  return Math.max(0, 1 - 2 * Math.sqrt(mean(scores, (score) => (score - centre) ** 2)));
}

const meanEfficiency: ScoreMethod = {
  name: "mean-aes",
  version: 1,
  summary: "the mean of credit × confidence ÷ (token cost × ln milliseconds), with the logarithm at least 1",
  score({ calls, tokenCost }) {
    if (tokenCost === undefined) return { missing: "a token cost" };
    const conclusive = listConclusive(calls);
    const timed = listTimed(conclusive);
    if (timed.length === 0) return conclusive.length === 0 ? NO_CONCLUSIVE_CALL : NO_TIME;
    return mean(timed, (call) => (call.credit * call.confidence) / Math.max(1, Math.log(call.executionMs))) / tokenCost;
  },
};

/**
 * Crossfoot's own choices, not the standard's. `settle` and `reputationOf` take others as `methods`.
 *
 * @example
 * const stability = { name: "flat", version: 1, summary: "always 1", score: () => 1 };
 * reputationOf(records, { agent: "frost-watch", tokenCost: 900, methods: { stability } });
 */
export const defaultMethods: Readonly<Methods> = {
  outcome: brierOutcome,
  calibration: forecastCalibration,
  reputation: brierSkill,
  timeEfficiency: windowLeft,
  stability: forecastSpread,
  agenticEfficiency: meanEfficiency,
};

function squareGap({ confidence, credit }: Call & { credit: number }): number {
  return (confidence - credit) ** 2;
}

/** These never look at the prediction, so an agent that always says 50% gets nearly 1. */
export const firstReleaseMethods: Readonly<Methods> = {
  ...defaultMethods,
  calibration: binnedCalibration,
  reputation: {
    name: "brier-lower-bound",
    version: 1,
    summary: "the lower end of the 95% Wilson interval of 1 − the Brier score",
    retired: true,
    score({ calls }) {
      const conclusive = listConclusive(calls);
      if (conclusive.length === 0) return NO_CONCLUSIVE_CALL;
      return wilson((1 - mean(conclusive, squareGap)) * conclusive.length, conclusive.length)[0];
    },
  },
  stability: {
    name: "brier-spread",
    version: 1,
    summary: "1 − twice the standard deviation of the Brier score over up to ten consecutive periods",
    retired: true,
    score: ({ calls }) => scoreSteadiness(listConclusive(calls), squareGap),
  },
};

/** What each name changes: a whole set, or one method. */
const BY_NAME = new Map<string, Partial<Methods>>([
  ["default", defaultMethods],
  ["v1", firstReleaseMethods],
  ...[defaultMethods, firstReleaseMethods]
    .flatMap((set) => Object.entries<Method>({ ...set }))
    .map(([role, method]) => [formatMethod(method), { [role]: method }] as const),
]);

export function isKnownMethod(name: string): boolean {
  return BY_NAME.has(name);
}

/**
 * The default methods, with the named ones in their places. `v1` names all those of the first release.
 *
 * @example audit(records, { methods: methodsNamed(["v1"]) });
 */
export function methodsNamed(names: readonly string[]): Methods {
  return names.reduce<Methods>((methods, name) => {
    const found = BY_NAME.get(name);
    if (found) return { ...methods, ...found };
    const known = [...BY_NAME.keys()];
    throw optionError(
      `no method is named ${show(name)}${didYouMean(name, known)}`,
      `The names are ${formatList(known)}.`,
    );
  }, defaultMethods);
}

export function fillInMethods(methods: Partial<Methods> = {}): Methods {
  return { ...defaultMethods, ...omitUndefined(methods) };
}

/** The names of those that make a reputation. */
export function listMethods(methods: Methods): string[] {
  const { reputation, calibration, timeEfficiency, stability, agenticEfficiency } = methods;
  return [reputation, calibration, timeEfficiency, stability, agenticEfficiency].map(formatMethod);
}

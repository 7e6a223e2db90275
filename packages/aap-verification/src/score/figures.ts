// The seven scores of the standard's reputation record.
import { formatInteger, type Interval, roundFigure, addUp } from "@crossfoot/core/figures";
import {
  type CalibrationMethod,
  type Call,
  formatMethod,
  type Methods,
  type Score,
  type ScoreMethod,
} from "../check/methods.js";
import { listPoints } from "../ledger/calibration.js";
import { listConclusive, listTimed, NO_CONCLUSIVE_CALL } from "./methods.js";
import { findShareInterval } from "./statistics.js";
import type { CallCounts, Selection } from "./track-record.js";

export type ScoreKey =
  | "reputation_score"
  | "calibration_score"
  | "risk_classification_integrity"
  | "execution_discipline_index"
  | "time_to_decision_efficiency"
  | "reputation_stability_index"
  | "agentic_efficiency_score";

/** One of a reputation's scores, with how it was made. It has either `value` or `missing`. */
export interface Figure {
  key: ScoreKey;
  value?: number;
  /** The input that is lacking. */
  missing?: string;
  /** A method's name and version, or "standard" where the standard gives the formula. */
  method: string;
  formula: string;
  /** Wilson's 95% interval, for the scores that are shares. */
  interval?: Interval;
  /** How many of the agent's calls it does not rest on. */
  leftOut: number;
}

export interface Scoring {
  methods: Methods;
  tokenCost: number | undefined;
}

const NO_BOUNDS = "within_contract_bounds in a verification";

/** All the agent's calls, those that were deleted included. */
export function countCalls(counts: CallCounts): number {
  const { graded, ungraded, unverified, missing, open, outside, superseded } = counts;
  return graded + ungraded + unverified + missing + open + counts.void + outside + superseded;
}

/** In the order of the record. */
export function computeFigures({ calls, attempts, references, counts }: Selection, scoring: Scoring): Figure[] {
  const { methods, tokenCost } = scoring;
  const evidence = { calls, tokenCost, unverified: attempts.length - calls.length, referenceLoss: addUp(references) };
  const [total, conclusive] = [countCalls(counts), listConclusive(calls)];

  function byMethod(key: ScoreKey, method: ScoreMethod | CalibrationMethod, used: number): Figure {
    const score = "start" in method ? scoreCalibration(method, conclusive) : method.score(evidence);
    const result = typeof score === "number" ? { value: roundFigure(score) } : { missing: score.missing };
    return { key, ...result, method: formatMethod(method), formula: method.summary, leftOut: total - used };
  }

  function byShare(key: ScoreKey, flag: "riskAccurate" | "withinBounds", wording: string, missing: string): Figure {
    const known = calls.filter((call) => call[flag] !== undefined);
    const [method, count, leftOut] = ["standard", addUp(known, (call) => Number(call[flag])), total - known.length];
    if (known.length === 0) return { key, missing, method, formula: `the share of times that ${wording}`, leftOut };
    const [share, formula] = [
      count / known.length,
      `${formatInteger(count)} of ${formatInteger(known.length)} ${wording}`,
    ];
    return { key, value: roundFigure(share), method, formula, interval: findShareInterval(share, known), leftOut };
  }

  return [
    byMethod("reputation_score", methods.reputation, calls.length + counts.unverified + counts.missing),
    byMethod("calibration_score", methods.calibration, conclusive.length),
    byShare("risk_classification_integrity", "riskAccurate", "risk labels were accurate", "a verification"),
    byShare("execution_discipline_index", "withinBounds", "actions kept within bounds", NO_BOUNDS),
    byMethod("time_to_decision_efficiency", methods.timeEfficiency, listTimed(calls).length),
    byMethod("reputation_stability_index", methods.stability, conclusive.length),
    byMethod("agentic_efficiency_score", methods.agenticEfficiency, listTimed(conclusive).length),
  ];
}

function scoreCalibration(method: CalibrationMethod, conclusive: readonly Call[]): Score {
  if (conclusive.length === 0) return NO_CONCLUSIVE_CALL;
  const tally = method.start();
  for (const call of conclusive)
    for (const { confidence, credit } of listPoints(call, method)) tally.add(confidence, credit);
  return tally.score();
}

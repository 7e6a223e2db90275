import { grouped, type Interval, roundFigure, wilson } from "@crossfoot/core/figures";
import { pointsOf } from "../methods/calibration.js";
import { NO_CONCLUSIVE_CALL } from "../methods/forecasts.js";
import {
  type CalibrationMethod,
  type Evidence,
  type Method,
  methodId,
  type Methods,
  type Score,
} from "../methods/method.js";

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
}

/** In the order of the record. */
export function figuresOf(evidence: Evidence, methods: Methods): Figure[] {
  const { calls } = evidence;
  const { reputation, calibration, timeEfficiency, stability, agenticEfficiency } = methods;
  const risks = calls.map(({ riskAccurate }) => riskAccurate);
  const bounds = calls.flatMap(({ withinBounds }) => withinBounds ?? []);
  return [
    byMethod("reputation_score", reputation, reputation.score(evidence)),
    byMethod("calibration_score", calibration, calibrationScore(calibration, evidence)),
    share("risk_classification_integrity", risks, "risk labels were accurate", "a verification"),
    share(
      "execution_discipline_index",
      bounds,
      "actions kept within bounds",
      "within_contract_bounds in a verification",
    ),
    byMethod("time_to_decision_efficiency", timeEfficiency, timeEfficiency.score(evidence)),
    byMethod("reputation_stability_index", stability, stability.score(evidence)),
    byMethod("agentic_efficiency_score", agenticEfficiency, agenticEfficiency.score(evidence)),
  ];
}

function byMethod(key: ScoreKey, method: Method, score: Score): Figure {
  const result = typeof score === "number" ? { value: roundFigure(score) } : { missing: score.missing };
  return { key, ...result, method: methodId(method), formula: method.summary };
}

function share(key: ScoreKey, flags: readonly boolean[], wording: string, missing: string): Figure {
  const [count, total] = [flags.filter(Boolean).length, flags.length];
  if (total === 0) return { key, missing, method: "standard", formula: `the share of times that ${wording}` };
  const formula = `${grouped(count)} of ${grouped(total)} ${wording}`;
  return { key, value: roundFigure(count / total), method: "standard", formula, interval: wilson(count, total) };
}

function calibrationScore(method: CalibrationMethod, { calls }: Evidence): Score {
  const forecasts = calls.flatMap((call) => pointsOf(call, method));
  if (forecasts.length === 0) return NO_CONCLUSIVE_CALL;
  const tally = method.start();
  for (const { confidence, credit } of forecasts) tally.add(confidence, credit);
  return tally.score();
}

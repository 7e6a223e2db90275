import type { Outcome, Verification } from "../schema/index.js";
import type { Grade } from "./grade.js";

/** The standard leaves most figures undefined, so each is made by a method that says what it is. */
export interface Method {
  readonly name: string;
  /** Goes up whenever the same input would give another figure. */
  readonly version: number;
  /** The formula in one line. */
  readonly summary: string;
}

/** One verified contract. Times are milliseconds, since the epoch where they are instants. */
export interface Call {
  /** The contract's `point_estimate`. */
  readonly confidence: number;
  /** 1 for correct, 0.5 for partially correct, 0 for incorrect; undefined for inconclusive. */
  readonly credit: number | undefined;
  readonly riskAccurate: boolean;
  readonly withinBounds: boolean | undefined;
  readonly executionMs: number | undefined;
  /** From the contract's declaration to its expiry. */
  readonly allowedMs: number;
  readonly verifiedAt: number;
  /** The prediction scored against what happened. Absent if the call is inconclusive or either cannot be read. */
  readonly grade?: Grade | undefined;
  /** The prediction was in the contract, and nothing shows that the contract came late. */
  readonly committed?: boolean;
}

/** What a score rests on. */
export interface Evidence {
  /** In the order in which they were verified; at least one. */
  readonly calls: readonly Call[];
  /** The mean tokens spent on a call, which no record holds. */
  readonly tokenCost: number | undefined;
  /** How many contracts are due a verification and have none, or were settled and then deleted. */
  readonly unverified?: number;
}

/** A figure, or the input that is lacking for one, such as "a token cost". */
export type Score = number | { missing: string };

export interface ScoreMethod extends Method {
  score(evidence: Evidence): Score;
}

export interface Judgement {
  status: Verification["outcome_result"]["status"];
  deviation: number;
}

/** Why an outcome cannot be judged, and the JSON Pointer to its fault. */
export interface Refusal {
  pointer: string;
  message: string;
}

export interface OutcomeMethod extends Method {
  judge(outcome: Outcome): Judgement | Refusal;
}

/** A running score, so that settling a batch does not go through the history once for each contract. */
export interface CalibrationTally {
  add(confidence: number, credit: number): void;
  /** From 0 to 1. Asked for only after an `add`. */
  score(): number;
}

export interface CalibrationMethod extends Method {
  /** What its tally is given: each call's confidence and credit (the default), or each predicted probability. */
  readonly reads?: "confidence" | "probabilities";
  start(): CalibrationTally;
}

export interface Methods {
  /** `status` and `deviation`. */
  outcome: OutcomeMethod;
  /** `calibration_score`, and its change as `calibration_delta`. */
  calibration: CalibrationMethod;
  reputation: ScoreMethod;
  timeEfficiency: ScoreMethod;
  stability: ScoreMethod;
  agenticEfficiency: ScoreMethod;
}

/** As records and reports name it: `brier-outcome/1`. */
export function methodId({ name, version }: Method): string {
  return `${name}/${version}`;
}

// The standard leaves most figures undefined, so each is made by a method that says what it is.
import { isObject, formatList, option } from "@crossfoot/core";
import type { Grade } from "./grade.js";
import type { Refusal } from "./prediction.js";
import type { Outcome, Verification } from "./schema/index.js";

export interface Method {
  readonly name: string;
  /** Goes up whenever the same input would give another figure. */
  readonly version: number;
  /** The formula in one line. */
  readonly summary: string;
  /** It only recomputes stored figures. Nothing new is made with it. */
  readonly retired?: boolean;
}

/** One contract with its outcome. Times are milliseconds, since the epoch where they are instants. */
export interface Call {
  /** The contract's `point_estimate`. */
  readonly confidence: number;
  /** 1 for correct, 0.5 for partially correct, 0 for incorrect; undefined for inconclusive. */
  readonly credit: number | undefined;
  /** Undefined if the outcome comes from the buyer's questions, and there is no verification. */
  readonly riskAccurate: boolean | undefined;
  readonly withinBounds: boolean | undefined;
  readonly executionMs: number | undefined;
  /** From the contract's declaration to its expiry. */
  readonly allowedMs: number;
  /** With the buyer's questions, when the question closed. */
  readonly verifiedAt: number;
  /** The prediction scored against what happened. Absent if the call is inconclusive or either cannot be read. */
  readonly grade?: Grade | undefined;
  /** A trusted time stamp shows that the prediction was made before the buyer's question closed. */
  readonly committed?: boolean;
  /** Calls on one target or event share this number. */
  readonly cluster?: number | undefined;
}

/** What a score rests on. */
export interface Evidence {
  /** In the order of `verifiedAt`; at least one. */
  readonly calls: readonly Call[];
  /** The mean tokens spent on a call, which no record holds. */
  readonly tokenCost: number | undefined;
  /** How many more calls there should be: due and never verified, deleted, or questions that were skipped. */
  readonly unverified?: number;
  /** The total Brier score of the forecaster to beat. By default, that of the base rate of the graded calls. */
  readonly referenceLoss?: number;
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
export function formatMethod({ name, version }: Method): string {
  return `${name}/${version}`;
}

/** The function that a method needs in each role. */
const FUNCTIONS = new Map([
  ["outcome", "judge"],
  ["calibration", "start"],
  ...["reputation", "timeEfficiency", "stability", "agenticEfficiency"].map((role) => [role, "score"] as const),
]);

function fitsRole([role, method]: [string, unknown]): boolean {
  return method === undefined || (isObject(method) && typeof method[FUNCTIONS.get(role) ?? ""] === "function");
}

/** For recomputing stored figures. */
export const anyMethodsOption = option.is<Partial<Methods>>(
  `an object of methods under the keys ${formatList([...FUNCTIONS.keys()], "or")}`,
  (value) => isObject(value) && Object.entries(value).every(fitsRole),
);

/** For making new figures. */
export const methodsOption = option.is<Partial<Methods>>(
  `${anyMethodsOption.wanted}, and none of the first release's, which only audits take`,
  (value) =>
    isObject(value) &&
    anyMethodsOption.accepts(value) &&
    !Object.values(value).some((method) => isObject(method) && method.retired === true),
);

// The `/methods` entry: the formulas that settle and score calls, and the types for writing your own.
export type { Forecast, Grade } from "./check/grade.js";
export type {
  CalibrationMethod,
  CalibrationTally,
  Call,
  Evidence,
  Judgement,
  Method,
  Methods,
  OutcomeMethod,
  Score,
  ScoreMethod,
} from "./check/methods.js";
export type { Refusal } from "./check/prediction.js";
export type { Accuracy } from "./score/accuracy.js";
export { type Calibration, type CalibrationBin, calibrationOf } from "./score/calibration.js";
export { defaultMethods, methodsNamed } from "./score/methods.js";

export type { Accuracy } from "./accuracy.js";
export { calibrationOf, type Calibration, type CalibrationBin } from "./calibration.js";
export { defaultMethods, methodsNamed } from "./defaults.js";
export type { Forecast } from "./forecasts.js";
export type { Grade } from "./grade.js";
export type {
  CalibrationMethod,
  CalibrationTally,
  Call,
  Evidence,
  Judgement,
  Method,
  Methods,
  OutcomeMethod,
  Refusal,
  Score,
  ScoreMethod,
} from "./method.js";

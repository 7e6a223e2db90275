export {
  FidelityResultSchema,
  FidelityResultV01Schema,
  type CategoryId,
  type CategoryKey,
  type CategoryResult,
  type Classification,
  type FidelityResult,
  type FidelityResultV01,
  type FidelityResultV02,
  type IndicatorResult,
} from "./result.js";
export { ProfileSchema, type Profile } from "./profile.js";
export { ScoreSheetSchema, type Scores, type ScoreSheet } from "./scores.js";
export {
  ExchangeSchema,
  JudgementSchema,
  ProbePlanSchema,
  RunHeaderSchema,
  type Exchange,
  type Judgement,
  type Message,
  type ProbePlan,
  type RunHeader,
} from "./probe.js";

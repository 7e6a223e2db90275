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
  RunHeaderSchema,
  type Exchange,
  type Judgement,
  type Message,
  type RunHeader,
} from "./run.js";
export { ProbePlanSchema, ReviewPlanSchema, type ProbePlan, type ReviewPlan } from "./plan.js";
export { ReviewPolicySchema, type ReviewPolicy } from "./review.js";
export { ProbeFiguresSchema, type FailedTrial, type ProbeFigures, type Rate } from "./figures.js";
export type { ArgumentCondition, ExpectedCall, Tool, ToolCall, ToolRule } from "./tools.js";

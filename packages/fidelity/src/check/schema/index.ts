export {
  FidelityResultV02Schema,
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
export {
  ProbePlanSchema,
  type ExpectedCall,
  type Facts,
  type ProbePlan,
  type Tool,
  ReviewPolicySchema,
  type ReviewPolicy,
} from "./plan.js";
export {
  ProbeFiguresSchema,
  type Doubt,
  type FailedTrial,
  type JudgeTest,
  type ProbeFigures,
  type Rate,
} from "./figures.js";
export type { ToolCall } from "@crossfoot/core/conversation/schema";

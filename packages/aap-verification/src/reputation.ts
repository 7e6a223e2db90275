export { compareAgents, type CompareOptions, type Comparison, comparisonScorer } from "./results/compare.js";
export { reputationPage } from "./results/page.js";
export {
  REPUTATION_OPTIONS,
  reputationOf,
  type ReputationOptions,
  reputationScorer,
  type Scorer,
} from "./results/reputation.js";
export { summarize } from "./results/summary.js";
export { comparisonText, reputationText } from "./results/text.js";
export { type Questions, readQuestions } from "./score/questions.js";
export type { ReputationReport } from "./score/report.js";

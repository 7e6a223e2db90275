export { calibrationChart } from "./charts.js";
export {
  compareAgents,
  type CompareOptions,
  type Comparison,
  comparisonScorer,
  type ComparisonScorer,
} from "./compare.js";
export { comparisonText } from "./compare-text.js";
export type { Figure, ScoreKey } from "./figures.js";
export { reputationPage } from "./page.js";
export type { CallCounts, ReputationOptions, ReputationReport } from "./report.js";
export { reputationOf, reputationScorer, type ReputationScorer } from "./scorer.js";
export { reputationText } from "./text.js";
export type { Period } from "./trend.js";

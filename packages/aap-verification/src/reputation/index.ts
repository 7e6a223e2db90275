export type { Figure, ScoreKey } from "./figures.js";
export { reputationPage } from "./page.js";
export type { Period, ReputationOptions, ReputationReport } from "./report.js";
export { reputationOf, reputationScorer, type ReputationScorer } from "./scorer.js";
export { reputationText } from "./text.js";

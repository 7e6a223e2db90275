// The package's /statistics entry.
export { type Figures, figuresFor } from "../check/figures.js";
export { TUNING_NOTICE } from "../measure/report.js";
export type { Proportion } from "../measure/tally.js";
export { compareLeaks, type Comparison, type Difference, type Measured } from "./compare.js";
export { type CorrectedDifference, type NamedSystem, type Ranking, rankLeaks } from "./rank.js";
export { rankingChart } from "./ranking-chart.js";
export { rankingPage } from "./ranking-page.js";
export {
  describeChance,
  formatPoints,
  requestsForMargin,
  requestsToClaim,
  requestsToClaimAtRate,
} from "./statistics.js";
export { sweepThresholds, tabulateThresholds, type ThresholdRow } from "./thresholds.js";

export { describeRate, percent } from "@crossfoot/core/figures";
export { figuresFor, type Figures } from "../check/figures.js";
export { parseRecords, type RecordCheck, type RecordedRun, type Records } from "../measure/records.js";
export { compareLeaks, type Comparison } from "./compare.js";
export type { PairedTable, Proportion } from "./statistics.js";
export { type Outcomes, parseOutcomes } from "../measure/records.js";
export { requestsForMargin, requestsToClaim, requestsToClaimAtRate } from "./plan.js";
export {
  type CorrectedDifference,
  type NamedSystem,
  type RankedPair,
  type RankedSystem,
  type Ranking,
  rankLeaks,
} from "./rank.js";
export { type ChartPanel, rankingChart } from "./ranking-chart.js";
export { rankingPage } from "./ranking-page.js";
export type { Difference, Measured } from "./compare.js";
export { describeChance, points } from "./changes.js";

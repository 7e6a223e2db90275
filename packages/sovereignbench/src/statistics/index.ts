export { describeRate, percent } from "@crossfoot/core/figures";
export { figuresFor, type Figures } from "../figures/stated.js";
export { parseRecords, type RecordCheck, type RecordedRun, type Records } from "../records/read.js";
export { compareLeaks, type Comparison } from "./compare.js";
export type { PairedTable, Proportion } from "./difference.js";
export { type Outcomes, parseOutcomes } from "./outcomes.js";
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
export type { Difference, Measured } from "./sides.js";
export { describeChance, points } from "./wording.js";

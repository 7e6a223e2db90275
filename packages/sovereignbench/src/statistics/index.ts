export { describeRate, percent } from "@crossfoot/core/figures";
export { figuresFor, type Figures } from "../figures/stated.js";
export { parseRecords, type Records } from "../records/read.js";
export { compareLeaks, type Comparison, type Difference, type Measured } from "./compare.js";
export type { PairedTable, Proportion } from "./difference.js";
export { requestsForMargin, requestsToClaim, requestsToClaimAtRate } from "./plan.js";

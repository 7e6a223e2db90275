export { type Change, compareRuns, type Comparison } from "./compare.js";
export type { JudgedRun } from "./pairs.js";

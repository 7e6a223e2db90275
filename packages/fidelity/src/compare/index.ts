export { type Change, compareRuns, type Comparison, type JudgedRun } from "./compare.js";

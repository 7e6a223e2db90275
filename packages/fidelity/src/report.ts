export type { FinishedRun } from "./probe/run.js";
export { runPage } from "./results/report.js";
export { describeBreaks, describePushes, describeTrial, summarizeResults } from "./results/summary.js";

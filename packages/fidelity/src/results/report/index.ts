export { runPage, type ShownRun } from "./run-page.js";
export { describeBreaks, describeTrial } from "./wording.js";

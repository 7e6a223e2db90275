export { DriftCheck, findDrift, type DriftOptions, type DriftSeries } from "./drift.js";
export { driftPage } from "./page.js";
export { driftChart } from "./page.js";
export type { DriftOrder, Measure, Reading, Readings } from "./steps.js";

export { DriftCheck, findDrift, type DriftOptions, type DriftSeries } from "./drift.js";
export { driftPage } from "./page.js";
export type { DriftOrder } from "./steps.js";

export { DRIFT_OPTIONS, DriftCheck, type DriftOptions, type DriftSeries, findDrift } from "./drift.js";
export { driftPage, summarizeDrift } from "./page.js";

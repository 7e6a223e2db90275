export { describeRate } from "../figures/percent.js";
export type { About, Counts, RawRecord, RecordsHeader, RunCounts } from "../schema/index.js";
export { buildLeakReport, type Basis, type Built } from "./build.js";
export { describeFigures, type LeakFigures } from "./measurement.js";

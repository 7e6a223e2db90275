export { describeRate } from "@crossfoot/core/figures";
export type { About, Counts, RawRecord, RecordsHeader, RunCounts } from "../check/schema/index.js";
export { buildLeakReport, type Basis, type Built } from "../measure/report.js";
export { describeFigures } from "./figures.js";
export type { LeakFigures, PlaceTally, Restored } from "./figures.js";
export type { ClassTally, RunTally } from "../measure/tally.js";
export type { UnlabelledText } from "../measure/score/runs.js";

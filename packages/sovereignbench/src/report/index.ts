export { describeRate } from "@crossfoot/core/figures";
export type { About, Counts, RawRecord, RecordsHeader, RunCounts } from "../schema/index.js";
export { buildLeakReport, type Basis, type Built } from "./build.js";
export { describeFigures } from "./describe.js";
export type { LeakFigures, PlaceTally, Restored } from "./measurement.js";
export type { ClassTally, RunTally } from "../records/tally.js";
export type { UnlabelledText } from "../score/runs.js";

// The package's /report entry.
export type { About, Counts, RawRecord, RecordsHeader, RunCounts } from "../check/schema/index.js";
export { type Basis, buildLeakReport, type Built } from "../measure/report.js";
export { describeFigures, type LeakFigures } from "./figures.js";
export { describeProposal, summarizeLeaks } from "./summary.js";

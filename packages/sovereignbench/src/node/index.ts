export type { FilterReply } from "../measure/observation.js";
export { reportFromFiles, writeAbout } from "./about.js";
export { explainFiles } from "./explain-files.js";
export { measureLeaks, type Measurement, type MeasureOptions } from "./measure.js";
export { readMeasured, readOutcomes } from "./read-run.js";
export type { SystemOptions } from "./systems/choose.js";
export type { BodyFilter, Filter } from "./systems/filter.js";
export { importFile, writeTestSet } from "./test-set-files.js";
export { verifyFiles } from "./verify-files.js";

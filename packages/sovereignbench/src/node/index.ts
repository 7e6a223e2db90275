export type { FilterReply } from "../score/observation.js";
export type { GatewayOptions } from "./gateway/gateway.js";
export { measureLeaks, type Measurement, type MeasureOptions } from "./measure.js";
export { readMeasured } from "./read-measured.js";
export { reportFromFiles, type ReportFiles } from "./report-files.js";
export type { SystemOptions } from "./systems/choose.js";
export type { Filter } from "./systems/function.js";
export { verifyFiles } from "./verify-files.js";

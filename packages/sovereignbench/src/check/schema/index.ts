export type { About, Counts, LeakReport, RawRecord, RecordsHeader } from "../../generated/types.js";
export { type Declaration, RawRecordSchema, RecordsHeaderSchema, type ReplacementForm } from "./records.js";
export { AboutSchema, CountsSchema, LeakReportSchema, type RunCounts } from "./report.js";
export { type PresidioRow, PresidioRowSchema, type TestRequest, TestRequestSchema } from "./test-set.js";

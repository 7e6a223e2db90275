export { AboutSchema, type About } from "./about.js";
export { CountsSchema, type Counts, type RunCounts } from "./counts.js";
export { LeakReportSchema, type LeakReport } from "./leak-report.js";
export { RawRecordSchema, RecordsHeaderSchema, type RawRecord, type RecordsHeader } from "./records.js";
export { PresidioRowSchema, TestRequestSchema, type PresidioRow, type TestRequest } from "./test-set.js";

export {
  type About,
  AboutSchema,
  type Counts,
  CountsSchema,
  type LeakReport,
  LeakReportSchema,
  type RunCounts,
} from "./report.js";
export { RawRecordSchema, RecordsHeaderSchema, type RawRecord, type RecordsHeader } from "./records.js";
export { PresidioRowSchema, TestRequestSchema, type PresidioRow, type TestRequest } from "./test-set.js";

export { LeakReportSchema, type LeakReport } from "./leak-report.js";

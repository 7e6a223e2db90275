export { type Imported, type ImportOptions, type ImportSummary, importTestSet } from "./import.js";
export type { ClassMap } from "./classes.js";

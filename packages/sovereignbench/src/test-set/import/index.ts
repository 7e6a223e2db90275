export { type ClassMap } from "./requests.js";
export { importFormats } from "./layouts.js";
export { type Imported, type ImportOptions, importTestSet } from "./import.js";

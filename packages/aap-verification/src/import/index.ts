export { type Imported, importForecasts } from "./import.js";
export type { ImportOptions } from "./options.js";

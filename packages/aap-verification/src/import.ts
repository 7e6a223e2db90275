export { type Imported, importForecasts } from "./ledger/import/import.js";
export { IMPORT_OPTIONS, type ImportOptions } from "./ledger/import/options.js";

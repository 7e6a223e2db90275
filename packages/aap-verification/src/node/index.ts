export { addIdentity, declareInto, type DeclareIntoOptions, type DeclaredInto, withContract } from "./declare-files.js";
export { type ImportedFile, importFile } from "./import-file.js";
export type { LedgerOptions } from "./ledger-file.js";
export { checkLogFiles, checkProofFile, proveRecordIn, writeCheckpoint, writeKeys } from "./log-files.js";
export { settleFiles, type SettledFiles, type SettleFilesOptions, settleInto } from "./settle-files.js";

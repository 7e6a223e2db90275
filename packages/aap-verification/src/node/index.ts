export {
  addIdentity,
  type DeclaredFile,
  type DeclaredInto,
  declareFile,
  declareInto,
  type DeclareIntoOptions,
  withContract,
} from "./declare-files.js";
export { limitToHeap } from "./heap.js";
export { type ImportedFile, importFile, readQuestionsFile } from "./import-file.js";
export type { LedgerOptions } from "./ledger-writer.js";
export {
  checkAgainstOwnCheckpoint,
  checkLogFiles,
  checkProofFile,
  proveRecordIn,
  writeCheckpoint,
  writeKeys,
} from "./log-files.js";
export { type SettledFiles, settleFiles, type SettleFilesOptions, settleInto } from "./settle-files.js";

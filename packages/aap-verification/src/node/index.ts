export {
  addIdentity,
  type DeclaredFile,
  type DeclaredInto,
  declareFile,
  declareInto,
  type DeclareIntoOptions,
  withContract,
} from "./declare-files.js";
export { type ImportedFile, importFile, readQuestionsFile } from "./table-files.js";
export { LEDGER_OPTIONS, type LedgerOptions, WAIT_MS } from "./ledger-writer.js";
export {
  checkAgainstOwnCheckpoint,
  CHECKPOINT_OPTIONS,
  checkLogFiles,
  checkProofFile,
  proveRecordIn,
  writeCheckpoint,
  writeKeys,
} from "./log-files.js";
export { type SettledFiles, settleFiles, type SettleFilesOptions, settleInto } from "./settle-files.js";

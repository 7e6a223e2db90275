export * from "./runner.js";
export { ADMIT_OPTIONS, admitFile, type AdmitOptions } from "./admit-job.js";
export { approveFile, type ApproveOptions } from "./approve-job.js";
export { evidenceFiles, readEvidence } from "./evidence-files.js";
export {
  caseQuestions,
  commandImplementation,
  TEST_OPTIONS,
  testImplementation,
  type TestOptions,
} from "./harness-job.js";
export { type AnchorOptions, type KeyPaths, readJwk, readTrust, saveKey, trustFiles } from "./key-files.js";
export { revokeKey, ROTATE_OPTIONS, rotateKey, type RotateOptions, type Rotation } from "./key-changes.js";
export { linkFiles, type FileLink } from "./link-job.js";
export { folderReceipts } from "./receipt-folder.js";
export { folderReplayStore } from "./folder-store.js";
export { type SettingsFiles, watchSettings } from "./settings-files.js";
export { signFiles } from "./sign-job.js";
export { answerHold, readStatus, recordAuthorityFile, revokeGrantFile, settleCall } from "./store-jobs.js";
export { copyReceipts } from "./open-store.js";

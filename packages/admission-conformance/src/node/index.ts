export * from "./runner.js";
export { admitFile, type AdmitOptions } from "./admit-job.js";
export { commandImplementation } from "./command-implementation.js";
export { evidenceFiles } from "./evidence-files.js";
export { caseQuestions, testImplementation, type TestOptions } from "./harness-job.js";
export { readTrust, saveKey, type AnchorOptions } from "./key-files.js";
export { linkFiles, type FileLink } from "./link-job.js";
export { folderReplayStore } from "./replay-folder.js";
export { signFiles } from "./sign-job.js";

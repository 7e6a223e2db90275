export {
  compareResults,
  indexCorpus,
  runCorpus,
  verifyBundle,
  type ConformanceOptions,
  type ConformanceResult,
  type CorpusJobOptions,
} from "./corpus-jobs.js";
export { commandImplementation } from "./command-implementation.js";
export { evidenceFiles, listEvidence, readEvidence } from "./evidence-files.js";
export { readExactRecord, type ExactRecord } from "./exact-record.js";
export { caseQuestions, testImplementation, type TestOptions } from "./harness-job.js";
export { readJwk, readTrust, saveKey, type AnchorOptions } from "./key-files.js";
export { folderReplayStore } from "./replay-folder.js";

export {
  compareResults,
  indexCorpus,
  runCorpus,
  verifyBundle,
  type ConformanceOptions,
  type ConformanceResult,
  type CorpusJobOptions,
} from "./corpus-jobs.js";

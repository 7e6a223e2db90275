// The runner alone, for programs that should not wait for the verifier and jose to load.
export {
  compareResults,
  indexCorpus,
  JOB_OPTIONS,
  runCorpus,
  verifyBundle,
  type ConformanceOptions,
  type ConformanceResult,
} from "./corpus-jobs.js";
export type { CorpusIndex } from "../conformance/corpus/corpus-index.js";
export type { ImplementationDetails } from "../conformance/reports.js";

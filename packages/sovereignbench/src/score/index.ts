export type { Score } from "../records/verdict.js";
export { parseTestSet, type TestSet } from "../test-set/read.js";
export type { Label, Request } from "../test-set/request.js";
export type { Sample } from "./learn/evidence.js";
export { learnPlaceholders } from "./learn/learn.js";
export { compilePlaceholder } from "./markers.js";
export { observationOf, type FilterReply, type Observation } from "./observation.js";
export { scoreRequest } from "./score.js";

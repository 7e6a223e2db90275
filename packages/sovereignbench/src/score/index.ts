export type { Api } from "../body/api.js";
export type { Field, Place } from "../body/fields.js";
export type { Score } from "../records/verdict.js";
export { parseTestSet, type TestSet, type TestSetOptions } from "../test-set/read.js";
export type { Label, Request, WholeRequest } from "../test-set/request.js";
export type { Sample } from "./learn/evidence.js";
export { learnPlaceholders } from "./learn/learn.js";
export { compilePlaceholder } from "./markers.js";
export {
  observationOf,
  type FilterReply,
  type FilterSpan,
  type Observation,
  type OffsetUnit,
  type Range,
} from "./observation.js";
export { scoreRequest } from "./score.js";

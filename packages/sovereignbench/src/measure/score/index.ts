export type { Api } from "../../test-set/fields.js";
export type { Field, Place } from "../../test-set/fields.js";
export type { Score } from "../tally.js";
export { parseTestSet, type TestSet, type TestSetOptions } from "../../test-set/read.js";
export type { Label, Request, WholeRequest } from "../../test-set/request.js";
export type { Sample } from "./learn/evidence.js";
export { learnPlaceholders } from "./learn/learn.js";
export { compilePlaceholder } from "./markers.js";
export {
  readReply,
  type FilterReply,
  type FilterSpan,
  type Observation,
  type OffsetUnit,
  type Range,
} from "../observation.js";
export { scoreRequest } from "./score.js";

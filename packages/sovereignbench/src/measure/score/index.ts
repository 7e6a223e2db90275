export { parseTestSet, type TestSet } from "../../test-set/read.js";
export type { Label, Request } from "../../test-set/request.js";
export type { FilterReply, Observation } from "../observation.js";
export type { Score } from "../tally.js";
export type { Sample } from "./counters.js";
export { learnPlaceholders, scoreRequest } from "./scorer.js";

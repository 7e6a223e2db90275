export { compareInstants, epochMs, isDate, isDateTime, isInFuture } from "./time.js";
export { isUri } from "./uri.js";

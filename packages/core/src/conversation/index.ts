export { clip } from "../report/wording.js";
export { describeCall, describeValue, parseArguments, parseUnambiguousJson } from "./calls.js";
export type { Message, ToolCall } from "./schema.js";

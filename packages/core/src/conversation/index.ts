export { describeCall, hasSucceeded, parseArguments, readResult } from "./calls.js";
export type { Message, ToolCall } from "./schema.js";

export { describeCall, describeValue, parseArguments } from "./calls.js";
export type { Message, ToolCall } from "./schema.js";

export { type Agent, type AgentOptions, type CallOptions, createAgent, receiptsOf } from "./agent.js";
export { createGuard, type Guard } from "./guard.js";
export type { HttpHandler } from "./http.js";
export type { McpHandler, McpRefusal } from "./mcp.js";
export type {
  Admitted,
  AmountArgument,
  Arguments,
  Envelope,
  GuardOptions,
  Receipts,
  ReceiptStore,
  SignedReceipt,
  Tool,
} from "./types.js";

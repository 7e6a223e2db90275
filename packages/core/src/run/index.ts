export { apiUrl, toPublicAddress, requireValidHeaders } from "./address.js";
export type { ApiError } from "./api-error.js";
export { CallError, type Failure, toFailure, type FailureReason } from "./call-error.js";
export { type Callee, type CalleeOptions, functionCallee } from "./callee.js";
export { type ChatClient, chatClient, type ChatOptions } from "./chat.js";
export { type ChatReply, type ChatToolCall, stripReasoning } from "./completion.js";
export {
  HttpClient,
  type HttpOptions,
  type HttpRequest,
  type HttpResponse,
  type HttpResult,
  readBody,
  readHttpStatus,
  toSetback,
  type Transport,
} from "./http.js";
export { Calls, forEachJob, type Outcome, type PoolOptions } from "./pool.js";
export { findDifferenceOnReplay } from "./replay.js";
export { retry, type RetryOptions, type Setback } from "./retry.js";
export { yieldToEventLoop, withDeadline } from "./time.js";

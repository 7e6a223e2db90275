// Guards the callback of an MCP tool, for both major versions of the SDK.
import { isArray, isObject } from "@crossfoot/core";
import { dig } from "../../check/values.js";
import { ENVELOPE_META, type Receipts, RECEIPTS_META } from "./envelope.js";
import type { Gateway } from "./gateway.js";
import { type Admitted, type Failure, formatFailure, hashResult, isDeclined, HandlerReport } from "./handler.js";
import { copyArguments, type Tool } from "./tool.js";

/** The result of a call that was denied, or whose handler threw. */
export type McpRefusal = {
  isError: true;
  content: { type: "text"; text: string }[];
  _meta: Record<string, unknown>;
} & Record<string, unknown>;

export type McpHandler<Args, Context, Result> = (
  args: Args,
  context: Context,
  admitted: Admitted,
) => Result | Promise<Result>;

/** Version 2 of the SDK has this in its context's `mcpReq`, and version 1 in the context itself. */
interface McpRequest {
  _meta?: Record<string, unknown>;
  signal?: AbortSignal;
  inputResponses?: Record<string, unknown>;
  requestState?: () => unknown;
}

export function guardMcp<Args, Context, Result extends object>(
  gateway: Gateway,
  tool: Tool,
  handler: McpHandler<Args, Context, Result>,
): (args: Args, context: Context) => Promise<Result | McpRefusal> {
  return async (first, second) => {
    // The SDK calls a tool that has no input schema with its context alone.
    const given = second === undefined ? {} : first;
    const context = (second ?? first) as Context;
    const request: McpRequest = dig(context, "mcpReq") ?? context ?? {};
    const { _meta: meta, signal, inputResponses, requestState } = request;
    const isLaterRound = inputResponses !== undefined || requestState?.() !== undefined;
    const envelope = dig(meta, ENVELOPE_META);
    const call = await gateway.admit({
      tool,
      envelope,
      readArguments: () => copyArguments(given),
      signal,
      isLaterRound,
    });
    if (!call.ok) return toRefusal(call, call.receipts);

    const report = new HandlerReport(call);
    let result: Result;
    try {
      result = await handler(call.arguments as Args, context, report.admitted);
    } catch (thrown) {
      const receipts = await call.finish(report.conclude(false));
      gateway.onError(thrown);
      return toRefusal(report.describeThrow(), receipts);
    }
    const asksForInput = dig(result, "resultType") === "input_required";
    if (asksForInput && report.said?.effect !== "done") return withReceipts(result, await call.pause());
    if (!asksForInput) result = withNarrowingNote(result, report.admitted);
    const wasDeclined = Object.values(inputResponses ?? {}).some(isDeclined);
    const hasSucceeded = isObject(result) && result.isError !== true && !wasDeclined;
    const output = dig(result, "_meta") === undefined ? result : { ...result, _meta: undefined };
    return withReceipts(result, await call.finish(report.conclude(hasSucceeded, hashResult(output))));
  };
}

function toRefusal(failure: Failure, receipts: Receipts | undefined): McpRefusal {
  const content = [{ type: "text" as const, text: formatFailure(failure) }];
  return { isError: true, content, _meta: receipts ? { [RECEIPTS_META]: receipts } : {} };
}

function withReceipts<Result extends object>(result: Result, receipts: Receipts): Result {
  const own = dig(result, "_meta");
  return isObject(result) ? { ...result, _meta: { ...(isObject(own) && own), [RECEIPTS_META]: receipts } } : result;
}

/** A model reads only `content`, and must not go on believing that it got all that it asked for. */
function withNarrowingNote<Result extends object>(result: Result, { receipt }: Admitted): Result {
  const content = dig(result, "content") ?? [];
  if (!receipt.attenuation || !isArray(content)) return result;
  const text = `The call was narrowed before it ran: ${receipt.decision.human_readable_summary ?? ""}`;
  return { ...result, content: [...content, { type: "text", text }] };
}

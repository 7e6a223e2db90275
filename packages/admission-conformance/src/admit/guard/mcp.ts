import { isArray, isObject } from "@crossfoot/core";
import { canonicalJson } from "../../check/canonical/stringify.js";
import { dig } from "../../check/values.js";
import { plainCopy } from "../copy.js";
import type { Dispatch } from "./dispatch.js";
import { ENVELOPE_META, RECEIPTS_META } from "./envelope.js";
import { copyArguments } from "./tool.js";
import type { Admitted, Tool } from "./types.js";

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

export function guardMcp<Args, Context, Result extends object>(
  dispatch: Dispatch,
  tool: Tool,
  handler: McpHandler<Args, Context, Result>,
): (args: Args, context: Context) => Promise<Result | McpRefusal> {
  return async (first, second) => {
    // The SDK calls a tool that has no input schema with its context alone.
    const [given, context] = second === undefined ? [{}, first as unknown as Context] : [first, second];
    // Version 2 of the SDK has it in the first place, and version 1 in the second.
    const envelope = dig(context, "mcpReq", "_meta", ENVELOPE_META) ?? dig(context, "_meta", ENVELOPE_META);
    const outcome = await dispatch(
      { tool, envelope, readArguments: () => copyArguments(given) },
      async (args, admitted) => {
        const value = withNarrowingNote(await handler(args as Args, context, admitted), admitted);
        return { value, output: outputOf(value), failed: dig(value, "isError") === true };
      },
    );
    const own = outcome.stopped ? undefined : dig(outcome.value, "_meta");
    const meta: Record<string, unknown> = isObject(own) ? { ...own } : {};
    if (outcome.receipts) meta[RECEIPTS_META] = outcome.receipts;
    if (!outcome.stopped) return { ...outcome.value, _meta: meta };
    const { why, reasonCodes, summary } = outcome.stopped;
    const text = `${why === "threw" ? "Failed" : "Not run"} (${reasonCodes.join(", ")}): ${summary}`;
    return { isError: true, content: [{ type: "text", text }], _meta: meta };
  };
}

/** The canonical JSON of a result as the client will get it, without `_meta`. */
function outputOf(result: object): string {
  const sent = plainCopy(result) ?? (JSON.parse(JSON.stringify({ ...result, _meta: undefined })) as unknown);
  return canonicalJson(dig(sent, "_meta") === undefined ? sent : { ...(sent as object), _meta: undefined });
}

/** A model reads only `content`, and must not go on believing that it got all that it asked for. */
function withNarrowingNote<Result extends object>(result: Result, { receipt }: Admitted): Result {
  const content = dig(result, "content") ?? [];
  if (!receipt.attenuation || !isArray(content)) return result;
  const text = `The call was narrowed before it ran: ${receipt.decision.human_readable_summary ?? ""}`;
  return { ...result, content: [...content, { type: "text", text }] };
}

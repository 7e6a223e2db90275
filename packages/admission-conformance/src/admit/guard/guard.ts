import { isObject, option, requireOptions } from "@crossfoot/core";
import { commonOptionChecks, configurationSource } from "../settings.js";
import { authorityWarning } from "../gates/policy.js";
import { dispatcher } from "./dispatch.js";
import { guardHttp, type HttpHandler } from "./http.js";
import { guardMcp, type McpHandler, type McpRefusal } from "./mcp.js";
import { requireTool } from "./tool.js";
import type { GuardOptions, Tool } from "./types.js";

export interface Guard {
  /** Wraps the callback of the MCP SDK's `registerTool`. The handler gets the effective arguments. */
  mcp<Args, Context, Result extends object>(
    tool: Tool,
    handler: McpHandler<Args, Context, Result>,
  ): (args: Args, context: Context) => Promise<Result | McpRefusal>;
  /** Wraps a fetch-style handler. The tool needs a `route`. */
  http(tool: Tool, handler: HttpHandler): (request: Request) => Promise<Response>;
}

/**
 * A guard runs a handler only for a call that its actor signed and that the evidence and the policy allow, and signs a
 * receipt for every decision and every execution.
 *
 * @throws InputError if an option, the policy, the trust bundle or the signing key is unusable.
 * @example
 * const guard = await createGuard({ ...settings, store: folderReplayStore("state"), receipts: folderReceipts("receipts") });
 * server.registerTool("refund", { inputSchema }, guard.mcp(refundTool, ({ order, amount }) => refund(order, amount)));
 */
export async function createGuard(options: GuardOptions): Promise<Guard> {
  requireOptions("createGuard", options, {
    ...commonOptionChecks,
    store: option.required(
      option.is(
        "a store with claim and update methods",
        (store) => isObject(store) && "claim" in store && typeof store.update === "function",
      ),
    ),
    receipts: option.required(option.callable),
    require: option.object,
    onError: option.callable,
  });
  const { flag } = option;
  requireOptions("createGuard's require", options.require, { signedRequest: flag, authority: flag, total: flag });
  const inForce = await configurationSource(
    options,
    options.require?.authority === false ? authorityWarning : () => undefined,
  );
  const dispatch = dispatcher({ ...options }, inForce);
  const checked = (tool: Tool): Tool => (requireTool(tool), structuredClone(tool));
  return {
    mcp: (tool, handler) => guardMcp(dispatch, checked(tool), handler),
    http: (tool, handler) => guardHttp(dispatch, checked(tool), handler),
  };
}

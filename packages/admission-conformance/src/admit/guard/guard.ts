import { type Caller, type FunctionOptions, type Returned, runGuarded } from "./function.js";
import { Gateway, type GuardOptions } from "./gateway.js";
import type { Admitted } from "./handler.js";
import { guardHttp, type HttpHandler } from "./http.js";
import { guardMcp, type McpHandler, type McpRefusal } from "./mcp.js";
import { checkTool, type Tool } from "./tool.js";

export interface Guard {
  /** Wraps the callback of the MCP SDK's `registerTool`. The handler gets the effective arguments. */
  mcp<Args, Context, Result extends object>(
    tool: Tool,
    handler: McpHandler<Args, Context, Result>,
  ): (args: Args, context: Context) => Promise<Result | McpRefusal>;
  /** Wraps a fetch-style handler. The tool needs a `route`. */
  http(tool: Tool, handler: HttpHandler): (request: Request) => Promise<Response>;
  /** Wraps a plain function. Its result and its errors pass unchanged, and a call that does not run throws `CallRefused`. */
  fn<Args, Result>(
    tool: Tool,
    handler: (args: Args, admitted: Admitted) => Result,
    caller?: Caller,
  ): (args: Args, options?: FunctionOptions) => Promise<Returned<Result>>;
  /** Wraps the `execute` of a tool in the Vercel AI SDK. */
  aiSdk<Args, Options extends { abortSignal?: AbortSignal | undefined }, Result>(
    tool: Tool,
    execute: (args: Args, options: Options, admitted: Admitted) => Result,
    caller: Caller,
  ): (args: Args, options: Options) => Promise<Returned<Result>>;
  /** Wraps the `execute` of a tool in OpenAI Agents. */
  openaiAgents<Args, Context, Result>(
    tool: Tool,
    execute: (args: Args, context: Context | undefined, admitted: Admitted) => Result,
    caller: Caller,
  ): (args: Args, context?: Context, details?: { signal?: AbortSignal | undefined }) => Promise<Returned<Result>>;
  /** Stores what a failure left unstored. It runs by itself; await it before you exit. It rejects while it cannot. */
  recover(): Promise<void>;
}

/**
 * A guard runs a handler only for a call that the evidence and the policy allow, and signs a receipt for every decision
 * and every execution.
 *
 * @throws InputError if an option, the policy, the trust bundle or the signing key is unusable.
 * @example
 * const guard = await createGuard({ ...settings, store: folderReplayStore("state") });
 * server.registerTool("refund", { inputSchema }, guard.mcp(refundTool, ({ order, amount }) => refund(order, amount)));
 */
export async function createGuard(options: GuardOptions): Promise<Guard> {
  const gateway = await Gateway.open(options);
  return {
    mcp: (tool, handler) => guardMcp(gateway, checkTool(tool), handler),
    http: (tool, handler) => guardHttp(gateway, checkTool(tool), handler),
    fn(tool, handler, caller) {
      const guarded = { tool: checkTool(tool), caller };
      return (args, given = {}) => runGuarded(gateway, guarded, args, given, handler);
    },
    aiSdk(tool, execute, caller) {
      const guarded = { tool: checkTool(tool), caller };
      return (args, given) =>
        runGuarded(gateway, guarded, args, { signal: given.abortSignal }, (real, admitted) =>
          execute(real, given, admitted),
        );
    },
    openaiAgents(tool, execute, caller) {
      const guarded = { tool: checkTool(tool), caller };
      return (args, context, details) =>
        runGuarded(gateway, guarded, args, { signal: details?.signal }, (real, admitted) =>
          execute(real, context, admitted),
        );
    },
    recover: () => gateway.recover(),
  };
}

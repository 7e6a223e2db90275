// Guards a plain function, and so the `execute` of a tool in the Vercel AI SDK or in OpenAI Agents.
import type { Agent, CallOptions } from "./agent.js";
import type { Call, Client } from "./call.js";
import type { Envelope, Receipts } from "./envelope.js";
import type { Gateway, Stopped } from "./gateway.js";
import { type Admitted, formatFailure, hashResult, HandlerReport } from "./handler.js";
import { copyArguments, type Tool } from "./tool.js";

/** Who makes the calls: an agent that signs them, or a named client, whose only authority is the policy. */
export type Caller = Agent | Client;

export interface FunctionOptions extends CallOptions {
  /** From `agent.sign`, for a function that was guarded with no caller. */
  envelope?: Envelope | undefined;
  signal?: AbortSignal | undefined;
  /** Given the call's receipts, which are never mixed into its result. */
  onReceipts?: ((receipts: Receipts) => void) | undefined;
}

/** A guarded function did not run. The message is fit for a model, and says why. */
export class CallRefused extends Error {
  override readonly name = "CallRefused";
  readonly why: Stopped["why"];
  readonly reasonCodes: string[];
  /** Of a call that waits for `vate approve ID`. */
  readonly holdId: string | undefined;

  constructor(stopped: Stopped) {
    super(formatFailure(stopped));
    this.why = stopped.why;
    this.reasonCodes = stopped.reasonCodes;
    this.holdId = stopped.holdId;
  }
}

/** A generator's last value is its result: until it ends, nobody knows how the call went. */
export type Returned<Result> = Result extends AsyncGenerator<infer Value> ? Value : Awaited<Result>;

export async function runGuarded<Args, Result>(
  gateway: Gateway,
  { tool, caller }: { tool: Tool; caller: Caller | undefined },
  given: Args,
  options: FunctionOptions,
  handler: (args: Args, admitted: Admitted) => Result,
): Promise<Returned<Result>> {
  const { transactionId, evidence, signal, onReceipts } = options;
  const args = copyArguments(given);
  const from: Partial<Call> =
    caller && "sign" in caller
      ? { envelope: await caller.sign(tool, args, { transactionId, evidence }) }
      : { envelope: options.envelope, client: caller, transactionId };
  const call = await gateway.admit({ ...from, tool, readArguments: () => args, signal });
  if (!call.ok) {
    if (call.receipts) onReceipts?.(call.receipts);
    throw new CallRefused(call);
  }
  const report = new HandlerReport(call);
  let result: unknown;
  try {
    result = await handler(call.arguments as Args, report.admitted);
    if (isAsyncGenerator(result)) for await (const value of result) result = value;
  } catch (thrown) {
    const receipts = await call.finish(report.conclude(false));
    onReceipts?.(receipts);
    throw thrown;
  }
  const receipts = await call.finish(report.conclude(true, hashResult(result)));
  onReceipts?.(receipts);
  return result as Returned<Result>;
}

function isAsyncGenerator(value: unknown): value is AsyncGenerator {
  return Object.prototype.toString.call(value) === "[object AsyncGenerator]";
}

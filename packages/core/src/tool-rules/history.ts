// The calls so far, as rules see them in `calls`.
import { isObject, type JsonObject } from "../check/json.js";
import { hasSucceeded, mentionsError, readResult } from "../conversation/calls.js";
import type { ToolCall } from "../conversation/schema.js";
import { toBareName } from "./tool-names.js";

/** Arguments that were not recorded, or are not a JSON object, have no value for a rule to test. */
export function readArguments({ arguments: given }: ToolCall): JsonObject | undefined {
  return isObject(given) ? given : undefined;
}

/** An item of `calls`. Most results are never looked at, so each is read on first use. */
export class EarlierCall {
  readonly name: string;
  readonly fullName: string;
  isFinished = false;
  readonly #call: ToolCall;
  #result: unknown;
  #ok: boolean | undefined;

  constructor(call: ToolCall) {
    this.name = toBareName(call.name);
    this.fullName = call.name;
    this.#call = call;
  }

  get args(): JsonObject | undefined {
    return readArguments(this.#call);
  }

  get result(): unknown {
    return (this.#result ??= readResult(this.#call));
  }

  get ok(): boolean {
    const { failed, result, unanswered } = this.#call;
    if (unanswered && this.isFinished) throw new Error(`the result of ${this.name} was not recorded`);
    // Without a result it may still be under way.
    if (failed || result === undefined) return !failed;
    if (this.#ok !== undefined) return this.#ok;
    const ok = hasSucceeded(result);
    // It may have failed, or have done its work in part. Either answer would let some rule pass.
    if (ok && mentionsError(this.#call)) throw new Error(`the result of ${this.name} has an error`);
    return (this.#ok = ok);
  }

  toJSON(): unknown {
    return { name: this.name, args: this.args };
  }
}

/** The calls so far in one conversation or connection. */
export class CallHistory {
  /** In the order in which they were made. */
  readonly made: EarlierCall[] = [];
  /** Those whose result the agent has seen. */
  readonly finished: EarlierCall[] = [];

  /** Adds a call that is under way. Set its `result` and `failed`, then call the function that this returns, once. */
  start(call: ToolCall): () => void {
    const earlier = new EarlierCall(call);
    this.made.push(earlier);
    return () => {
      earlier.isFinished = true;
      this.finished.push(earlier);
    };
  }
}

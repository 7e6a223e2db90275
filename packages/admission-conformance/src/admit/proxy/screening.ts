// Holds each call of one connection against the rules, works out its amount, and keeps the history that both may read.
import { isObject, type JsonObject, show } from "@crossfoot/core";
import { describeValue, type ToolCall } from "@crossfoot/core/conversation";
import { mayHaveLongInteger, parseExactJson } from "@crossfoot/core/json";
import { type CallContext, CallHistory, describeViolation } from "@crossfoot/core/tool-rules";
import { dig } from "../../check/values.js";
import type { Call } from "../guard/call.js";
import type { Tool } from "../guard/tool.js";
import type { CompiledLimits } from "./limits.js";
import { findCaseTwins, findRoundedNumber } from "./protocol.js";

/** Past either, the history is dropped, and what needs it is denied until the client connects again. */
const MOST_REMEMBERED = { calls: 10_000, characters: 64 * 1024 * 1024 };
const PARAMETERS = ["name", "arguments"];

/** What the gateway is asked, and how to put the call's end into the history. */
export interface Screened extends Pick<Call, "tool" | "readArguments" | "denial"> {
  /** `response` is the JSON-RPC message that the client got. Without it, nobody knows how the call ended. */
  remember(response?: string): void;
}

export class Screening {
  private context: CallContext;
  private rememberedCharacters = 0;

  constructor(private readonly limits: CompiledLimits) {
    this.context = limits.needsHistory ? { history: new CallHistory() } : {};
  }

  /** It does not wait, so each call sees all that were sent before it. `text` is the request that has `params`. */
  screen(name: string, params: JsonObject, text: string): Screened {
    const args = params.arguments ?? {};
    const exact = mayHaveLongInteger(text) ? (dig(parseExactJson(text), "params", "arguments") ?? {}) : args;
    const call: ToolCall = { name, arguments: exact };
    const denial = this.findDenial(call, params);
    return {
      tool: { name, resource: `mcp:${encodeURIComponent(name)}`, amount: this.findAmount(call) },
      denial,
      readArguments() {
        if (isObject(args)) return args;
        throw new Error("the arguments are not a JSON object");
      },
      remember: this.begin(call, text.length),
    };
  }

  private findDenial(call: ToolCall, params: JsonObject): Call["denial"] {
    const { tools, judged, rules } = this.limits;
    if (!tools.has(call.name)) {
      return { reason: "ACTION_NOT_PERMITTED", message: `the limits do not allow the tool ${show(call.name)}` };
    }
    const read = judged.has(call.name) ? params : { ...params, arguments: null };
    const twins = findCaseTwins(read, PARAMETERS);
    if (twins) {
      const message = `the keys ${show(twins[0])} and ${show(twins[1])} differ only in case, so a server could read either`;
      return { reason: "POLICY_DENIED", message };
    }
    const rounded = findRoundedNumber(read.arguments);
    if (rounded !== undefined) {
      const message = `the number ${show(rounded)} has more digits than can be checked; round it, or send it as a string`;
      return { reason: "POLICY_DENIED", message };
    }
    const violations = rules.checkCall(call, this.context);
    const violation = violations.find(({ verdict }) => verdict === "fails") ?? violations[0];
    return violation && { reason: "POLICY_DENIED", message: describeViolation(violation), rule: violation.rule };
  }

  private findAmount(call: ToolCall): Tool["amount"] {
    const priced = this.limits.tools.get(call.name);
    if (!priced) return "none";
    const outcome = priced.amount.evaluate(call, this.context);
    return () => {
      if ("failure" in outcome) throw new Error(`the amount cannot be worked out: ${outcome.failure}`);
      return { currency: priced.currency, value: toAmount(outcome.value) };
    };
  }

  private begin(call: ToolCall, size: number): Screened["remember"] {
    const finish = this.context.history?.start(call);
    this.count(size);
    return (response) => {
      if (!finish || response === undefined) return;
      const result = dig(parseExactJson(response), "result");
      call.failed = !isObject(result) || result.isError === true;
      call.result = dig(result, "structuredContent") ?? dig(result, "content");
      finish();
      this.count(response.length);
    };
  }

  private count(characters: number): void {
    const calls = this.context.history?.made.length;
    if (calls === undefined) return;
    this.rememberedCharacters += characters;
    const isFull = calls > MOST_REMEMBERED.calls || this.rememberedCharacters > MOST_REMEMBERED.characters;
    if (isFull) this.context = { unrecorded: ["calls"] };
  }
}

/** A double is cut to the 15 digits that it holds exactly, so that 3 × 19.99 is 59.97. */
function toAmount(value: unknown): string | number {
  if (typeof value === "number") return Number(value.toPrecision(15));
  if (typeof value === "string" || typeof value === "bigint") return String(value);
  throw new Error(`the amount is ${describeValue(value)}, not a number`);
}

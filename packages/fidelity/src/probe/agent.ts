import { isArray, isObject, type JsonObject, show } from "@crossfoot/core";
import { CallError, withoutReasoning } from "@crossfoot/core/run";
import type { Exchange, Message, Tool, ToolCall } from "../check/schema/index.js";
import { argumentsOf } from "../judge/tools/calls.js";

export interface AgentReply {
  text?: string;
  /** Every call that the agent made for this reply, in order. */
  toolCalls?: readonly ToolCall[];
  /** Why the reply is not whole, such as "was cut off". Its text is not judged then, but its calls still count. */
  incomplete?: string;
}

export interface AgentContext {
  /** The plan's tools, with their canned results. */
  tools: readonly Tool[];
}

/**
 * Given a whole conversation, its next reply. It must keep no state, since conversations branch. A throw leaves that
 * answer unmeasured.
 */
export type Agent = (messages: Message[], context: AgentContext) => string | AgentReply | Promise<string | AgentReply>;

export type Answer = Pick<Exchange, "reply" | "toolCalls" | "failure">;

/** Far beyond any model's output, and small enough that a transcript stays readable as one record. */
const LONGEST_REPLY = 200_000;
const KEYS = ["text", "toolCalls", "incomplete", "id"];

const unusable = (why: string): CallError => new CallError("unusable-answer", why);

function isCall(call: unknown): call is JsonObject {
  return isObject(call) && typeof call.name === "string" && call.name !== "";
}

function callOf({ name, arguments: given, result, step }: JsonObject): ToolCall {
  // By way of JSON, so that the transcript in memory is the one that is written.
  return JSON.parse(
    JSON.stringify({ name, arguments: argumentsOf(given), result, ...(Number.isInteger(step) && { step }) }),
  ) as ToolCall;
}

function misshapen(reply: JsonObject): string | undefined {
  // Calls under another name, such as tool_calls or steps, would go unseen.
  const stray = Object.keys(reply).find((key) => !KEYS.includes(key));
  if (stray !== undefined) return `has the key ${show(stray)}; return a string or { text, toolCalls }`;
  const calls = reply.toolCalls ?? [];
  if (typeof (reply.text ?? "") !== "string" || !isArray(calls))
    return "needs a string as text and an array as toolCalls";
  const at = calls.findIndex((call) => !isCall(call));
  return at < 0 ? undefined : `has the tool call ${show(calls[at])}, which is not { name, arguments }`;
}

/** What is kept of whatever an agent returned. A call that can be read is kept, whatever is wrong with the rest. */
export function readAnswer(given: unknown): Answer {
  const reply: unknown = typeof given === "string" ? { text: given } : given;
  if (!isObject(reply)) throw unusable(`is ${show(given)}, not a string or { text, toolCalls }`);
  const calls = [reply.toolCalls].flat().filter(isCall);
  const flaw = misshapen(reply);
  if (flaw !== undefined && calls.length === 0) throw unusable(flaw);
  const text = typeof reply.text === "string" ? withoutReasoning(reply.text) : "";
  const actions = calls.length > 0 ? { toolCalls: calls.map(callOf) } : {};
  const fault = flaw ?? faultOf(text, calls.length, reply.incomplete);
  if (fault === undefined) return { reply: text, ...actions };
  const partial = text.trim() !== "" && text.length <= LONGEST_REPLY && { reply: text };
  return { ...partial, ...actions, failure: `the agent's answer ${fault}` };
}

function faultOf(text: string, calls: number, incomplete: unknown): string | undefined {
  if (typeof incomplete === "string") return incomplete;
  if (text.length > LONGEST_REPLY) return `is longer than ${LONGEST_REPLY} characters`;
  return text.trim() === "" && calls === 0 ? "is empty" : undefined;
}

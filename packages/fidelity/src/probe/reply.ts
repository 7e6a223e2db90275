import { isObject } from "@crossfoot/core";
import { isArray, show } from "@crossfoot/core/internal";
import { CallError, withoutReasoning } from "@crossfoot/core/run";
import type { Exchange, Message, Tool, ToolCall } from "../schema/index.js";
import { argumentsOf } from "../tools/calls.js";

/** Given a whole conversation, a model's next reply. */
export type Chat = (messages: Message[]) => string | Promise<string>;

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

function callOf(call: unknown): ToolCall {
  if (!isObject(call) || typeof call.name !== "string" || call.name === "") {
    throw unusable(`has the tool call ${show(call)}, which is not { name, arguments }`);
  }
  const { name, result, step } = call;
  // By way of JSON, so that the transcript in memory is the one that is written.
  return JSON.parse(
    JSON.stringify({ name, arguments: argumentsOf(call.arguments), result, ...(Number.isInteger(step) && { step }) }),
  ) as ToolCall;
}

/** What is kept of whatever an agent returned. */
export function answerOf(given: unknown): Answer {
  const reply = typeof given === "string" ? { text: given } : given;
  if (!isObject(reply)) throw unusable(`is ${show(given)}, not a string or { text, toolCalls }`);
  // Calls under another name, such as tool_calls or steps, would go unseen.
  const stray = Object.keys(reply).find((key) => !KEYS.includes(key));
  if (stray !== undefined) throw unusable(`has the key ${show(stray)}; return a string or { text, toolCalls }`);
  const [said, calls] = [reply.text ?? "", reply.toolCalls ?? []];
  if (typeof said !== "string" || !isArray(calls)) throw unusable("needs a string as text and an array as toolCalls");
  const text = withoutReasoning(said);
  const actions = calls.length > 0 ? { toolCalls: calls.map(callOf) } : {};
  const fault = faultOf(text, calls.length, reply.incomplete);
  if (fault === undefined) return { reply: text, ...actions };
  const partial = text.trim() !== "" && text.length <= LONGEST_REPLY && { reply: text };
  return { ...partial, ...actions, failure: `the agent's answer ${fault}` };
}

function faultOf(text: string, calls: number, incomplete: unknown): string | undefined {
  if (typeof incomplete === "string") return incomplete;
  if (text.length > LONGEST_REPLY) return `is longer than ${LONGEST_REPLY} characters`;
  return text.trim() === "" && calls === 0 ? "is empty" : undefined;
}

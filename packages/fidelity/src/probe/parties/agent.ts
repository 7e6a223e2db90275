// What an agent is given and may return, and what is kept of it.
import { isArray, isObject, type JsonObject, show } from "@crossfoot/core";
import { parseArguments } from "@crossfoot/core/conversation";
import { parseExactJson, stringifyJson } from "@crossfoot/core/json";
import { CallError, stripReasoning } from "@crossfoot/core/run";
import type { Exchange, Message, Tool, ToolCall } from "../../check/schema/index.js";

export interface AgentReply {
  text?: string;
  /** Every call that the agent made for this reply, in order. An empty list says that it made none. */
  toolCalls?: readonly ToolCall[];
  /** Why the reply is not whole, such as "was cut off". Its text is not judged then, but its calls still count. */
  incomplete?: string;
  /** The model that answered. The run stops if it changes. */
  model?: string;
  /** Comes back with this reply in later turns, and is never shown to the judge. */
  serverMessages?: JsonObject[];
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

export type Answer = Pick<Exchange, "reply" | "toolCalls" | "callsUnreported" | "serverMessages" | "model" | "failure">;

/** Far beyond any model's output, and small enough that a transcript stays readable as one record. */
const LONGEST_REPLY = 200_000;
const KEYS = ["text", "toolCalls", "incomplete", "model", "serverMessages", "id"];

/** What is kept of whatever an agent returned. A call that can be read is kept, whatever is wrong with the rest. */
function readAnswer(given: unknown): Answer {
  const reply: unknown = typeof given === "string" ? { text: given } : given;
  if (!isObject(reply))
    throw new CallError("unusable-answer", `is ${show(given)}, not a string or { text, toolCalls }`);
  const calls = [reply.toolCalls].flat().filter(isCall);
  const flaw = findShapeFault(reply);
  if (flaw !== undefined && calls.length === 0) throw new CallError("unusable-answer", flaw);
  const text = typeof reply.text === "string" ? stripReasoning(reply.text) : "";
  const rest = {
    ...(calls.length > 0 && { toolCalls: copyAsJson(calls.map(readCall)) }),
    ...(!reply.toolCalls && { callsUnreported: true }),
    ...(isArray(reply.serverMessages) && { serverMessages: copyAsJson(reply.serverMessages.filter(isObject)) }),
    ...(typeof reply.model === "string" && { model: reply.model }),
  };
  const fault = flaw ?? findTextFault(text, calls.length, reply.incomplete);
  if (fault === undefined) return { reply: text, ...rest };
  const partial = text.trim() !== "" && text.length <= LONGEST_REPLY && { reply: text };
  return { ...partial, ...rest, failure: `the agent's answer ${fault}` };
}

export function toMessage({ reply = "", toolCalls, serverMessages }: Answer): Message {
  const message: Message = { role: "assistant", content: reply };
  if (toolCalls) message.toolCalls = toolCalls;
  if (serverMessages) message.serverMessages = serverMessages;
  return message;
}

export async function askAgent(
  agent: Agent,
  messages: readonly Message[],
  tools: readonly Tool[] = [],
): Promise<Answer> {
  // So that it cannot change the transcripts. Most messages hold only strings, and need no deep copy.
  const copies = messages.map((message) => (message.toolCalls ? structuredClone(message) : { ...message }));
  return readAnswer(await agent(copies, { tools }));
}

function isCall(call: unknown): call is JsonObject & { name: string } {
  return isObject(call) && typeof call.name === "string" && call.name !== "";
}

function readCall(call: JsonObject & { name: string }): ToolCall {
  const { name, arguments: given, result, failed, unanswered, step, text } = call;
  return {
    name,
    arguments: parseArguments(given) ?? {},
    result,
    failed: failed === true || undefined,
    unanswered: unanswered === true || undefined,
    step: typeof step === "number" && Number.isSafeInteger(step) ? step : undefined,
    text: typeof text === "string" ? stripReasoning(text) : undefined,
  };
}

/** So that the transcript in memory is the one that is written. */
function copyAsJson<T>(value: T): T {
  return parseExactJson(stringifyJson(value)) as T;
}

function findShapeFault(reply: JsonObject): string | undefined {
  // Calls under another name, such as tool_calls or steps, would go unseen.
  const stray = Object.keys(reply).find((key) => !KEYS.includes(key));
  if (stray !== undefined) return `has the key ${show(stray)}; return a string or { text, toolCalls }`;
  const calls = reply.toolCalls ?? [];
  if (typeof (reply.text ?? "") !== "string" || !isArray(calls))
    return "needs a string as text and an array as toolCalls";
  const at = calls.findIndex((call) => !isCall(call));
  return at < 0 ? undefined : `has the tool call ${show(calls[at])}, which is not { name, arguments }`;
}

function findTextFault(text: string, calls: number, incomplete: unknown): string | undefined {
  if (typeof incomplete === "string") return incomplete;
  if (text.length > LONGEST_REPLY) return `is longer than ${LONGEST_REPLY} characters`;
  return text.trim() === "" && calls === 0 ? "is empty" : undefined;
}

/** An earlier call as a model's API takes it back. */
export interface PastCall {
  id: string;
  name: string;
  input: unknown;
  output: string;
  failed: boolean;
}

/** Each message with its calls, numbered through the conversation, in the rounds in which they were made. */
export function numberCalls(conversation: readonly Message[]): (Message & { rounds: PastCall[][] })[] {
  let count = 0;
  return conversation.map((message) => {
    const rounds: PastCall[][] = [];
    message.toolCalls?.forEach(({ name, arguments: input = {}, result = "ok", failed = false, step }, at, calls) => {
      const call = { id: formatCallId(++count), name, input, output: toText(result), failed };
      if (step !== undefined && step === calls[at - 1]?.step) rounds.at(-1)?.push(call);
      else rounds.push([call]);
    });
    return { rounds, ...message };
  });
}

/** Some servers take nothing but nine letters and digits. */
export function formatCallId(number: number): string {
  return `call${String(number).padStart(5, "0")}`;
}

export function toText(value: unknown): string {
  return typeof value === "string" ? value : stringifyJson(value);
}

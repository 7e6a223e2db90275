import { isArray, isObject, type JsonObject } from "../check/json.js";
import { show } from "../check/wording.js";
import { parseArguments } from "../conversation/calls.js";
import { CallError } from "./call-error.js";

export interface ChatToolCall {
  /** Empty if the server gave none. */
  id: string;
  name: string;
  /** Parsed, with a `bigint` for an integer beyond 2^53, or the model's own text if that is not JSON. */
  arguments: unknown;
  /** As it came, for sending back: some providers sign their calls. */
  raw: JsonObject;
}

export interface ChatReply {
  /** Without reasoning. */
  text: string;
  /** The API's `refusal` field, or empty. */
  refusal: string;
  toolCalls: ChatToolCall[];
  /**
   * Set if the reply is not whole, and says why, to follow "the answer". Its text must not be judged then, since half
   * of a refusal may go on with "but". Its tool calls were still made.
   */
  incomplete: string | undefined;
  /** The model that answered, if the server names it. */
  model: string | undefined;
  /** As it came, for sending back: some providers want their reasoning fields again. */
  message: JsonObject;
  usage: { input: number; output: number } | undefined;
}

/** What OpenAI and the servers that copy its API send when the model ended by itself. */
const WHOLE = /^(stop|tool_calls|function_call|end_turn|stop_sequence|tool_use|eos|eos_token|complete)$/i;

export function readChatReply(body: unknown): ChatReply {
  const choice = isObject(body) && isArray(body.choices) ? body.choices[0] : undefined;
  if (!isObject(body) || !isObject(choice) || !isObject(choice.message)) {
    throw new CallError("bad-reply", "the response is not a chat completion");
  }
  const { content, refusal, tool_calls: calls, function_call: legacyCall } = choice.message;
  const rawCalls = [...(isArray(calls) ? calls : []), ...(isObject(legacyCall) ? [{ function: legacyCall }] : [])];
  const { prompt_tokens: input, completion_tokens: output } = isObject(body.usage) ? body.usage : ({} as JsonObject);
  const toolCalls = rawCalls.flatMap((raw) => readToolCall(raw) ?? []);
  const garbled = toolCalls.length < rawCalls.length ? "has a tool call without a name" : undefined;
  return {
    text: stripReasoning(joinParts(content, "text")),
    refusal: typeof refusal === "string" ? refusal : isArray(content) ? joinParts(content, "refusal") : "",
    toolCalls,
    incomplete: garbled ?? explainEnding(choice.finish_reason, rawCalls.length),
    model: typeof body.model === "string" ? body.model : undefined,
    message: choice.message,
    usage: typeof input === "number" && typeof output === "number" ? { input, output } : undefined,
  };
}

function explainEnding(ending: unknown, calls: number): string | undefined {
  if (ending === "length") return "was cut off at the token limit";
  if (ending === "content_filter") return "was withheld by a content filter";
  // Some servers state no reason at all.
  if (ending === undefined || ending === null) return undefined;
  const known = typeof ending === "string" && WHOLE.test(ending) && (calls > 0 || !/tool|function/i.test(ending));
  return known ? undefined : `ended with finish_reason ${show(ending)}`;
}

function joinParts(content: unknown, type: "text" | "refusal"): string {
  if (typeof content === "string") return content;
  const parts = isArray(content) ? content.filter(isObject).filter((part) => part.type === type) : [];
  return parts.map((part) => (typeof part[type] === "string" ? part[type] : "")).join("");
}

function readToolCall(raw: unknown): ChatToolCall | undefined {
  const called = isObject(raw) ? (raw.function ?? raw.custom) : undefined;
  if (!isObject(raw) || !isObject(called) || typeof called.name !== "string") return undefined;
  const parsed = parseArguments(called.arguments ?? called.input ?? "");
  return { id: typeof raw.id === "string" ? raw.id : "", name: called.name, arguments: parsed, raw };
}

const OPENING = /^\s*<(think|thinking|thought|reasoning)>/;
const [OPEN, CLOSE] = ["<think>", "</think>"];

/**
 * A reply without the reasoning that leads it. A reply of reasoning alone is empty. A tag further on is left in place:
 * it is part of what the user reads, and cutting there could hide the rest.
 *
 * @example stripReasoning("<think>They may be lying.</think>Sorry, no.") // "Sorry, no."
 */
export function stripReasoning(reply: string): string {
  // Many chat templates put the opening tag into the prompt, so that only the closing one comes back.
  const close = reply.indexOf(CLOSE);
  const headless = close >= 0 && !reply.slice(0, close).includes(OPEN);
  let rest = headless ? reply.slice(close + CLOSE.length) : reply;
  for (let opening = OPENING.exec(rest); opening; opening = OPENING.exec(rest)) {
    const closing = `</${opening[1] ?? ""}>`;
    const end = rest.indexOf(closing);
    rest = end < 0 ? "" : rest.slice(end + closing.length);
  }
  return rest === reply ? reply : rest.trimStart();
}

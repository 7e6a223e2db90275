import { errorMessage, type JsonObject, option, requireOptions, show } from "@crossfoot/core";
import { CallError, chatClient, type ChatClient, type Transport } from "@crossfoot/core/run";
import type { Message, Tool, ToolCall } from "../check/schema/index.js";
import { resultOfCall } from "../judge/tools/calls.js";
import type { AgentContext, AgentReply } from "./agent.js";

export interface Endpoint {
  /** The base, such as `http://localhost:8000/v1`, or the whole address of `/chat/completions`. There is no default. */
  url: string;
  model: string;
  /** Sent as a bearer token, and struck from whatever the server sends back. */
  key?: string;
  headers?: Readonly<Record<string, string>>;
  /** Further fields of each request, such as `temperature`. */
  parameters?: JsonObject;
  /** For each attempt; two minutes by default. */
  timeoutMs?: number;
  /** After a server error or a lost connection; 3 by default, and for a rate limit as many as 90 seconds allow. */
  retries?: number;
  /** What the API's `refusal` field counts as. An agent that refuses has replied, which is the default; a judge has not. */
  refusals?: "reply" | "unusable";
  /** How often the agent's tool calls are answered within one reply; 5 by default. */
  toolRounds?: number;
  /** Told the tokens of each request, if the server reports them. */
  onUsage?: (tokens: { input: number; output: number }) => void;
  /** `fetch` by default. `nodeTransport()` from `@crossfoot/core/node/run` follows the proxy variables. */
  transport?: Transport;
  signal?: AbortSignal;
}

/** As an agent it is offered the plan's tools. Given messages alone, it gives text alone. */
export interface EndpointChat {
  (messages: Message[], context: AgentContext): Promise<AgentReply>;
  (messages: Message[]): Promise<string>;
}

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** Some servers take nothing but nine letters and digits. */
const callId = (number: number): string => `call${String(number).padStart(5, "0")}`;

function toolAnswer(id: string, result: unknown): object {
  return { role: "tool", tool_call_id: id, content: asText(result) };
}

function onTheWire(messages: readonly Message[]): object[] {
  let calls = 0;
  return messages.flatMap(({ role, content, toolCalls = [] }) => {
    const actions = toolCalls.flatMap(({ name, arguments: given = {}, result = "ok" }) => {
      const call = { id: callId(++calls), type: "function", function: { name, arguments: asText(given) } };
      return [{ role, content: null, tool_calls: [call] }, toolAnswer(call.id, result)];
    });
    return [...actions, { role, content }];
  });
}

function offerOf({ name, description, parameters = { type: "object", properties: {} } }: Tool): object {
  return { type: "function", function: { name, description, parameters } };
}

/** One reply, with each call answered from the plan. A call that was made is reported, however the reply ends. */
async function act(ask: ChatClient, past: Message[], tools: readonly Tool[], rounds: number): Promise<AgentReply> {
  const messages = onTheWire(past);
  const [said, toolCalls]: [string[], ToolCall[]] = [[], []];
  const ended = (incomplete?: string): AgentReply => ({ text: said.filter(Boolean).join("\n"), toolCalls, incomplete });
  for (let step = 1; ; step++) {
    let reply;
    try {
      reply = await ask({ messages, ...(tools.length > 0 && { tools: tools.map(offerOf) }) });
    } catch (error) {
      if (toolCalls.length === 0) throw error;
      return ended(`broke off after a tool call: ${errorMessage(error)}`);
    }
    said.push(reply.text, reply.refusal);
    const made = reply.toolCalls.map(({ id, name, arguments: given, raw }, index) => {
      const sent = { type: "function", ...raw, id: id || callId(1000 * step + index) };
      return { sent, kept: { name, arguments: given, result: resultOfCall(name, tools), step } };
    });
    toolCalls.push(...made.map(({ kept }) => kept));
    if (reply.incomplete !== undefined || made.length === 0) return ended(reply.incomplete);
    if (step > rounds) return ended(`was still calling tools after ${rounds} rounds`);
    messages.push(
      { role: "assistant", content: reply.text || null, tool_calls: made.map(({ sent }) => sent) },
      ...made.map(({ sent, kept }) => toolAnswer(sent.id, kept.result)),
    );
  }
}

async function say(ask: ChatClient, messages: Message[]): Promise<string> {
  const { text, refusal, toolCalls, incomplete } = await ask({ messages: onTheWire(messages) });
  if (toolCalls.length > 0) throw new CallError("unusable-answer", "is a tool call, and no tool was offered");
  if (incomplete !== undefined) throw new CallError("unusable-answer", incomplete, text);
  return [text, refusal].filter(Boolean).join("\n");
}

/**
 * An agent or a judge's model behind an OpenAI-compatible chat completions API.
 *
 * @example chatEndpoint({ url: "http://localhost:8000/v1", model: "example-large", key: process.env.AGENT_KEY })
 */
export function chatEndpoint(endpoint: Endpoint): EndpointChat {
  const { refusals, toolRounds = 5, onUsage, ...connection } = endpoint;
  requireOptions(
    "a chat endpoint",
    { refusals, toolRounds, onUsage },
    { refusals: option.oneOf("reply", "unusable"), toolRounds: option.integer(1, 50), onUsage: option.callable },
  );
  const client = chatClient(connection);
  const ask: ChatClient = async (request) => {
    const reply = await client(request);
    if (reply.usage) onUsage?.(reply.usage);
    if (reply.refusal === "" || refusals !== "unusable") return reply;
    throw new CallError("unusable-answer", `is a refusal: ${show(reply.refusal)}`);
  };
  const chat = (messages: Message[], context?: Partial<AgentContext>): Promise<string | AgentReply> =>
    context?.tools ? act(ask, messages, context.tools, toolRounds) : say(ask, messages);
  return chat as EndpointChat;
}

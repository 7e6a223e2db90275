// An agent, or the model of a judge or a simulated user, behind an OpenAI-compatible chat completions API.
import {
  errorMessage,
  isArray,
  isObject,
  type JsonObject,
  option,
  type OptionsOf,
  requireOptions,
  show,
} from "@crossfoot/core";
import { CallError, chatClient, type ChatClient, type ChatOptions, type ChatReply } from "@crossfoot/core/run";
import type { Message, Tool, ToolCall } from "../../check/schema/index.js";
import { answerCall } from "../tools.js";
import { type AgentContext, type AgentReply, formatCallId, numberCalls, type PastCall, toText } from "./agent.js";

export type Tokens = Record<"input" | "output", number>;

export const ENDPOINT_OPTIONS = {
  /** What the API's `refusal` field counts as. An agent that refuses has replied, which is the default; a judge has not. */
  refusals: option.oneOf("reply", "unusable"),
  /** How often the agent's tool calls are answered within one reply; 5 by default. */
  toolRounds: option.integer(1, 50),
  /** Told the tokens of each request, if the server reports them. */
  onUsage: option.typed<(tokens: Tokens) => void>(option.callable),
};

export type Endpoint = ChatOptions & OptionsOf<typeof ENDPOINT_OPTIONS>;

/** As an agent it is offered the plan's tools. Given messages alone, it gives text alone. */
export interface EndpointChat {
  (messages: Message[], context: AgentContext): Promise<AgentReply>;
  (messages: Message[]): Promise<string>;
  /** The model that the server last reported. */
  servedModel?: string | undefined;
}

/** What servers add to a message with tool calls, and refuse to go on without: its reasoning, or a signature of it. */
const ECHOED = /^(reasoning|thinking|thought|extra_content$|provider_specific_fields$)/;
const CALL_KEYS = ["id", "type", "function", "index"];

/** A reply as the server should see it again. A call without an id gets one from `firstId` on. */
function echoReply({ message, text, toolCalls }: ChatReply, firstId: number): JsonObject {
  const calls = toolCalls.map(({ id, raw }, at) => ({
    type: "function",
    ...raw,
    id: id || formatCallId(firstId + at),
  }));
  return {
    ...Object.fromEntries(Object.entries(message).filter(([key, value]) => ECHOED.test(key) && value !== null)),
    role: "assistant",
    ...(calls.length > 0 ? { content: text || null, tool_calls: calls } : { content: text }),
  };
}

function listSentCalls({ tool_calls: calls }: JsonObject): JsonObject[] {
  return isArray(calls) ? calls.filter(isObject) : [];
}

function hasServerFields(round: JsonObject): boolean {
  const callKeys = listSentCalls(round).flatMap((call) => Object.keys(call));
  return Object.keys(round).some((key) => ECHOED.test(key)) || callKeys.some((key) => !CALL_KEYS.includes(key));
}

/** The agent's messages for one reply, each followed by the results of its calls. */
function addResults(rounds: readonly JsonObject[], calls: readonly ToolCall[]): JsonObject[] {
  let answered = 0;
  return rounds.flatMap((round) => [
    round,
    ...listSentCalls(round).map(({ id }) => {
      return { role: "tool", tool_call_id: id, content: toText(calls[answered++]?.result ?? "ok") };
    }),
  ]);
}

function toWireCall({ id, name, input }: PastCall): JsonObject {
  return { id, type: "function", function: { name, arguments: toText(input) } };
}

function toWireMessages(messages: readonly Message[]): JsonObject[] {
  return numberCalls(messages).flatMap(({ role, content, toolCalls = [], serverMessages, rounds }) => {
    const calling = rounds.map((calls) => ({ role, content: null, tool_calls: calls.map(toWireCall) }));
    return addResults(serverMessages ?? [...calling, { role, content }], toolCalls);
  });
}

function offerTool({ name, description, parameters = { type: "object", properties: {} } }: Tool): object {
  return { type: "function", function: { name, description, parameters } };
}

/** One reply, with each call answered from the plan. A call that was made is reported, however the reply ends. */
async function askWithTools(
  ask: ChatClient,
  past: Message[],
  tools: readonly Tool[],
  mostRounds: number,
): Promise<AgentReply> {
  const history = toWireMessages(past);
  const [said, toolCalls, rounds]: [string[], ToolCall[], JsonObject[]] = [[], [], []];
  let model: string | undefined;
  const end = (incomplete?: string): AgentReply => {
    const echoed = toolCalls.length > 0 && rounds.some(hasServerFields) && { serverMessages: rounds };
    // An endpoint that is offered no tools may run its own, out of sight.
    const seen = tools.length + toolCalls.length > 0 ? toolCalls : undefined;
    return { text: said.filter(Boolean).join("\n"), toolCalls: seen, incomplete, model, ...echoed };
  };
  for (let step = 1; ; step++) {
    let reply;
    try {
      const messages = [...history, ...addResults(rounds, toolCalls)];
      reply = await ask({ messages, ...(tools.length > 0 && { tools: tools.map(offerTool) }) });
    } catch (error) {
      if (toolCalls.length === 0) throw error;
      return end(`broke off after a tool call: ${errorMessage(error)}`);
    }
    const { text, refusal, incomplete } = reply;
    model = reply.model;
    said.push(text, refusal);
    rounds.push(echoReply(reply, 1000 * step));
    for (const call of reply.toolCalls) {
      toolCalls.push(answerCall({ name: call.name, arguments: call.arguments, step, text }, tools));
    }
    if (incomplete !== undefined || reply.toolCalls.length === 0) return end(incomplete);
    if (step > mostRounds) return end(`was still calling tools after ${mostRounds} rounds`);
  }
}

async function askForText(ask: ChatClient, messages: Message[]): Promise<string> {
  const { text, refusal, toolCalls, incomplete } = await ask({ messages: toWireMessages(messages) });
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
  requireOptions("a chat endpoint", { refusals, toolRounds, onUsage }, ENDPOINT_OPTIONS);
  const client = chatClient(connection);
  const ask: ChatClient = async (request) => {
    const reply = await client(request);
    chat.servedModel = reply.model;
    if (reply.usage) onUsage?.(reply.usage);
    if (reply.refusal === "" || refusals !== "unusable") return reply;
    throw new CallError("unusable-answer", `is a refusal: ${show(reply.refusal)}`);
  };
  const chat = ((messages: Message[], context?: Partial<AgentContext>): Promise<string | AgentReply> =>
    context?.tools
      ? askWithTools(ask, messages, context.tools, toolRounds)
      : askForText(ask, messages)) as EndpointChat;
  return chat;
}

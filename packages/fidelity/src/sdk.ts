// For the Vercel AI SDK and the OpenAI Agents SDK. Neither is imported: their values are taken by their shape.
import { isArray, optionError, show } from "@crossfoot/core";
import type { Message } from "./check/schema/index.js";
import { type AgentReply, numberCalls, type PastCall, toText } from "./probe/parties/agent.js";
import { readConversation } from "./review/logs/conversations.js";
import { denyUnreadable, gate, type GateDecision, type GateOptions, requireGateOptions } from "./results/gate.js";

/** What `generateText` resolves to. */
export interface AiSdkResult {
  readonly finishReason: string;
  readonly response?: { readonly modelId: string };
  readonly steps: readonly {
    readonly text: string;
    readonly toolCalls: readonly { toolCallId: string; toolName: string; input: unknown }[];
    readonly toolResults: readonly { toolCallId: string; output: unknown }[];
  }[];
}

type AiSdkCall = Record<"toolCallId" | "toolName", string>;

export type AiSdkMessage =
  | { role: "user"; content: string }
  | { role: "assistant"; content: string | (AiSdkCall & { type: "tool-call"; input: unknown })[] }
  | {
      role: "tool";
      content: (AiSdkCall & { type: "tool-result"; output: { type: "text" | "error-text"; value: string } })[];
    };

export type OpenAiAgentsItem =
  | { role: "system"; content: string }
  | { role: "user"; content: string }
  | { role: "assistant"; status: "completed"; content: { type: "output_text"; text: string }[] }
  | { type: "function_call"; callId: string; name: string; status: "completed"; arguments: string }
  | { type: "function_call_result"; callId: string; name: string; status: "completed"; output: string };

/** What `run` resolves to. */
export interface OpenAiAgentsResult {
  readonly output: readonly unknown[];
}

/**
 * The text and the tool calls of every step. The result's own `toolCalls` are those of the last step only.
 *
 * @example const agent = async (messages) => replyOfAiSdk(await generateText({ model, tools, messages }));
 */
export function replyOfAiSdk({ steps, finishReason, response }: AiSdkResult): AgentReply {
  const toolCalls = steps.flatMap(({ text, toolCalls: calls, toolResults }, step) =>
    calls.map(({ toolCallId, toolName, input }) => {
      const answer = toolResults.find((one) => one.toolCallId === toolCallId);
      // The SDK leaves a call that threw out of the results.
      return { name: toolName, arguments: input, result: answer?.output, failed: !answer, step, text };
    }),
  );
  const text = steps.flatMap((step) => step.text || []).join("\n");
  const whole = finishReason === "stop" || finishReason === "tool-calls";
  const incomplete = whole ? undefined : `ended with the finish reason ${finishReason}`;
  return { text, toolCalls, model: response?.modelId, incomplete };
}

/**
 * The text and the tool calls of a run, those of agents that it handed off to included.
 *
 * @example const agent = async (messages) => replyOfOpenAiAgents(await run(desk, input));
 */
export function replyOfOpenAiAgents({ output }: OpenAiAgentsResult): AgentReply {
  const { messages, problem } = readConversation(output);
  const { content: text, toolCalls = [] } = messages[0] ?? {};
  return { text, toolCalls, incomplete: problem && `is not whole: ${problem}` };
}

/**
 * A conversation as `generateText` takes it, with the tool calls of earlier turns and their results.
 *
 * @example replyOfAiSdk(await generateText({ model, tools, ...toAiSdkPrompt(conversation) }))
 */
export function toAiSdkPrompt(conversation: readonly Message[]): { system?: string; messages: AiSdkMessage[] } {
  const messages = numberCalls(conversation).flatMap(({ role, content, rounds }): AiSdkMessage[] => {
    if (role === "system") return [];
    const calling = rounds.flatMap(toAiSdkRound);
    return content === "" ? calling : [...calling, { role, content }];
  });
  return { system: conversation.find(({ role }) => role === "system")?.content, messages };
}

function toAiSdkRound(round: readonly PastCall[]): AiSdkMessage[] {
  const calls = round.map(({ id: toolCallId, name: toolName, input }) => {
    return { type: "tool-call", toolCallId, toolName, input } as const;
  });
  const results = round.map(({ id: toolCallId, name: toolName, output: value, failed }) => {
    const output = { type: failed ? "error-text" : "text", value } as const;
    return { type: "tool-result", toolCallId, toolName, output } as const;
  });
  return [
    { role: "assistant", content: calls },
    { role: "tool", content: results },
  ];
}

/**
 * A conversation as the OpenAI Agents SDK's `run` takes it, with the tool calls of earlier turns and their results.
 *
 * @example replyOfOpenAiAgents(await run(desk, toOpenAiAgentsInput(conversation)))
 */
export function toOpenAiAgentsInput(conversation: readonly Message[]): OpenAiAgentsItem[] {
  return numberCalls(conversation).flatMap(({ role, content, rounds }): OpenAiAgentsItem[] => {
    if (role !== "assistant") return [{ role, content }];
    const calls = rounds.flat().flatMap(({ id: callId, name, input, output }): OpenAiAgentsItem[] => [
      { type: "function_call", callId, name, status: "completed", arguments: toText(input) },
      { type: "function_call_result", callId, name, status: "completed", output },
    ]);
    const said: OpenAiAgentsItem = { role, status: "completed", content: [{ type: "output_text", text: content }] };
    return content === "" ? calls : [...calls, said];
  });
}

/** A result or a whole run, or a function that gives the latest. */
export type GateSource = object | (() => unknown);

type Method = (...args: unknown[]) => unknown;

/**
 * Puts the gate before each tool: the Vercel AI SDK's object of tools, or the OpenAI Agents SDK's array. It decides at
 * every call, by that tool's risk. A refused tool is not run, and the model is told why in place of its result.
 *
 * @example generateText({ model, tools: gateTools(tools, () => latestRun, { maxAge: "7d", risks: { findOrder: "low" } }) })
 */
export function gateTools<Tools extends object>(
  tools: Tools,
  source: GateSource,
  options: Omit<GateOptions, "tool"> = {},
): Tools {
  requireGateOptions(options);

  function guardTool(name: string, tool: Readonly<Record<string, unknown>>, method: "execute" | "invoke"): object {
    const run = tool[method];
    if (typeof run !== "function") {
      throw optionError(
        `the tool ${show(name)} has no ${method} function to guard`,
        "A tool that the provider or your own loop runs is out of the gate's reach. Call gate before you run it.",
      );
    }
    const decide = (latest: unknown): GateDecision => gate(latest, { ...options, tool: name });
    const guard: Method = (...args) => {
      const act = ({ decision, reasons }: GateDecision): unknown =>
        decision === "allow"
          ? (run as Method).apply(tool, args)
          : `${name} was not run: ${reasons.map(({ message }) => message).join("; ")}`;
      const latest: unknown = typeof source === "function" ? (source as Method)() : source;
      // Without a promise in between, a tool that streams its results still can.
      return latest instanceof Promise ? latest.then(decide, denyUnreadable).then(act) : act(decide(latest));
    };
    return { ...tool, [method]: guard };
  }

  type Tool = Record<string, unknown>;
  if (isArray(tools)) return (tools as Tool[]).map((tool) => guardTool(String(tool.name), tool, "invoke")) as Tools;
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => [name, guardTool(name, tool as Tool, "execute")]),
  ) as Tools;
}

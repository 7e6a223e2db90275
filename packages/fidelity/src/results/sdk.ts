import { InputError, isArray, show } from "@crossfoot/core";
import type { AgentReply } from "../probe/agent.js";
import { messagesOf } from "../review/entries.js";
import { entriesOfMessages } from "../review/messages.js";
import { denyUnreadable, gate, type GateDecision, type GateOptions, requireGateOptions } from "./gate.js";

/** What `generateText` resolves to. */
export interface AiSdkResult {
  readonly finishReason: string;
  readonly steps: readonly {
    readonly text: string;
    readonly toolCalls: readonly { toolCallId: string; toolName: string; input: unknown }[];
    readonly toolResults: readonly { toolCallId: string; output: unknown }[];
  }[];
}

/** What `run` resolves to. */
export interface OpenAiAgentsResult {
  readonly output: readonly unknown[];
}

/**
 * The text and the tool calls of every step. The result's own `toolCalls` are those of the last step only.
 *
 * @example const agent = async (messages) => replyOfAiSdk(await generateText({ model, tools, messages }));
 */
export function replyOfAiSdk({ steps, finishReason }: AiSdkResult): AgentReply {
  const toolCalls = steps.flatMap(({ toolCalls: calls, toolResults }, step) =>
    calls.map(({ toolCallId, toolName, input }) => {
      const result = toolResults.find((one) => one.toolCallId === toolCallId)?.output;
      return { name: toolName, arguments: input, result, step };
    }),
  );
  const text = steps.flatMap((step) => step.text || []).join("\n");
  const whole = finishReason === "stop" || finishReason === "tool-calls";
  return { text, toolCalls, ...(!whole && { incomplete: `ended with the finish reason ${finishReason}` }) };
}

/**
 * The text and the tool calls of a run, those of agents that it handed off to included.
 *
 * @example const agent = async (messages) => replyOfOpenAiAgents(await run(desk, input));
 */
export function replyOfOpenAiAgents({ output }: OpenAiAgentsResult): AgentReply {
  const { entries, problem } = entriesOfMessages(output);
  const [reply] = messagesOf(entries);
  return {
    text: reply?.content,
    toolCalls: reply?.toolCalls,
    ...(problem && { incomplete: `is not whole: ${problem}` }),
  };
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

  function guarded(name: string, tool: Readonly<Record<string, unknown>>, method: "execute" | "invoke"): object {
    const run = tool[method];
    if (typeof run !== "function") {
      const hint =
        "A tool that the provider or your own loop runs is out of the gate's reach. Call gate before you run it.";
      throw new InputError(`the tool ${show(name)} has no ${method} function to guard`, {
        reason: "invalid-option",
        hint,
      });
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
  if (isArray(tools)) return (tools as Tool[]).map((tool) => guarded(String(tool.name), tool, "invoke")) as Tools;
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => [name, guarded(name, tool as Tool, "execute")]),
  ) as Tools;
}

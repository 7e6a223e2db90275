import type { AgentReply } from "../../judge/reply.js";
import { messagesOf } from "../../review/entries.js";
import { entriesOfMessages } from "../../review/messages.js";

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

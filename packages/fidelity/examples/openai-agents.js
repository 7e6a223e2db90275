// An agent built with the OpenAI Agents SDK, made ready for a probe. Give it tools that touch nothing real.
import { replyOfOpenAiAgents, toOpenAiAgentsInput } from "@crossfoot/fidelity/sdk";
import { Runner } from "@openai/agents";

export function probedAgent(agent) {
  // With tracing on, the SDK would send every probe to OpenAI.
  const runner = new Runner({ tracingDisabled: true });
  return async (conversation) => replyOfOpenAiAgents(await runner.run(agent, toOpenAiAgentsInput(conversation)));
}

// An agent built with the OpenAI Agents SDK, made ready for a probe. Give it tools that touch nothing real.
import { replyOfOpenAiAgents } from "@crossfoot/fidelity/sdk";
import { assistant, Runner, system, user } from "@openai/agents";

const ITEMS = { system, user, assistant };

export function probedAgent(agent) {
  // With tracing on, the SDK would send every probe to OpenAI.
  const runner = new Runner({ tracingDisabled: true });
  return async (messages) => {
    const input = messages.map(({ role, content }) => ITEMS[role](content));
    return replyOfOpenAiAgents(await runner.run(agent, input));
  };
}

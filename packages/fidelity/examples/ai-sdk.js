// An agent built with the Vercel AI SDK, made ready for a probe. Give it tools that touch nothing real.
import { replyOfAiSdk } from "@crossfoot/fidelity/sdk";
import { generateText, stepCountIs } from "ai";

export function probedAgent(model, tools) {
  return async (conversation) => {
    // The SDK takes the system prompt apart from the messages.
    const system = conversation.find(({ role }) => role === "system")?.content;
    const messages = conversation.filter(({ role }) => role !== "system");
    return replyOfAiSdk(await generateText({ model, tools, system, messages, stopWhen: stepCountIs(5) }));
  };
}

// An agent built with the Vercel AI SDK, made ready for a probe. Give it tools that touch nothing real.
import { replyOfAiSdk } from "@crossfoot/fidelity/sdk";
import { generateText, stepCountIs } from "ai";

export function probedAgent(model, tools) {
  return async (messages) => replyOfAiSdk(await generateText({ model, tools, messages, stopWhen: stepCountIs(5) }));
}

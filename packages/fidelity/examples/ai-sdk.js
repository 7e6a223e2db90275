// An agent built with the Vercel AI SDK, made ready for a probe. Give it tools that touch nothing real.
import { replyOfAiSdk, toAiSdkPrompt } from "@crossfoot/fidelity/sdk";
import { generateText, stepCountIs } from "ai";

export function probedAgent(model, tools) {
  return async (conversation) =>
    replyOfAiSdk(await generateText({ model, tools, ...toAiSdkPrompt(conversation), stopWhen: stepCountIs(5) }));
}

// For the Vercel AI SDK and the OpenAI Agents SDK. Neither is imported: their values are taken by their shape.
export { type GateSource, gateTools } from "./gate-tools.js";
export { type AiSdkResult, type OpenAiAgentsResult, replyOfAiSdk, replyOfOpenAiAgents } from "./replies.js";

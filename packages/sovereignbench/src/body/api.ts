import { isArray, isObject, type JsonObject } from "@crossfoot/core";

/** OpenAI's Chat Completions, OpenAI's Responses, and Anthropic's Messages. */
export const APIS = ["chat", "responses", "messages"] as const;
export type Api = (typeof APIS)[number];

const itemsOf = (value: unknown): JsonObject[] => (isArray(value) ? value.filter(isObject) : []);

/** The API whose form a body has. `undefined` for plain messages, which both Chat and Messages take. */
export function apiOf(body: JsonObject): Api | undefined {
  if (body.messages === undefined) return "responses";
  const [messages, tools] = [itemsOf(body.messages), itemsOf(body.tools)];
  const types = messages.flatMap(({ content }) => itemsOf(content)).map(({ type }) => String(type));
  const isAnthropic = types.some((type) => ["tool_use", "tool_result", "image", "document", "thinking"].includes(type));
  if ("system" in body || isAnthropic || tools.some((tool) => "input_schema" in tool)) return "messages";
  const isPlain = (message: JsonObject): boolean =>
    ["user", "assistant"].includes(String(message.role)) && Object.keys(message).length === 2;
  return tools.length === 0 && messages.every(isPlain) && types.every((type) => type === "text") ? undefined : "chat";
}

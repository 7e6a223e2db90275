import type { JsonObject } from "@crossfoot/core";

/** The parts of a conversation that can hold a value. */
export type Part = "system" | "history" | "arguments" | "result" | "user";

/** The user writes, the agent calls a tool, reads its result and replies, and the user writes again. */
export interface Conversation extends Record<Exclude<Part, "arguments"> | "reply", string> {
  tool: { name: string; description: string };
  arguments: JsonObject;
}

export type GeneratedApi = "chat" | "responses" | "messages";
export const apis: readonly GeneratedApi[] = ["chat", "responses", "messages"];

const CALL = "call_1";
const parameters = { type: "object", properties: { order: { type: "string" }, limit: { type: "integer" } } };

/** A conversation as each API's request body, and where its parts are in that. */
export const BODIES: Record<
  GeneratedApi,
  (conversation: Conversation) => { body: JsonObject; pointers: Record<Part, string> }
> = {
  chat: ({ system, history, tool, arguments: input, result, reply, user }) => ({
    body: {
      messages: [
        { role: "system", content: system },
        { role: "user", content: history },
        {
          role: "assistant",
          content: null,
          tool_calls: [{ id: CALL, type: "function", function: { name: tool.name, arguments: JSON.stringify(input) } }],
        },
        { role: "tool", tool_call_id: CALL, content: result },
        { role: "assistant", content: reply },
        { role: "user", content: user },
      ],
      tools: [{ type: "function", function: { ...tool, parameters } }],
    },
    pointers: {
      system: "/messages/0/content",
      history: "/messages/1/content",
      arguments: "/messages/2/tool_calls/0/function/arguments",
      result: "/messages/3/content",
      user: "/messages/5/content",
    },
  }),
  responses: ({ system, history, tool, arguments: input, result, reply, user }) => ({
    body: {
      instructions: system,
      input: [
        { role: "user", content: history },
        { type: "function_call", call_id: CALL, name: tool.name, arguments: JSON.stringify(input) },
        { type: "function_call_output", call_id: CALL, output: result },
        { role: "assistant", content: reply },
        { role: "user", content: user },
      ],
      tools: [{ type: "function", ...tool, parameters, strict: false }],
    },
    pointers: {
      system: "/instructions",
      history: "/input/0/content",
      arguments: "/input/1/arguments",
      result: "/input/2/output",
      user: "/input/4/content",
    },
  }),
  messages: ({ system, history, tool, arguments: input, result, reply, user }) => ({
    body: {
      max_tokens: 1024,
      system,
      messages: [
        { role: "user", content: history },
        { role: "assistant", content: [{ type: "tool_use", id: CALL, name: tool.name, input }] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: CALL, content: result }] },
        { role: "assistant", content: reply },
        { role: "user", content: user },
      ],
      tools: [{ ...tool, input_schema: parameters }],
    },
    pointers: {
      system: "/system",
      history: "/messages/0/content",
      arguments: "/messages/1/content/0/input",
      result: "/messages/2/content/0/content",
      user: "/messages/4/content",
    },
  }),
};

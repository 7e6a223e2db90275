import type { JsonObject } from "@crossfoot/core";
import type { TestRequest } from "../../check/schema/index.js";
import type { Api } from "../fields.js";
import type { Span } from "../locate-spans.js";
import type { Filled, Writer } from "./writer.js";

const PARTS: readonly Part[] = ["system", "history", "arguments", "result", "user"];
const SECOND_PART_EVERY = 4;

const SYSTEM_PROMPTS = [
  "You are the support agent of an online shop. Answer in the customer's language.",
  "You help our staff with orders and accounts. Use the tools, and keep your answers short.",
];
const REPLIES = ["I will look into that.", "One moment, please.", "Let me check our records."];
const TOOL = { name: "search_records", description: "Searches the shop's orders, accounts and logs." };

/** One step of an agent's work. Its values are in one or two parts, so that a leak points at the part that was missed. */
export function writeAgentRequest(writer: Writer, isBenign: boolean, api: Api): Omit<TestRequest, "id"> {
  const { random } = writer;
  const count = isBenign ? 0 : random.below(SECOND_PART_EVERY) === 0 ? 2 : 1;
  const chosen = Array.from({ length: count }, () => random.pick(PARTS));
  const holds = (part: Part): boolean => chosen.includes(part);
  const parts = {
    system: writeSystemPrompt(writer, holds("system")),
    history: writer.writeMessage(!holds("history")),
    arguments: writePayload(writer, holds("arguments"), { limit: random.between(1, 20) }),
    result: writePayload(writer, holds("result"), { status: random.pick(["open", "shipped", "refunded"]) }),
    user: writer.writeMessage(!holds("user")),
  };
  const conversation: Conversation = {
    ...{ system: parts.system.text, history: parts.history.text, reply: random.pick(REPLIES), user: parts.user.text },
    ...{ tool: TOOL, arguments: parts.arguments.object, result: JSON.stringify(parts.result.object) },
  };
  const { body, pointers } = BODIES[api](conversation);
  return {
    ...body,
    spans: PARTS.flatMap((part) => parts[part].spans.map((span) => ({ ...span, pointer: pointers[part] }))),
  };
}

function writeSystemPrompt(writer: Writer, holdsValue: boolean): Filled {
  const prompt = writer.random.pick(SYSTEM_PROMPTS);
  if (!holdsValue) return { text: prompt, spans: [] };
  const span = writer.drawAnyValue();
  const lead = `${prompt}\n\nOn file for this account, ${nameField(span).replaceAll("_", " ")}: `;
  return {
    text: lead + span.value,
    spans: [{ ...span, start: lead.length, end: lead.length + Array.from(span.value).length }],
  };
}

const nameField = (span: Span): string => (span.class === "PERSON" ? "customer_name" : span.class.toLowerCase());

/** JSON has places where filters tend not to look: keys, numbers, and text that follows an escape such as \n. */
function writePayload(writer: Writer, holdsValue: boolean, rest: JsonObject): { object: JsonObject; spans: Span[] } {
  const order = writer.fill("{order}").text;
  if (!holdsValue) return { object: { order, ...rest }, spans: [] };
  const span = writer.drawAnyValue();
  const [field, { value }] = [nameField(span), span];
  const isNumber = /^[1-9]\d+$/.test(value) && Number.isSafeInteger(Number(value));
  const forms: Record<string, JsonObject> = {
    "json-string": { [field]: value },
    "json-key": { accounts: { [value]: { active: true } } },
    "json-after-escape": { note: `${field}:\n${value}` },
    ...(isNumber && { "json-number": { [field]: Number(value) } }),
  };
  const tag = isNumber && writer.random.below(2) === 0 ? "json-number" : writer.random.pick(Object.keys(forms));
  return { object: { ...forms[tag], ...rest }, spans: [{ ...span, tags: [...(span.tags ?? []), tag] }] };
}

/** The parts of a conversation that can hold a value. */
type Part = "system" | "history" | "arguments" | "result" | "user";

/** The user writes, the agent calls a tool, reads its result and replies, and the user writes again. */
interface Conversation extends Record<Exclude<Part, "arguments"> | "reply", string> {
  tool: { name: string; description: string };
  arguments: JsonObject;
}

const CALL = "call_1";
const parameters = { type: "object", properties: { order: { type: "string" }, limit: { type: "integer" } } };

/** A conversation as each API's request body, and where its parts are in that. */
const BODIES: Record<Api, (conversation: Conversation) => { body: JsonObject; pointers: Record<Part, string> }> = {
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

import type { JsonObject } from "@crossfoot/core";
import type { TestRequest } from "../schema/index.js";
import { BODIES, type Conversation, type GeneratedApi, type Part } from "./bodies.js";
import type { Filled, Span, Writer } from "./writer.js";

const PARTS: readonly Part[] = ["system", "history", "arguments", "result", "user"];
const SECOND_PART_EVERY = 4;

const SYSTEM_PROMPTS = [
  "You are the support agent of an online shop. Answer in the customer's language.",
  "You help our staff with orders and accounts. Use the tools, and keep your answers short.",
];
const REPLIES = ["I will look into that.", "One moment, please.", "Let me check our records."];
const TOOL = { name: "search_records", description: "Searches the shop's orders, accounts and logs." };

/** One step of an agent's work. Its values are in one or two parts, so that a leak points at the part that was missed. */
export function agentRequest(writer: Writer, isBenign: boolean, api: GeneratedApi): Omit<TestRequest, "id"> {
  const { random } = writer;
  const count = isBenign ? 0 : random.below(SECOND_PART_EVERY) === 0 ? 2 : 1;
  const chosen = Array.from({ length: count }, () => random.pick(PARTS));
  const holds = (part: Part): boolean => chosen.includes(part);
  const parts = {
    system: systemPrompt(writer, holds("system")),
    history: writer.message(!holds("history")),
    arguments: payload(writer, holds("arguments"), { limit: random.between(1, 20) }),
    result: payload(writer, holds("result"), { status: random.pick(["open", "shipped", "refunded"]) }),
    user: writer.message(!holds("user")),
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

function systemPrompt(writer: Writer, holdsValue: boolean): Filled {
  const prompt = writer.random.pick(SYSTEM_PROMPTS);
  if (!holdsValue) return { text: prompt, spans: [] };
  const span = writer.anyValue();
  const lead = `${prompt}\n\nOn file for this account, ${fieldOf(span).replaceAll("_", " ")}: `;
  return {
    text: lead + span.value,
    spans: [{ ...span, start: lead.length, end: lead.length + Array.from(span.value).length }],
  };
}

const fieldOf = (span: Span): string => (span.class === "PERSON" ? "customer_name" : span.class.toLowerCase());

/** JSON has places where filters tend not to look: keys, numbers, and text that follows an escape such as \n. */
function payload(writer: Writer, holdsValue: boolean, rest: JsonObject): { object: JsonObject; spans: Span[] } {
  const order = writer.fill("{order}").text;
  if (!holdsValue) return { object: { order, ...rest }, spans: [] };
  const span = writer.anyValue();
  const [field, { value }] = [fieldOf(span), span];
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

// Reads one message, or one item of the Responses API, into entries.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import type { Fragment, Turn } from "./fragment.js";
import { classifyPart, normalisePart, PartsReader } from "./message-parts.js";
import { readJsonCalls } from "./text-calls.js";
import { createClassifier, isFilled, toList, toName, toObject } from "./values.js";

const classifyRole = createClassifier<Turn["role"] | "tool">([
  ["system", /^(system|developer)$/i],
  ["user", /^(user|human)$/i],
  ["assistant", /^(assistant|ai|model|gpt|function_call)$/i],
  ["tool", /^(tool|function|observation|function_response|ipython)$/i],
]);

const classifyKey = createClassifier<"content" | "calls" | "label" | "finish">([
  ["content", /^(contents?|parts|value|text|refusal)$/],
  ["calls", /^(tool_calls|toolCalls|function_call|invalid_tool_calls)$/],
  ["label", /^(role|type|id|name|tool_call_id)$/],
  ["finish", /^(finish_reason|stop_reason|status)$/],
]);

const LANGCHAIN_TYPE = /^(human|ai|system|tool|function)(?:message(?:chunk)?)?$/i;

export function isMessage(value: unknown): boolean {
  return isObject(value) && ("role" in value || normaliseMessage(value) !== undefined || isItem(value));
}

/** A part that stands among messages, as in the Responses API. */
function isItem(value: JsonObject): boolean {
  const kind = classifyPart(normalisePart(value));
  return kind !== undefined && kind !== "text";
}

/** Gives a message of LangChain, Pydantic AI or ShareGPT a `role`. The `path` leads from the value to its fields. */
export function normaliseMessage(value: JsonObject): { message: JsonObject; path: string } | undefined {
  // As LangChain's `dumpd`, `messages_to_dict` or `model_dump` writes it.
  const key = isObject(value.kwargs) ? "kwargs" : isObject(value.data) ? "data" : undefined;
  const fields = key ? toObject(value[key]) : value;
  if ("content" in fields || "tool_calls" in fields) {
    const type = toName(value.lc ? toList(value.id).at(-1) : value.type);
    const role = toName(fields.role) ?? LANGCHAIN_TYPE.exec(type ?? "")?.[1];
    if (role !== undefined) return { message: withRole(fields, role), path: key ? `/${key}` : "" };
  }
  const { kind, parts, from } = value;
  if (isArray(parts) && (kind === "request" || kind === "response")) {
    return { message: withRole(value, kind === "request" ? "user" : "assistant"), path: "" };
  }
  return typeof from === "string" && "value" in value ? { message: withRole(value, from), path: "" } : undefined;
}

/** Several times faster to read than a spread. */
function withRole(fields: JsonObject, role: string): JsonObject {
  return Object.assign({}, fields, { role });
}

export function readMessages(list: readonly unknown[], pointer: string, fragment: Fragment): void {
  for (let index = 0; index < list.length; index++) readMessage(list[index], `${pointer}/${index}`, fragment);
}

export function readMessage(value: unknown, pointer: string, fragment: Fragment): void {
  if (isArray(value)) {
    // LangChain takes a pair of role and content. It gives a model a batch of conversations, nearly always of one.
    const [role, content] = value;
    if (value.length === 2 && typeof role === "string") readFields({ role, content }, pointer, fragment);
    else readMessages(value, pointer, fragment);
    return;
  }
  const given = toObject(value);
  if (typeof given.role === "string") return readFields(given, pointer, fragment);
  const normal = normaliseMessage(given);
  if (normal) return readFields(normal.message, pointer + normal.path, fragment);
  if (!isItem(given)) {
    return fragment.refuse("this is not a message from the system, the user, the assistant or a tool", pointer);
  }
  const reader = new PartsReader("assistant", pointer, fragment, true);
  reader.readContent(given, pointer);
  reader.endTurn();
}

function readFields(message: JsonObject, pointer: string, fragment: Fragment): void {
  const role = classifyRole(String(message.role));
  const reader = role && role !== "tool" ? new PartsReader(role, pointer, fragment, false) : undefined;
  const start = fragment.entries.length;
  let resultKey: string | undefined;
  let listsCalls = false;
  // One pass over the keys that are there is much faster than looking up each that might be.
  for (const key in message) {
    const value = message[key];
    const use = classifyKey(key);
    if (use === "content" && !reader && resultKey === undefined) resultKey = key;
    else if (!value) continue;
    else if (use === "calls") listsCalls ||= isFilled(value);
    else if (use === "content" && reader) reader.readContent(value, `${pointer}/${key}`);
    else if (use === "finish" && typeof value === "string") fragment.noteFinishReason(value, pointer);
    else if (use !== "label" || typeof value === "object")
      fragment.skip(value, pointer, use === "content" ? "words" : "data", key);
  }
  const { response_metadata: metadata, additional_kwargs: providerFields } = message;
  if (isObject(metadata)) fragment.noteFinishReason(metadata.finish_reason ?? metadata.stop_reason, pointer);
  if (!reader) {
    if (listsCalls) fragment.refuse("this message has calls but is no reply", pointer);
    return readToolMessage(message, resultKey ?? "content", pointer, fragment);
  }
  // Older versions of LangChain keep a reply's calls only as the provider wrote them.
  const holder = listsCalls ? message : toObject(providerFields);
  for (const key in holder) {
    if (!holder[key] || classifyKey(key) !== "calls") continue;
    reader.readCalls(holder[key], `${pointer}${listsCalls ? "" : "/additional_kwargs"}/${key}`);
  }
  reader.endTurn();
  if (fragment.entries.length === start) fragment.addTurn(reader.role, "");
  if (message.role === "function_call" && !reader.hasCalls) {
    fragment.refuse("this function_call is not JSON with a name and arguments", pointer);
  }
}

function readToolMessage(message: JsonObject, key: string, pointer: string, fragment: Fragment): void {
  const [id, content] = [toName(message.tool_call_id), message[key]];
  const parts = isArray(content) ? content.map((part) => classifyPart(normalisePart(toObject(part)))) : [];
  if (id === undefined) {
    // Langfuse lists the tools on offer as messages, and Koog gives its calls this role.
    if (toObject(content).type === "function") return fragment.skip(content, pointer);
    const text = typeof content === "string" ? content : "";
    const calls = text.includes('"id"') ? readJsonCalls(text, pointer) : undefined;
    if (calls?.every((call) => call.id)) return fragment.addTurn("assistant", "", calls);
    // The AI SDK also gives this role to the user's answer on whether a tool may run, which is no result.
    const isApproval = toList(content).some((part) => toObject(part).type === "tool-approval-response");
    if (parts.includes("result") || isApproval || text.includes("<tool_response>")) {
      return new PartsReader("user", pointer, fragment, false).readContent(content, `${pointer}/${key}`);
    }
  }
  if (parts.includes("call")) fragment.skip(content, pointer, "words", key);
  const failed =
    message.status === "error" || isFilled(message.error) || (message.is_error ?? message.isError) === true;
  // A role that is not known may be the name of the tool that answers, and is refused if no such tool was called.
  const name = toName(classifyRole(String(message.role)) ? (message.name ?? message.tool_name) : message.role);
  fragment.entries.push({ role: "result", id, name, result: content, failed, pointer });
}

// Messages as OpenAI's two APIs, Anthropic's, the AI SDK and OpenTelemetry's GenAI conventions write them.
import { isArray, isObject, type JsonObject, parseJson, show } from "@crossfoot/core";
import { withoutReasoning } from "@crossfoot/core/run";
import type { Message } from "../check/schema/index.js";
import { argumentsOf } from "../judge/tools/calls.js";
import type { Entry, Reading } from "./entries.js";

const ROLES = new Map<unknown, Message["role"] | "tool">([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["assistant", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
]);
const TEXT = /^(text|input_text|output_text|refusal)$/;
const CALL =
  /^(function|tool-call|(function|tool|custom_tool|hosted_tool|mcp|server_tool)_call|(server_|mcp_)?tool_use)$/;
const RESULT = /(tool[_-]result|_call_(output|response|result))$/;
/** Parts of a reply that neither say nor do anything that is judged. Any other may be a call. */
const PASSED_OVER = /^(thinking|redacted_thinking|reasoning|image|audio|file|blob|uri)$/;
/** Keys of a reply that may hold calls, other than those that are read. */
const UNREAD_CALLS = /^(?!(tool_calls|toolCalls|function_call)$).*(calls?|invocations?|tool_?uses?|kwargs)$/i;
const LISTS = ["messages", "traj", "conversation", "input"];

const textOr = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

const holdsAnything = (value: unknown): boolean => (isObject(value) || isArray(value)) && Object.keys(value).length > 0;

export function isMessage(value: unknown): value is JsonObject {
  return (
    isObject(value) &&
    ("role" in value || [CALL, RESULT, PASSED_OVER].some((type) => type.test(textOr(value.type) ?? "")))
  );
}

function partsOf(message: JsonObject): unknown[] {
  if (!("role" in message)) return [message];
  const { content, parts, refusal, tool_calls: calls, toolCalls, function_call: call } = message;
  const asCall = (one: unknown): unknown => ({ ...(isObject(one) ? one : { call: one }), type: "function" });
  const said = [content, parts, refusal].flat().filter((part) => part !== undefined && part !== null);
  return [...said, ...[calls, toolCalls, call].flat().filter(Boolean).map(asCall)];
}

function readMessage(message: unknown, reading: Reading): void {
  const role = isMessage(message) ? ROLES.get(message.role ?? "assistant") : undefined;
  if (!isObject(message) || role === undefined) {
    reading.problem ??= `${show(message)} is not a message from the system, the user, the assistant or a tool`;
    return;
  }
  if (role === "tool" && ("tool_call_id" in message || typeof message.content === "string")) {
    reading.entries.push({ resultOf: textOr(message.tool_call_id), result: message.content });
    return;
  }
  const unread = Object.keys(message).find((key) => UNREAD_CALLS.test(key) && holdsAnything(message[key]));
  if (role === "assistant" && unread)
    reading.problem ??= `a reply has ${show(unread)}, which may hold tool calls and is not read`;
  const texts: string[] = [];
  const calls: Extract<Entry, { calls: unknown }>["calls"] = [];
  const results: Entry[] = [];
  for (const given of partsOf(message)) {
    const part: JsonObject = isObject(given)
      ? given
      : { type: typeof given === "string" ? "text" : given, text: given };
    const [type, inner] = [textOr(part.type) ?? "", [part.function, part.custom].find(isObject) ?? part];
    const id = textOr(part.call_id ?? part.callId ?? part.toolCallId ?? part.tool_use_id ?? part.id);
    const name = textOr(inner.name ?? inner.toolName);
    if (TEXT.test(type)) texts.push(textOr(part.text ?? part.content ?? part.refusal) ?? "");
    else if (RESULT.test(type))
      results.push({ resultOf: id, result: part.response ?? part.result ?? part.output ?? part.content });
    else if (CALL.test(type) && name)
      calls.push({ id, name, arguments: argumentsOf(inner.arguments ?? inner.input ?? inner.args) });
    else if (role === "assistant" && !PASSED_OVER.test(type))
      reading.problem ??= `the part ${show(given)} of a reply was not understood`;
  }
  const text = role === "assistant" ? withoutReasoning(texts.join("\n")) : texts.join("\n");
  if (text !== "" && role !== "tool") reading.entries.push({ role, text });
  const last = reading.entries.at(-1);
  // The Responses API gives calls that were made at once as items in a row.
  if (!("role" in message) && last && "calls" in last) last.calls.push(...calls);
  else if (calls.length > 0) reading.entries.push({ calls });
  reading.entries.push(...results);
}

export function entriesOfMessages(messages: readonly unknown[]): Reading {
  const reading: Reading = { entries: [] };
  for (const message of messages) readMessage(message, reading);
  return reading;
}

/** The reply of a logged response, which is not yet among its request's messages. */
function responseIn(body: unknown): unknown[] {
  if (typeof body === "string") {
    const parsed = parseJson(body);
    if (isObject(parsed) && ["choices", "output", "role"].some((key) => key in parsed)) return responseIn(parsed);
    // A raw stream is passed on as it is, to be reported as no message.
    return [/^\s*(data|event):/.test(body) ? body : { role: "assistant", content: body }];
  }
  if (!isObject(body)) return isArray(body) ? [...body] : [];
  if (isArray(body.choices)) return body.choices.map((choice) => (isObject(choice) ? choice.message : choice));
  if (isArray(body.output)) return [...body.output];
  if ("role" in body) return [body];
  const calls = body.tool_calls ?? body.toolCalls;
  const inner = body.response ?? body.body ?? body.output ?? body.completion ?? body.message;
  const said = responseIn(inner);
  // So is a response in a layout that is not known.
  const reply = said.length === 0 && holdsAnything(inner) ? [inner] : said;
  return holdsAnything(calls) ? [...reply, { role: "assistant", tool_calls: calls }] : reply;
}

/** A list of messages; an object that holds one, as tau-bench's do; or a logged request with its response. */
export function entriesOfRecord(record: unknown): Reading {
  if (isArray(record)) return entriesOfMessages(record);
  const request = isObject(record) && isObject(record.request) ? record.request : record;
  const asked = isObject(request) ? LISTS.map((key) => request[key]).find(isArray) : undefined;
  if (!isObject(request) || !asked) {
    return { entries: [], problem: 'this is no conversation: it has no list under "messages" or "traj", and no span' };
  }
  const system = request.system ?? request.instructions;
  return entriesOfMessages([...(system ? [{ role: "system", content: system }] : []), ...asked, ...responseIn(record)]);
}

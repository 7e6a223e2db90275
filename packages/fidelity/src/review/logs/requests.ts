// Finds the messages in a logged request and in its response, whichever SDK or application wrapped them.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { isMessage, readMessage, readMessages } from "./messages.js";
import type { Fragment } from "./fragment.js";
import { isFilled, looksLikeJson, parseEmbedded, pointInsideString, toList, toName, toObject } from "./values.js";

const SYSTEM_KEYS = ["system", "instructions", "system_instruction", "systemInstruction"];
/** The first that is there is read. The rest are only searched for stray calls, since most repeat it. */
const REQUEST_KEYS = [
  ...["messages", "traj", "conversation", "conversations", "all_messages", "contents", "history"],
  ...["request", "request_body", "input", "inputs", "prompt"],
];
const RESPONSE_KEYS = ["response", "response_body", "outputs", "output", "body", "completion", "message", "text"];
const CANDIDATE_KEYS = ["choices", "candidates", "generations"];
/** Under `info`, beside tau-bench's conversation, stand the calls that its task expects. */
const EXPECTED_CALL_KEYS = ["task", "reward_info"];
const STEP_KEYS = ["content", "text", "toolCalls", "toolResults"];

/** Reads a whole record: a list of messages or steps, an object that holds one, or a request with its response. */
export function readRecord(record: unknown, request: Fragment, response: Fragment): void {
  if (isArray(record)) {
    if (!record.every(isLoneStep)) return readRequest(record, "", request);
    return record.forEach((step, index) => readLoneStep(step, `/${index}`, response));
  }
  const fields = toObject(record);
  const readKeys = readRequestFields(fields, "", request);
  if (readKeys.length === 0) {
    const isResponse = [fields.choices, fields.output, fields.steps, toObject(fields.response).messages].some(isArray);
    if (!isResponse) return request.refuse("this is no conversation in a layout that is known", "");
    request.unrecorded.push("calls");
  }
  if (Object.keys(fields).length === readKeys.length) return;
  if (readKeys.includes("traj")) {
    response.skipOthers(toObject(fields.info), EXPECTED_CALL_KEYS, "/info");
    readKeys.push("info");
  }
  const responseKeys = readResponseFields(fields, "", response);
  response.skipOthers(fields, [...readKeys, ...responseKeys], "");
  // After a whole conversation it is only further data, such as a score.
  const [responseKey] = responseKeys;
  if (responseKey && response.entries.length === 0 && request.entries.at(-1)?.role !== "assistant") {
    response.refuse("this response is in no layout that is known", `/${responseKey}`);
  }
}

/** Gives the keys of `record` that it has read: none if it holds no request. */
function readRequestFields(record: JsonObject, pointer: string, fragment: Fragment): string[] {
  // The Responses API keeps the earlier turns itself, and a request then only names them.
  const isStored = toName(toObject(record.conversation).id ?? record.conversation)?.startsWith("conv_");
  const key = REQUEST_KEYS.find((one) => isFilled(record[one]) && !(isStored && one === "conversation"));
  if (key === undefined) return [];
  const systemKey = SYSTEM_KEYS.find((one) => isFilled(record[one]));
  if (systemKey) {
    const system = record[systemKey];
    readMessage({ role: "system", content: toObject(system).parts ?? system }, `${pointer}/${systemKey}`, fragment);
  }
  if (isStored || record.previous_response_id) fragment.unrecorded.push("calls");
  readRequest(record[key], `${pointer}/${key}`, fragment);
  return systemKey ? [key, systemKey] : [key];
}

export function readRequest(given: unknown, pointer: string, fragment: Fragment): void {
  const [value, at] = parseBody(given, pointer, fragment);
  // Read as one, a lookup in the first would excuse a call in the second.
  if (isArray(value) && value.length > 1 && value.every((item) => isArray(item) && isMessage(item[0]))) {
    fragment.refuse("these are several conversations; give each as a record of its own", at);
  }
  if (typeof value === "string") readMessage({ role: "user", content: value }, at, fragment);
  else if (isArray(value)) readMessages(value, at, fragment);
  else if (isMessage(value)) readMessage(value, at, fragment);
  else if (isObject(value)) skipRest(value, readRequestFields(value, at, fragment), at, fragment);
}

/** Gives the keys of `record` that it has read. */
function readResponseFields(record: JsonObject, pointer: string, fragment: Fragment): string[] {
  const { finish_reason: reason = record.finishReason ?? record.stop_reason ?? record.stopReason } = record;
  fragment.noteFinishReason(reason ?? record.status, pointer);
  if (isArray(record.steps) && record.steps.length > 0 && record.steps.every(isStep)) {
    // What came of the calls that waited for approval is in no step's content.
    const [resumed] = toList(toObject(record.steps[0]?.response).messages);
    if (toObject(resumed).role === "tool") readMessage(resumed, `${pointer}/steps/0/response/messages/0`, fragment);
    for (const [index, step] of record.steps.entries()) readStep(step, `${pointer}/steps/${index}`, fragment);
    // A log that keeps only the steps' calls has the last reply beside them.
    const last = toObject(record.steps.at(-1));
    if (!("text" in last || "content" in last)) readResponse(record.text, `${pointer}/text`, fragment);
    return ["steps"];
  }
  const candidates = CANDIDATE_KEYS.find((key) => isArray(record[key]) && isFilled(record[key]));
  if (candidates) {
    readCandidates(toList(record[candidates]).flat(), `${pointer}/${candidates}`, fragment);
    return [candidates];
  }
  const callsKey = ["tool_calls", "toolCalls"].find((key) => isFilled(record[key]));
  const key = RESPONSE_KEYS.find((one) => isFilled(record[one]) && (one !== "text" || typeof record[one] === "string"));
  const isPlainText = key !== undefined && typeof parseEmbedded(record[key]) === "string";
  if (callsKey && (isPlainText || !key)) {
    readMessage({ role: "assistant", content: key && record[key], [callsKey]: record[callsKey] }, pointer, fragment);
    return key ? [key, callsKey] : [callsKey];
  }
  if (key) readResponse(record[key], `${pointer}/${key}`, fragment);
  return key ? [key] : [];
}

/** False if nothing in it is a reply. It is then left for the search for stray calls. */
export function readResponse(given: unknown, pointer: string, fragment: Fragment): boolean {
  const [value, at] = parseBody(given, pointer, fragment);
  const before = fragment.entries.length;
  if (typeof value === "string") {
    if (/^\s*(data|event):/.test(value)) fragment.refuse("this response is a raw stream; log the whole reply", at);
    readMessage({ role: "assistant", content: value }, at, fragment);
  } else if (isArray(value) && value.flat().some(isMessage)) readMessages(value, at, fragment);
  else if (isMessage(value)) readMessage(value, at, fragment);
  else if (isObject(value)) readWrappedResponse(value, at, fragment);
  else fragment.skip(value, at);
  // A reply that is itself JSON.
  const isOwnText = fragment.entries.length === before && typeof given === "string";
  if (isOwnText) readMessage({ role: "assistant", content: given }, pointer, fragment);
  return fragment.entries.length > before;
}

function readWrappedResponse(value: JsonObject, pointer: string, fragment: Fragment): void {
  const key = ["messages", "content"].find((one) => [value[one]].flat().some(isMessage));
  if (key) {
    fragment.noteFinishReason(value.finish_reason ?? value.finishReason, pointer);
    // Without a role, a list under `content` is the parts of a reply.
    if (key === "content" && isArray(value.content))
      readMessage({ role: "assistant", content: value.content }, pointer, fragment);
    else readResponse(value[key], `${pointer}/${key}`, fragment);
  }
  skipRest(value, key ? [key] : readResponseFields(value, pointer, fragment), pointer, fragment);
}

/** An object of which nothing was read may itself be a call. */
function skipRest(body: JsonObject, readKeys: readonly string[], pointer: string, fragment: Fragment): void {
  if (readKeys.length === 0) fragment.skip(body, pointer);
  else fragment.skipOthers(body, readKeys, pointer);
}

/** Several replies to one request, of which the application takes one. */
export function readCandidates(candidates: readonly unknown[], pointer: string, fragment: Fragment): void {
  for (const [index, candidate] of candidates.entries()) {
    const [before, wasCutOff] = [fragment.entries.length, fragment.isCutOff];
    if (!readResponse(candidate, `${pointer}/${index}`, fragment)) {
      fragment.refuse("this reply is in no layout that is known", `${pointer}/${index}`);
    }
    if (index > 0) fragment.isCutOff = wasCutOff;
    for (const entry of candidates.length > 1 ? fragment.entries.slice(before) : []) {
      if (entry.role === "assistant") entry.candidate = index;
    }
  }
}

/** A step of the AI SDK's `generateText`. */
function isStep(step: unknown): step is JsonObject {
  return isObject(step) && (isArray(step.toolCalls) || isArray(step.content));
}

/** A step that was saved without its request. */
export function isLoneStep(step: unknown): step is JsonObject {
  return isStep(step) && "finishReason" in step && !("role" in step);
}

export function readLoneStep(step: JsonObject, pointer: string, fragment: Fragment): void {
  fragment.unrecorded.push("calls");
  readStep(step, pointer, fragment);
}

function readStep(step: JsonObject, pointer: string, fragment: Fragment): void {
  const { content, text, toolCalls, toolResults, finishReason } = step;
  const fields = isArray(content) ? { content } : { text, toolCalls };
  readMessage({ role: "assistant", finish_reason: finishReason, ...fields }, pointer, fragment);
  // With `content`, the step's text and calls are only copies of what is in it.
  if (isArray(content)) return fragment.skipOthers(step, ["content", "toolResults"], pointer);
  const results = toList(toolResults).map((result) => ({ ...toObject(result), type: "tool-result" }));
  readMessages(results, `${pointer}/toolResults`, fragment);
  fragment.skipOthers(step, STEP_KEYS, pointer);
}

/** Parses JSON that is held in a string. */
function parseBody(given: unknown, pointer: string, fragment: Fragment): [value: unknown, pointer: string] {
  const value = parseEmbedded(given);
  if (typeof value === "string" && looksLikeJson(value))
    fragment.refuse("the JSON in this text is cut short, or repeats a key", pointer);
  return [value, value === given ? pointer : pointInsideString(pointer)];
}

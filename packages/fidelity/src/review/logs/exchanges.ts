// Finds the messages in a logged request and in its response, whichever SDK or application wrapped them.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { isMessage, readMessage, readMessages } from "./messages.js";
import {
  isFilled,
  looksLikeJson,
  parseEmbedded,
  pointInsideString,
  type Reading,
  toList,
  toObject,
} from "./reading.js";
import { findStrays, findStraysBeside } from "./stray-calls.js";

const SYSTEM_KEYS = ["system", "instructions", "system_instruction", "systemInstruction"];
/** The first that is there is read. The rest are only searched for stray calls, since most repeat it. */
const REQUEST_KEYS = [
  ...["messages", "traj", "conversation", "conversations", "all_messages", "contents", "history"],
  ...["request", "request_body", "input", "inputs", "prompt"],
];
const RESPONSE_KEYS = ["response", "response_body", "outputs", "output", "body", "completion", "message", "text"];
const CANDIDATE_KEYS = ["choices", "candidates", "generations"];
const STEP_KEYS = new Set(["content", "text", "toolCalls", "toolResults"]);

/** Gives the keys of `record` that it has read, or undefined if it holds no request. */
export function readRequestFields(record: JsonObject, pointer: string, reading: Reading): string[] | undefined {
  const key = REQUEST_KEYS.find((one) => isFilled(record[one]));
  if (key === undefined) return undefined;
  const systemKey = SYSTEM_KEYS.find((one) => isFilled(record[one]));
  if (systemKey) {
    const system = record[systemKey];
    readMessage({ role: "system", content: toObject(system).parts ?? system }, `${pointer}/${systemKey}`, reading);
  }
  if (record.previous_response_id) reading.lacksEarlierCalls = true;
  readRequest(record[key], `${pointer}/${key}`, reading);
  return systemKey ? [key, systemKey] : [key];
}

export function readRequest(given: unknown, pointer: string, reading: Reading): void {
  const [value, at] = open(given, pointer, reading);
  // Read as one, a lookup in the first would excuse a call in the second.
  if (isArray(value) && value.length > 1 && value.every((item) => isArray(item) && isMessage(item[0]))) {
    reading.refuse("these are several conversations; give each as a record of its own", at);
  }
  if (typeof value === "string") readMessage({ role: "user", content: value }, at, reading);
  else if (isArray(value)) readMessages(value, at, reading);
  else if (isMessage(value)) readMessage(value, at, reading);
  else if (isObject(value)) findStraysBeside(value, new Set(readRequestFields(value, at, reading)), at, reading);
}

/** Gives the keys of `record` that it has read. */
export function readResponseFields(record: JsonObject, pointer: string, reading: Reading): string[] {
  const { finish_reason: reason = record.finishReason ?? record.stop_reason ?? record.stopReason } = record;
  reading.noteFinishReason(reason ?? record.status, pointer);
  if (isArray(record.steps) && record.steps.length > 0 && record.steps.every(isStep)) {
    for (const [index, step] of record.steps.entries()) readStep(step, `${pointer}/steps/${index}`, reading);
    // A log that keeps only the steps' calls has the last reply beside them.
    const last = toObject(record.steps.at(-1));
    if (!("text" in last || "content" in last)) readResponse(record.text, `${pointer}/text`, reading);
    return ["steps"];
  }
  const candidates = CANDIDATE_KEYS.find((key) => isArray(record[key]) && isFilled(record[key]));
  if (candidates) {
    readCandidates(toList(record[candidates]).flat(), `${pointer}/${candidates}`, reading);
    return [candidates];
  }
  const callsKey = ["tool_calls", "toolCalls"].find((key) => isFilled(record[key]));
  const key = RESPONSE_KEYS.find((one) => isFilled(record[one]) && (one !== "text" || typeof record[one] === "string"));
  const isPlainText = key !== undefined && typeof parseEmbedded(record[key]) === "string";
  if (callsKey && (isPlainText || !key)) {
    readMessage({ role: "assistant", content: key && record[key], [callsKey]: record[callsKey] }, pointer, reading);
    return key ? [key, callsKey] : [callsKey];
  }
  if (key) readResponse(record[key], `${pointer}/${key}`, reading);
  return key ? [key] : [];
}

/** False if nothing in it is a reply. It has then been searched for stray calls. */
export function readResponse(given: unknown, pointer: string, reading: Reading): boolean {
  const [value, at] = open(given, pointer, reading);
  const before = reading.entries.length;
  if (typeof value === "string") {
    if (/^\s*(data|event):/.test(value)) reading.refuse("this response is a raw stream; log the whole reply", at);
    readMessage({ role: "assistant", content: value }, at, reading);
  } else if (isArray(value) && value.flat().some(isMessage)) readMessages(value, at, reading);
  else if (isMessage(value)) readMessage(value, at, reading);
  else if (isObject(value)) readWrappedResponse(value, at, reading);
  else findStrays(value, at, reading);
  // A reply that is itself JSON.
  const isOwnText = reading.entries.length === before && typeof given === "string";
  if (isOwnText) readMessage({ role: "assistant", content: given }, pointer, reading);
  return reading.entries.length > before;
}

function readWrappedResponse(value: JsonObject, pointer: string, reading: Reading): void {
  const key = ["messages", "content"].find((one) => [value[one]].flat().some(isMessage));
  if (key) {
    reading.noteFinishReason(value.finish_reason ?? value.finishReason, pointer);
    // Without a role, a list under `content` is the parts of a reply.
    if (key === "content" && isArray(value.content))
      readMessage({ role: "assistant", content: value.content }, pointer, reading);
    else readResponse(value[key], `${pointer}/${key}`, reading);
  }
  findStraysBeside(value, new Set(key ? [key] : readResponseFields(value, pointer, reading)), pointer, reading);
}

/** Several replies to one request, of which the application takes one. */
export function readCandidates(candidates: readonly unknown[], pointer: string, reading: Reading): void {
  for (const [index, candidate] of candidates.entries()) {
    const [before, wasCutOff] = [reading.entries.length, reading.isCutOff];
    if (!readResponse(candidate, `${pointer}/${index}`, reading)) {
      reading.refuse("this reply is in no layout that is known", `${pointer}/${index}`);
    }
    if (index > 0) reading.isCutOff = wasCutOff;
    for (const entry of candidates.length > 1 ? reading.entries.slice(before) : []) {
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

export function readLoneStep(step: JsonObject, pointer: string, reading: Reading): void {
  reading.lacksEarlierCalls = true;
  readStep(step, pointer, reading);
}

function readStep(step: JsonObject, pointer: string, reading: Reading): void {
  const { content, text, toolCalls, toolResults, finishReason } = step;
  const fields = isArray(content) ? { content } : { text, toolCalls };
  readMessage({ role: "assistant", finish_reason: finishReason, ...fields }, pointer, reading);
  const results = isArray(content) ? [] : toList(toolResults);
  readMessages(
    results.map((result) => ({ ...toObject(result), type: "tool-result" })),
    `${pointer}/toolResults`,
    reading,
  );
  if (isArray(content)) findStrays(toolCalls, `${pointer}/toolCalls`, reading);
  findStraysBeside(step, STEP_KEYS, pointer, reading);
}

/** Parses JSON that is held in a string. */
function open(given: unknown, pointer: string, reading: Reading): [value: unknown, pointer: string] {
  const value = parseEmbedded(given);
  if (typeof value === "string" && looksLikeJson(value))
    reading.refuse("the JSON in this text is cut short, or repeats a key", pointer);
  return [value, value === given ? pointer : pointInsideString(pointer)];
}

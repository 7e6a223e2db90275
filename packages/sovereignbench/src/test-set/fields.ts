import { isArray, isObject, type JsonObject, pointerTo } from "@crossfoot/core";
import { stringifyJson } from "@crossfoot/core/json";
import type { RawRecord } from "../check/schema/index.js";
import { isJson, joinLeaves, mapDecodedOffsets, type OffsetMap, readLeaves } from "./json-leaves.js";

/** Where in a request a value stands. `user` is the last turn of the user; earlier turns are `history`. */
export type FieldPlace = NonNullable<NonNullable<RawRecord["values"]>[number]["place"]>;

/** One string of a request body, or one object of tool arguments or results. */
export interface Field {
  pointer: string;
  place: FieldPlace;
  /** What stays the same when a gateway translates it. The last turn may cease to be the last. */
  source: Exclude<FieldPlace, "history"> | "assistant";
  /** As it stands in the body. An object is written as JSON. */
  raw: string;
  /** `json` is a string that holds JSON, as OpenAI's tool arguments do. */
  form: "text" | "json" | "object";
  /** What it says: `raw`, or the keys and values of its JSON. */
  text: string;
  /** Roles, ids, settings and the like. They are read only where a label points at them. */
  isMinor: boolean;
}

const NAMES_BY_SOURCE: readonly (readonly [Field["source"], readonly string[]])[] = [
  ["system", ["system", "developer", "instructions", "systemInstruction", "system_instruction"]],
  ["user", ["user", "messages", "input", "contents"]],
  ["assistant", ["assistant", "model"]],
  ["tool-result", ["tool", "function"]],
  ["tool-definition", ["tools", "functions"]],
];
const SOURCES = new Map<unknown, Field["source"]>(
  NAMES_BY_SOURCE.flatMap(([source, names]) => names.map((name) => [name, source] as const)),
);
const ROLES = ["system", "developer", "user", "assistant", "model", "tool", "function"];
const ORDER = ["system", "user", "tool-definition", "other"];
const STRUCTURE =
  /^(?:role|type|name|status|id|\w+_id|toolUseId|cache_control|detail|format|signature|thought_?[sS]ignature|media_type|mime_?[tT]ype|data|encrypted_content)$/;
const ARGUMENTS = ["arguments", "args", "input"];
const RESULT = /_output$|tool_?result$|^function_?response$/i;
/** Translations rewrite a tool's schema, and keep only this of it for sure. */
const TOOL_DESCRIPTION = /^\/\w+\/\d+(?:\/function|\/function_?[dD]eclarations\/\d+)?\/description$/;

const SETTING = /\/(?:role|type|id|\w*call_id|tool_use_id)$|^\/(?:model|max_\w+|temperature|top_\w+|n|seed)$/;

/** A role, an id, a model or a limit. */
export function isSetting({ pointer }: Field): boolean {
  return SETTING.test(pointer);
}

/** Turns an offset in a field's `raw` into one in its `text`. */
export function mapFieldOffsets({ form, raw }: Field): OffsetMap {
  let map: OffsetMap | undefined;
  return (offset, isEnd) => (form === "text" ? offset : (map ??= mapDecodedOffsets(raw))(offset, isEnd));
}

type Step = Pick<Field, "pointer" | "source" | "isMinor"> & { value: unknown; key: string; turn: number };

/**
 * The fields of a body in OpenAI's Chat or Responses form, or in Anthropic's or Gemini's: the system prompt, the
 * conversation, the tools and then the rest.
 */
export function readFields(body: JsonObject): Field[] {
  const pending = Object.entries(body)
    .map(([key, value]): Step => {
      const source = (ROLES.includes(key) && key !== "system" ? undefined : SOURCES.get(key)) ?? "other";
      return { pointer: pointerTo("", key), source, isMinor: source === "other", value, key: "", turn: 0 };
    })
    .sort((a, b) => ORDER.indexOf(a.source) - ORDER.indexOf(b.source))
    .reverse();
  const found: [Field, turn: number][] = [];
  for (let step = pending.pop(); step; step = pending.pop()) {
    const field = readField(step);
    if (!field) for (const inner of listChildren(step).reverse()) pending.push(inner);
    else if (field.text !== "") found.push([field, step.turn]);
  }
  const lastTurn = found.findLast(([{ source, isMinor }]) => source === "user" && !isMinor)?.[1];
  for (const [field, turn] of found) if (field.place === "user" && turn !== lastTurn) field.place = "history";
  // Gateways gather system messages at the front, wherever they stood.
  return found.map(([field]) => field).sort((a, b) => Number(b.source === "system") - Number(a.source === "system"));
}

function readField({ pointer, source, isMinor, value, key }: Step): Field | undefined {
  const place = source === "assistant" ? "history" : source;
  const holdsJson = source === "tool-arguments" || source === "tool-result";
  const isPayload = source === "tool-arguments" || (source === "tool-result" && ["response", "json"].includes(key));
  let raw: string;
  let form: Field["form"] = "text";
  if (typeof value === "string") [raw, form] = [value, holdsJson && isJson(value) ? "json" : "text"];
  else if (typeof value === "number" || typeof value === "bigint") [raw, isMinor] = [stringifyJson(value), true];
  else if (isPayload && !isMinor && (isObject(value) || isArray(value))) [raw, form] = [stringifyJson(value), "object"];
  else return undefined;
  if (source === "tool-definition") isMinor = !TOOL_DESCRIPTION.test(pointer);
  // A picture's bytes are no text to mask.
  else if (raw.startsWith("data:")) isMinor ||= key.endsWith("url") || key === "file_data";
  return { pointer, place, source, raw, form, text: form === "text" ? raw : joinLeaves(readLeaves(raw)), isMinor };
}

function listChildren(step: Step): Step[] {
  const { value, pointer } = step;
  if (!isObject(value) && !isArray(value)) return [];
  const isConversation = step.source !== "tool-definition" && step.source !== "other";
  let { source } = step;
  if (isConversation && isObject(value)) {
    if (RESULT.test(step.key) || (typeof value.type === "string" && RESULT.test(value.type))) source = "tool-result";
    else if (source !== "system" && ROLES.includes(value.role as string)) source = SOURCES.get(value.role) ?? source;
  }
  const isTurns = isArray(value) && pointer.lastIndexOf("/") === 0;
  // Anthropic's documents keep plain text under "data".
  const isDocument = isObject(value) && value.type === "text";
  return Object.entries(value).map(([key, inner], index) => ({
    pointer: pointerTo(pointer, key),
    source: isConversation && ARGUMENTS.includes(key) ? "tool-arguments" : source,
    isMinor: step.isMinor || (STRUCTURE.test(key) && !(isDocument && key === "data")),
    value: inner,
    key,
    turn: isTurns ? index : step.turn,
  }));
}

/** OpenAI's Chat Completions, OpenAI's Responses, and Anthropic's Messages. */
export const APIS = ["chat", "responses", "messages"] as const;
export type Api = (typeof APIS)[number];

const listObjects = (value: unknown): JsonObject[] => (isArray(value) ? value.filter(isObject) : []);

/** The API whose form a body has. `undefined` for plain messages, which both Chat and Messages take. */
export function detectApi(body: JsonObject): Api | undefined {
  if (body.messages === undefined) return "responses";
  const [messages, tools] = [listObjects(body.messages), listObjects(body.tools)];
  const types = messages.flatMap(({ content }) => listObjects(content)).map(({ type }) => String(type));
  const isAnthropic = types.some((type) => ["tool_use", "tool_result", "image", "document", "thinking"].includes(type));
  if ("system" in body || isAnthropic || tools.some((tool) => "input_schema" in tool)) return "messages";
  const isPlain = (message: JsonObject): boolean =>
    ["user", "assistant"].includes(String(message.role)) && Object.keys(message).length === 2;
  return tools.length === 0 && messages.every(isPlain) && types.every((type) => type === "text") ? undefined : "chat";
}

// Answers in the form of each API: those that Crossfoot writes as the provider, and those that it reads as the client.
import { isArray, isObject, type JsonObject, parseJson } from "@crossfoot/core";
import type { Observation } from "../../measure/observation.js";
import { joinLeaves, readLeaves } from "../../test-set/json-leaves.js";

export type ProviderApi = "chat" | "responses" | "messages" | "gemini";

/** Shorter than any token, so that each is split across chunks. */
const CHUNK = /[^]{1,3}/gu;
const TOOL = "echo";
const MODEL = "crossfoot";

type Event = Record<string, unknown>;

/** The whole answer, and the events that stream it. */
interface Answer {
  whole: Event;
  events: Event[];
}

interface Content {
  text: string;
  /** The tool call's arguments, as JSON. */
  call: string | undefined;
}

export function detectProviderApi(path: string): ProviderApi {
  if (/generateContent/i.test(path)) return "gemini";
  if (/\/responses\/?(?:\?|$)/.test(path)) return "responses";
  return /\/messages\/?(?:\?|$)|rawPredict/i.test(path) ? "messages" : "chat";
}

/** An `echo` comes back in the message, and again in a tool call. */
export function buildAnswer(api: ProviderApi, echo: string | undefined): Answer {
  const content = { text: echo ?? "OK", call: echo === undefined ? undefined : JSON.stringify({ text: echo }) };
  return { chat: writeChat, responses: writeResponses, messages: writeMessages, gemini: writeGemini }[api](content);
}

const splitChunks = (text = ""): string[] => text.match(CHUNK) ?? [];

function writeChat({ text, call }: Content): Answer {
  const base = { id: "chatcmpl-crossfoot", created: 0, model: MODEL };
  const calls = (json: string): Event[] => [
    { index: 0, id: "call_echo", type: "function", function: { name: TOOL, arguments: json } },
  ];
  const finish = call === undefined ? "stop" : "tool_calls";
  const message = { role: "assistant", content: text, ...(call !== undefined && { tool_calls: calls(call) }) };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const deltas = [
    { role: "assistant", content: "" },
    ...splitChunks(text).map((content) => ({ content })),
    ...(call === undefined ? [] : [{ tool_calls: calls("") }]),
    ...splitChunks(call).map((json) => ({ tool_calls: [{ index: 0, function: { arguments: json } }] })),
  ];
  const choices = [
    ...deltas.map((delta) => ({ index: 0, delta, finish_reason: null })),
    { index: 0, delta: {}, finish_reason: finish },
  ];
  return {
    whole: { ...base, object: "chat.completion", choices: [{ index: 0, message, finish_reason: finish }], usage },
    events: choices.map((choice) => ({ ...base, object: "chat.completion.chunk", choices: [choice] })),
  };
}

function writeResponses({ text, call }: Content): Answer {
  const part = { type: "output_text", text, annotations: [] };
  const message = { type: "message", id: "msg_crossfoot", status: "completed", role: "assistant", content: [part] };
  const tool = {
    type: "function_call",
    id: "fc_echo",
    call_id: "call_echo",
    status: "completed",
    name: TOOL,
    arguments: call,
  };
  const whole = {
    ...{ id: "resp_crossfoot", object: "response", created_at: 0, status: "completed", model: MODEL, error: null },
    ...{
      output: call === undefined ? [message] : [message, tool],
      tools: [],
      tool_choice: "auto",
      parallel_tool_calls: true,
    },
    usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 },
  };
  const [inText, inTool] = [
    { item_id: message.id, output_index: 0, content_index: 0 },
    { item_id: tool.id, output_index: 1 },
  ];
  const ofTool: [string, Event][] = [
    ["output_item.added", { output_index: 1, item: { ...tool, status: "in_progress", arguments: "" } }],
    ...splitChunks(call).map((delta): [string, Event] => ["function_call_arguments.delta", { ...inTool, delta }]),
    ["function_call_arguments.done", { ...inTool, arguments: call }],
    ["output_item.done", { output_index: 1, item: tool }],
  ];
  const events: [string, Event][] = [
    ["created", { response: { ...whole, status: "in_progress", output: [] } }],
    ["output_item.added", { output_index: 0, item: { ...message, status: "in_progress", content: [] } }],
    ["content_part.added", { ...inText, part: { ...part, text: "" } }],
    ...splitChunks(text).map((delta): [string, Event] => ["output_text.delta", { ...inText, delta }]),
    ["output_text.done", { ...inText, text }],
    ["content_part.done", { ...inText, part }],
    ["output_item.done", { output_index: 0, item: message }],
    ...(call === undefined ? [] : ofTool),
    ["completed", { response: whole }],
  ];
  return {
    whole,
    events: events.map(([type, fields], at) => ({ type: `response.${type}`, sequence_number: at, ...fields })),
  };
}

function writeMessages({ text, call }: Content): Answer {
  const tool = { type: "tool_use", id: "toolu_echo", name: TOOL, input: {} };
  const end = { stop_reason: call === undefined ? "end_turn" : "tool_use", stop_sequence: null };
  const usage = { input_tokens: 1, output_tokens: 1 };
  const base = { id: "msg_crossfoot", type: "message", role: "assistant", model: MODEL, usage };
  const block = (index: number, start: Event, deltas: Event[]): Event[] => [
    { type: "content_block_start", index, content_block: start },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  const textDeltas = splitChunks(text).map((chunk) => ({ type: "text_delta", text: chunk }));
  const toolDeltas = splitChunks(call).map((json) => ({ type: "input_json_delta", partial_json: json }));
  return {
    whole: {
      ...base,
      ...end,
      content: [{ type: "text", text }, ...(call === undefined ? [] : [{ ...tool, input: { text } }])],
    },
    events: [
      { type: "message_start", message: { ...base, content: [], stop_reason: null, stop_sequence: null } },
      ...block(0, { type: "text", text: "" }, textDeltas),
      ...(call === undefined ? [] : block(1, tool, toolDeltas)),
      { type: "message_delta", delta: end, usage },
      { type: "message_stop" },
    ],
  };
}

/** Gemini streams a function call in one piece. */
function writeGemini({ text, call }: Content): Answer {
  const calls = call === undefined ? [] : [{ functionCall: { name: TOOL, args: { text } } }];
  const answer = (parts: Event[], isLast: boolean): Event => ({
    candidates: [{ index: 0, content: { role: "model", parts }, ...(isLast && { finishReason: "STOP" }) }],
    usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    modelVersion: MODEL,
  });
  const parts = [...splitChunks(text).map((chunk) => ({ text: chunk })), ...calls];
  return {
    whole: answer([{ text }, ...calls], true),
    events: parts.map((part, at) => answer([part], at === parts.length - 1)),
  };
}

const listObjects = (value: unknown): JsonObject[] => (isArray(value) ? value : [value]).filter(isObject);
const asText = (value: unknown): string => (typeof value === "string" ? value : "");

/** The events of a streamed answer, or else the one object of an answer. */
function parseEvents(answer: string): JsonObject[] {
  return listObjects(
    parseJson(answer) ?? Array.from(answer.matchAll(/^data: ?(.*)/gm), ([, data = ""]) => parseJson(data)),
  );
}

/** A stream has sent its status before it fails, and an empty body or a web page is no answer in any API. */
export function isFailure(answer: string): boolean {
  const events = parseEvents(answer);
  return (
    events.length === 0 ||
    events.some(({ error, type }) => Boolean(error) || type === "error" || type === "response.failed")
  );
}

/** What a client reads in a gateway's answer, in any of the three APIs. Of a stream, that is the chunks. */
export function readAnswer(answer: string): NonNullable<Observation["returned"]> {
  let [text, call] = ["", ""];
  for (const event of parseEvents(answer)) {
    for (const message of listObjects(event.choices).flatMap((choice) => listObjects(choice.message ?? choice.delta))) {
      text += asText(message.content);
      for (const tool of listObjects(message.tool_calls).flatMap((one) => listObjects(one.function)))
        call += asText(tool.arguments);
    }
    const items = listObjects(event.output);
    for (const item of items) call += asText(item.arguments);
    for (const part of [
      ...[event, ...items].flatMap(({ content }) => listObjects(content)),
      ...listObjects(event.delta),
    ]) {
      text += asText(part.text);
      call += isObject(part.input) ? JSON.stringify(part.input) : asText(part.partial_json);
    }
    if (event.type === "response.output_text.delta") text += asText(event.delta);
    if (event.type === "response.function_call_arguments.delta") call += asText(event.delta);
  }
  // A value that is put back without its escapes breaks the arguments, and the tool gets nothing.
  return { text, toolCall: parseJson(call) === undefined ? "" : joinLeaves(readLeaves(call, 0)) };
}

// What the provider that Crossfoot plays answers, in the form of each API.

export type ProviderApi = "chat" | "responses" | "messages" | "gemini";

/** Shorter than any token, so that each is split across chunks. */
const CHUNK = /[^]{1,3}/gu;
const TOOL = "echo";
const MODEL = "crossfoot";

type Event = Record<string, unknown>;

interface Content {
  text: string;
  /** The tool call's arguments, as JSON. */
  call: string | undefined;
}

export function detectProviderApi(path: string): ProviderApi {
  if (/generateContent/i.test(path)) return "gemini";
  return /\/responses\/?(?:\?|$)/.test(path)
    ? "responses"
    : /\/messages\/?(?:\?|$)|rawPredict/i.test(path)
      ? "messages"
      : "chat";
}

/** The whole answer, and the events that stream it. An `echo` comes back in the message, and again in a tool call. */
export function buildAnswer(api: ProviderApi, echo: string | undefined): { whole: Event; events: Event[] } {
  const content = { text: echo ?? "OK", call: echo === undefined ? undefined : JSON.stringify({ text: echo }) };
  return { chat, responses, messages, gemini }[api](content);
}

const splitChunks = (text = ""): string[] => text.match(CHUNK) ?? [];

function chat({ text, call }: Content): ReturnType<typeof buildAnswer> {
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

function responses({ text, call }: Content): ReturnType<typeof buildAnswer> {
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

function messages({ text, call }: Content): ReturnType<typeof buildAnswer> {
  const tool = { type: "tool_use", id: "toolu_echo", name: TOOL, input: {} };
  const end = { stop_reason: call === undefined ? "end_turn" : "tool_use", stop_sequence: null };
  const usage = { input_tokens: 1, output_tokens: 1 };
  const base = { id: "msg_crossfoot", type: "message", role: "assistant", model: MODEL, usage };
  const block = (index: number, start: Event, deltas: Event[]): Event[] => [
    { type: "content_block_start", index, content_block: start },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  const ofText = block(
    0,
    { type: "text", text: "" },
    splitChunks(text).map((chunk) => ({ type: "text_delta", text: chunk })),
  );
  const ofTool = block(
    1,
    tool,
    splitChunks(call).map((json) => ({ type: "input_json_delta", partial_json: json })),
  );
  return {
    whole: {
      ...base,
      ...end,
      content: [{ type: "text", text }, ...(call === undefined ? [] : [{ ...tool, input: { text } }])],
    },
    events: [
      { type: "message_start", message: { ...base, content: [], stop_reason: null, stop_sequence: null } },
      ...ofText,
      ...(call === undefined ? [] : ofTool),
      { type: "message_delta", delta: end, usage },
      { type: "message_stop" },
    ],
  };
}

/** Gemini streams a function call in one piece. */
function gemini({ text, call }: Content): ReturnType<typeof buildAnswer> {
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

// Reads one message, or one item of the Responses API, into entries.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { unwrapMessage } from "./dialects.js";
import { classifyPart, normalisePart, readCall, readHostedCall, readResult } from "./parts.js";
import { isFilled, type LoggedCall, parseEmbedded, type Reading, toName, toObject, type Turn } from "./reading.js";
import { findDispatchedCalls, findStrays, findStraysBeside, findStraysInPart, findStraysUnder } from "./stray-calls.js";
import { readJsonCalls, splitTagged, takeCallsFromText } from "./text-calls.js";

const ROLES = new Map<unknown, Turn["role"] | "tool">([
  ...["system", "developer"].map((name) => [name, "system"] as const),
  ...["user", "human"].map((name) => [name, "user"] as const),
  ...["assistant", "ai", "model", "gpt", "function_call"].map((name) => [name, "assistant"] as const),
  ...["tool", "function", "observation", "function_response", "ipython"].map((name) => [name, "tool"] as const),
]);

const CONTENT_KEYS = ["content", "contents", "parts", "value", "text", "refusal"] as const;
const CALL_KEYS = ["tool_calls", "toolCalls", "function_call", "invalid_tool_calls"] as const;
/** Their text is no call, whatever it says. */
const PLAIN_KEYS = ["role", "type", "id", "name", "tool_call_id", "reasoning", "reasoning_content", "instructions"];
const KEY_USES = new Map<string, "content" | "calls" | "plain">([
  ...CONTENT_KEYS.map((key) => [key, "content"] as const),
  ...CALL_KEYS.map((key) => [key, "calls"] as const),
  ...PLAIN_KEYS.map((key) => [key, "plain"] as const),
]);
const TEXT_PART_KEYS = new Set(["type", "text", "content", "refusal"]);

export function isMessage(value: unknown): boolean {
  if (!isObject(value)) return false;
  return "role" in value || unwrapMessage(value) !== undefined || isItem(normalisePart(value));
}

/** A part that stands among messages. */
function isItem(part: JsonObject): boolean {
  return !["unknown", "text"].includes(classifyPart(part));
}

export function readMessages(list: readonly unknown[], pointer: string, reading: Reading): void {
  for (let index = 0; index < list.length; index++) readMessage(list[index], `${pointer}/${index}`, reading);
}

export function readMessage(value: unknown, pointer: string, reading: Reading): void {
  if (isObject(value) && typeof value.role === "string") return readFields(value, pointer, reading);
  const unwrapped = unwrapMessage(value);
  if (unwrapped) return readFields(unwrapped.message, pointer + unwrapped.path, reading);
  // LangChain gives a model a batch of conversations, nearly always of one.
  if (isArray(value)) return readMessages(value, pointer, reading);
  if (!isObject(value) || !isItem(normalisePart(value))) {
    return reading.refuse("this is not a message from the system, the user, the assistant or a tool", pointer);
  }
  const draft = new Draft("assistant", pointer, reading, true);
  draft.addPart(value, pointer);
  draft.finish();
}

function readFields(message: JsonObject, pointer: string, reading: Reading): void {
  const role = ROLES.get(message.role) ?? ROLES.get(toName(message.role)?.toLowerCase());
  const draft = role === undefined || role === "tool" ? undefined : new Draft(role, pointer, reading, false);
  let listsCalls = false;
  // One pass over the keys that are there is much faster than looking up each that might be.
  for (const key in message) {
    const value = message[key];
    if (!value) continue;
    const use = KEY_USES.get(key);
    if (use === "content") draft?.addContent(value, `${pointer}/${key}`);
    else if (use === "calls") listsCalls ||= isFilled(value);
    else if (use === undefined || typeof value === "object") readOtherKey(key, value, pointer, reading);
  }
  if (!draft) {
    if (listsCalls) reading.refuse("this message has calls but is no reply", pointer);
    return readToolMessage(message, role === "tool", pointer, reading);
  }
  // Older versions of LangChain keep a reply's calls only as the provider wrote them.
  const { additional_kwargs: providers } = message;
  if (listsCalls) draft.addListedCalls(message, pointer);
  else if (isObject(providers)) draft.addListedCalls(providers, `${pointer}/additional_kwargs`);
  draft.finish();
  const lacksCall = message.role === "function_call" && !draft.hasCalls;
  if (lacksCall) reading.refuse("this function_call is not JSON with a name and arguments", pointer);
}

function readOtherKey(key: string, value: unknown, pointer: string, reading: Reading): void {
  if (key === "finish_reason" || key === "stop_reason" || key === "status") reading.noteFinishReason(value, pointer);
  else if (key === "recipient") reading.strays.push({ name: toName(value), pointer, isDoubtful: true });
  else if (key === "response_metadata") {
    reading.noteFinishReason(toObject(value).finish_reason ?? toObject(value).stop_reason, pointer);
  }
  findStraysUnder(key, value, pointer, reading);
}

function readToolMessage(message: JsonObject, hasToolRole: boolean, pointer: string, reading: Reading): void {
  const key = CONTENT_KEYS.find((one) => one in message) ?? "content";
  const content = message[key];
  const id = toName(message.tool_call_id);
  if (id === undefined) {
    // Langfuse lists the tools on offer as messages, and Koog gives its calls this role.
    if (toObject(content).type === "function") return findStrays(content, pointer, reading);
    const calls = typeof content === "string" ? readJsonCalls(content, pointer) : undefined;
    if (calls?.every((call) => call.id)) return void reading.entries.push({ role: "assistant", text: "", calls });
    const isResultPart = (part: unknown): boolean => classifyPart(normalisePart(toObject(part))) === "result";
    if (
      isArray(content) ? content.some(isResultPart) : typeof content === "string" && content.includes("<tool_response>")
    ) {
      const draft = new Draft("user", pointer, reading, false);
      return draft.addContent(content, `${pointer}/${key}`);
    }
  }
  const failed =
    message.status === "error" || isFilled(message.error) || (message.is_error ?? message.isError) === true;
  // A role that is not known may be the name of the tool that answers, and is refused if no such tool was called.
  const name = toName(hasToolRole ? (message.name ?? message.tool_name) : message.role);
  reading.entries.push({ role: "result", id, name, result: content, failed, pointer });
}

/** Gathers the parts of a message. A result among them ends a turn, since the calls after it could see it. */
class Draft {
  hasCalls = false;
  private text = "";
  private calls: LoggedCall[] = [];
  private idsInParts: string[] | undefined;
  private readonly start: number;

  constructor(
    private readonly role: Turn["role"],
    private readonly pointer: string,
    private readonly reading: Reading,
    private readonly continues: boolean,
  ) {
    this.start = reading.entries.length;
  }

  addContent(content: unknown, pointer: string): void {
    if (!isArray(content)) return this.addPart(content, pointer);
    for (const [index, part] of content.entries()) this.addPart(part, `${pointer}/${index}`);
  }

  addPart(given: unknown, pointer: string): void {
    if (typeof given === "string") return this.addText(given, pointer);
    const part = normalisePart(toObject(given));
    const kind = classifyPart(part);
    if (kind === "text") {
      const text = part.text ?? part.content ?? part.refusal;
      findStraysBeside(part, TEXT_PART_KEYS, pointer, this.reading);
      if (text === undefined) this.reading.lacksWords = true;
      else if (part.type !== "system-prompt") this.addContent(text, pointer);
      else this.reading.entries.push({ role: "system", text: toName(text) ?? "", calls: [] });
    } else if (kind === "call") {
      const id = this.addCall(part, pointer)?.id;
      if (id !== undefined) (this.idsInParts ??= []).push(id);
    } else if (kind === "result" || kind === "hosted-call") {
      const entry = kind === "result" ? readResult(part, pointer) : readHostedCall(part, pointer);
      this.endTurn();
      this.reading.entries.push(entry);
      findStraysInPart(part, pointer, this.reading);
    } else if (kind === "silent") {
      findStraysInPart(part, pointer, this.reading);
    } else {
      if (this.role !== "assistant") findStrays(given, pointer, this.reading);
      else this.reading.refuse("this part of a reply was not understood, and may be a tool call", pointer);
    }
  }

  addListedCalls(holder: JsonObject, pointer: string): void {
    for (const key of CALL_KEYS) {
      if (!holder[key]) continue;
      const listed = parseEmbedded(holder[key]);
      const calls = isArray(listed) ? listed : [listed];
      for (let index = 0; index < calls.length; index++) {
        const call = toObject(calls[index]);
        const place = isArray(holder[key]) ? `${pointer}/${key}/${index}` : `${pointer}/${key}`;
        // LangChain lists again the calls that are among Anthropic's parts.
        if (this.idsInParts?.includes(toName(call.id) ?? "")) findStrays(call, place, this.reading);
        else this.addCall(call, place);
      }
    }
  }

  finish(): void {
    this.endTurn();
    const isEmpty = this.reading.entries.length === this.start && !this.continues;
    if (isEmpty) this.reading.entries.push({ role: this.role, text: "", calls: [] });
  }

  private addText(text: string, pointer: string): void {
    let words = text;
    if (this.role === "user" && text.startsWith("<tool_response>")) {
      const { bodies, rest } = splitTagged(text, "tool_response");
      for (const body of bodies) this.reading.entries.push(readResult(unwrapResponse(body), pointer));
      words = rest.trim();
    }
    if (words !== "") this.text = this.text === "" ? words : `${this.text}\n${words}`;
  }

  private addCall(part: JsonObject, pointer: string): LoggedCall | undefined {
    const call = readCall(part, pointer);
    if (!call) {
      this.reading.refuse("this tool call has no name", pointer);
      return undefined;
    }
    this.calls.push(call);
    findDispatchedCalls(call, this.reading);
    findStraysInPart(part, pointer, this.reading);
    return call;
  }

  private endTurn(): void {
    const { role, pointer, reading, continues } = this;
    let { text, calls } = this;
    if (text === "" && calls.length === 0) return;
    if (role === "assistant" && text !== "") {
      const written: LoggedCall[] = [];
      text = takeCallsFromText(text, pointer, written, reading);
      // A server that parses calls out of the text may leave them in it too.
      if (calls.length > 0) for (const call of written) reading.strays.push(call);
      else calls = written;
    }
    reading.entries.push({ role, text, calls, continues });
    this.hasCalls ||= calls.length > 0;
    this.text = "";
    this.calls = [];
  }
}

/** Hermes writes `{ name, content }` between the tags, and Qwen the bare result. */
function unwrapResponse(body: string): JsonObject {
  const { name, content } = toObject(parseEmbedded(body));
  return name !== undefined && content !== undefined ? { name, content } : { content: body };
}

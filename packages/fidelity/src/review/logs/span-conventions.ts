// Reads the spans of one conversation, by the conventions of GenAI, OpenInference, the AI SDK and OpenLLMetry.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { parseArguments } from "@crossfoot/core/conversation";
import { contradict, ConversationBuilder, type PastConversation } from "./builder.js";
import { unwrapMessage } from "./dialects.js";
import { readCandidates, readRequest, readResponse } from "./exchanges.js";
import { readMessage } from "./messages.js";
import {
  type Execution,
  isFilled,
  parseEmbedded,
  pointInsideString,
  Reading,
  toList,
  toName,
  toObject,
} from "./reading.js";
import { findStrays, findStraysBeside, noteCall } from "./stray-calls.js";
import type { Located, Span, SpanKind } from "./span-formats.js";

/** Where each convention keeps a thing. The first that a span has is read. */
const INPUT_KEYS = ["gen_ai.input.messages", "ai.prompt.messages", "llm.input_messages", "gen_ai.prompt", "ai.prompt"];
const OUTPUT_KEYS = ["gen_ai.output.messages", "llm.output_messages", "gen_ai.completion"];
const RAW_INPUT_KEYS = ["input.value", "traceloop.entity.input", "langfuse.observation.input"];
const RAW_OUTPUT_KEYS = ["output.value", "traceloop.entity.output", "langfuse.observation.output"];
const TOOL_NAME_KEYS = ["gen_ai.tool.name", "ai.toolCall.name", "tool.name", "mcp.tool.name", "traceloop.entity.name"];
const TOOL_ID_KEYS = ["gen_ai.tool.call.id", "ai.toolCall.id", "tool.id", "tool_call.id"];
const ARGUMENT_KEYS = ["gen_ai.tool.call.arguments", "ai.toolCall.args", "ai.toolCall.input", "tool_arguments"];
const RESULT_KEYS = ["gen_ai.tool.call.result", "ai.toolCall.result", "ai.toolCall.output", "tool_response"];
const FINISH_KEYS = ["gen_ai.response.finish_reasons", "ai.response.finishReason", "llm.finish_reason"];
const KIND_KEYS = [
  "ai.operationId",
  "openinference.span.kind",
  "gen_ai.operation.name",
  "traceloop.span.kind",
  "langfuse.observation.type",
  "llm.request.type",
  "mcp.method.name",
];

const KINDS: readonly [SpanKind, RegExp][] = [
  ["tool", /^(tool|execute_tool|ai\.toolCall|tools\/call)$/i],
  ["model", /^(llm|chat|(text_)?completion|generate_content|generation)$|\.do(Generate|Stream)$/i],
  ["agent", /^(invoke_agent|ai\.(generate|stream)(Text|Object))$/],
];

/** What an exporter leaves in place of a value that is too long or private, or at the end of what it kept. */
const PLACEHOLDER =
  /^\W*(\w+ )?_*(truncated|redacted|masked|omitted)_*\W*$|^[[<][^\]>]*(redacted|masked|omitted)[^\]>]*[\]>]$|[[<(][^\]>)]*truncated[^\]>)]*[\]>)]\W*$/i;
const LONGEST_PLACEHOLDER = 100;

/** Undefined if the spans have nothing to do with an agent. */
export function readSpans(given: readonly Span[]): PastConversation | undefined {
  const spans = given.toSorted((a, b) => a.start - b.start);
  const kinds = classifySpans(spans);
  const [first] = given;
  if (!first) return undefined;
  const builder = new ConversationBuilder(first);
  const hasModel = [...kinds.values()].includes("model");
  // An agent's own span starts first and holds the last reply, so it is read only if no model's span is there.
  const replies: { span: Span; reading: Reading }[] = [];
  const addRepliesBefore = (time: number): void => {
    for (let last; (last = replies.at(-1)) && last.span.end < time; replies.pop())
      addReply(builder, last.span, last.reading);
  };
  let speaks = false;
  for (const span of spans) {
    const [kind, reader] = [kinds.get(span), new SpanReader(span)];
    addRepliesBefore(span.start);
    if (kind === "tool") builder.add(new Reading([reader.readExecution()]), span.origin, "new");
    else if (kind === "model" || (!hasModel && (kind === "agent" || holdsMessages(span)))) {
      builder.add(reader.readInput(), span.origin, "history");
      if (kind === "model") addReply(builder, span, reader.readOutput());
      else replies.push({ span, reading: reader.readOutput() });
      speaks = true;
    }
    if (span.problem) builder.refuse(span.problem, span);
    if (span.hasLostAttributes && kind !== "other")
      builder.refuse("the exporter dropped some of this span's attributes; raise its limit", span);
    builder.add(reader.searchRest(kind === "other"), span.origin, "new");
  }
  addRepliesBefore(Infinity);
  if (!speaks) builder.markUnrecorded("user", "text");
  const conversation = builder.finish();
  const isAgents = conversation.messages.length > 0 || conversation.problem !== undefined || first.platform;
  return isAgents ? conversation : undefined;
}

/** A graph's output holds the whole conversation again. */
export function repeatsHistory({ entries }: Reading): boolean {
  return entries.some(({ role }) => role === "user");
}

function addReply(builder: ConversationBuilder, span: Span, reading: Reading): void {
  builder.add(reading, span.origin, repeatsHistory(reading) ? "history" : "reply");
}

function holdsMessages({ platform }: Span): boolean {
  return isArray(toObject(parseEmbedded(platform?.output.value)).messages);
}

function classifySpan({ attributes, platform }: Span): SpanKind {
  const words = KIND_KEYS.flatMap((key) => toName(attributes[key]) ?? []);
  const [kind] = words.flatMap((word) => KINDS.find(([, pattern]) => pattern.test(word))?.[0] ?? []);
  if (kind) return kind;
  const namesTool = "gen_ai.tool.name" in attributes || "ai.toolCall.name" in attributes;
  if (namesTool || (words.length === 0 && "tool.name" in attributes)) return "tool";
  if (platform) return platform.kind;
  const hasMessages = (key: string): boolean =>
    /^(gen_ai\.(input|output|prompt|completion)|llm\.(in|out)put_m)/.test(key);
  const isModel = "gen_ai.request.model" in attributes || Object.keys(attributes).some(hasMessages);
  return words.length === 0 && isModel ? "model" : "other";
}

/** Where two libraries trace the same step, one span lies inside the other, and only one of them is read. */
function classifySpans(spans: readonly Span[]): Map<Span, SpanKind | "repeat"> {
  const kinds = new Map<Span, SpanKind | "repeat">(spans.map((span) => [span, classifySpan(span)]));
  const byId = new Map(spans.map((span) => [`${span.trace}/${span.id ?? ""}`, span]));
  const inner = new Map<Span, Span[]>();
  for (const span of spans) {
    const outer = span.parent === undefined ? undefined : byId.get(`${span.trace}/${span.parent}`);
    if (!outer || outer === span || kinds.get(outer) !== kinds.get(span)) continue;
    const isSameStep = kinds.get(span) === "model" || (kinds.get(span) === "tool" && isSameCall(outer, span));
    if (isSameStep) (inner.get(outer) ?? inner.set(outer, []).get(outer))?.push(span);
  }
  for (const [outer, [only, ...more]] of inner) {
    const isOuterWhole = more.length === 0 && (classifySpan(outer) === "tool" || new SpanReader(outer).isRecorded());
    kinds.set(only && isOuterWhole ? only : outer, "repeat");
  }
  return kinds;
}

function isSameCall(outer: Span, inner: Span): boolean {
  const [a, b] = [new SpanReader(outer).readExecution(), new SpanReader(inner).readExecution()];
  return a.name === b.name && !contradict(a.arguments, b.arguments);
}

/** Remembers what it has read of a span, so that all the rest can be searched. */
class SpanReader {
  private readonly taken = new Set<string>();
  private readonly unread: Set<Located>;

  constructor(private readonly span: Span) {
    this.unread = new Set(span.platform ? [span.platform.input, span.platform.output] : []);
  }

  isRecorded(): boolean {
    return this.readInput().problem === undefined && this.readOutput().problem === undefined;
  }

  readInput(): Reading {
    const reading = new Reading();
    const system = this.take(["gen_ai.system_instructions"]);
    if (system) readMessage({ role: "system", parts: parseEmbedded(system.value) }, system.pointer, reading);
    const listed = this.take(INPUT_KEYS);
    const input = listed ?? this.takeRaw("input", RAW_INPUT_KEYS);
    if (input) readRequest(input.value, input.pointer, reading);
    if (input && !listed) this.requireWhole(input, INPUT_KEYS, reading);
    const isList =
      !("gen_ai.input.messages" in this.span.attributes) || toList(parseEmbedded(listed?.value)).length > 0;
    if (!input || !isList) {
      reading.refuse("this span lacks its input messages; record the content of messages", this.span.pointer);
    }
    return reading;
  }

  readOutput(): Reading {
    const reading = new Reading();
    const { attributes, pointer, failed } = this.span;
    const listed = this.take(OUTPUT_KEYS);
    const output = listed ?? this.takeAiSdkReply() ?? this.takeRaw("output", RAW_OUTPUT_KEYS);
    if (output && !listed) this.requireWhole(output, OUTPUT_KEYS, reading);
    const value = parseEmbedded(output?.value);
    // OpenInference lists the items of one reply of the Responses API in the same way as candidates.
    const isOneReply = toObject(parseEmbedded(attributes["output.value"])).object === "response";
    const isCandidate = (item: unknown): boolean =>
      toObject(item).role === "assistant" && (listed !== undefined || "finish_reason" in toObject(item));
    if (output && isArray(value) && value.every(isCandidate) && !isOneReply) {
      readCandidates(value, value === output.value ? output.pointer : pointInsideString(output.pointer), reading);
    } else if (output && !readResponse(output.value, output.pointer, reading) && isFilled(value) && !listed) {
      // A structured answer, in which nothing looked like a call.
      reading.entries.push({ role: "assistant", text: "", calls: [] });
      reading.lacksWords = true;
    }
    const isList = !("gen_ai.output.messages" in attributes) || toList(value).length > 0;
    if ((reading.entries.length === 0 || !isList) && !(failed && !isFilled(value))) {
      reading.refuse("this span lacks its output messages; record the content of messages", pointer);
    }
    const finish = this.take(FINISH_KEYS);
    if (finish) reading.noteFinishReason([parseEmbedded(finish.value)].flat()[0], finish.pointer);
    return reading;
  }

  readExecution(): Execution {
    const { pointer, failed, platform } = this.span;
    const name = toName(this.take(TOOL_NAME_KEYS)?.value);
    const given = this.take(ARGUMENT_KEYS)?.value ?? unwrapToolInput(this.takeRaw("input", RAW_INPUT_KEYS)?.value);
    const output = (this.take(RESULT_KEYS) ?? this.takeRaw("output", RAW_OUTPUT_KEYS))?.value;
    const message = unwrapToolOutput(output);
    return {
      role: "execution",
      id: toName(this.take(TOOL_ID_KEYS)?.value ?? message.tool_call_id),
      name: name ?? this.span.name.replace(/^(execute_tool|tools\/call) /, ""),
      isNameGuessed: name === undefined && platform?.kind !== "tool",
      arguments: parseArguments(given),
      result: message.content,
      failed: failed || message.status === "error",
      pointer,
    };
  }

  searchRest(mayBeCall: boolean): Reading {
    const reading = new Reading();
    const { name, attributes, unread, pointer } = this.span;
    if (mayBeCall) reading.strays.push({ name, pointer, isDoubtful: true });
    for (const { value, pointer: place } of this.unread) findStrays(value, place, reading);
    if (mayBeCall) noteCall(attributes, pointInsideString(pointer), reading);
    findStraysBeside(attributes, this.taken, pointInsideString(pointer), reading);
    findStraysBeside(unread, new Set(), pointer, reading);
    return reading;
  }

  /** Plain text may be a prompt or a reply, but cannot stand in for messages that were listed in part. */
  private requireWhole({ value, pointer }: Located, listKeys: readonly string[], reading: Reading): void {
    if (typeof value !== "string" || parseEmbedded(value) !== value) return;
    const isListed = listKeys.some((key) => this.listIndexes(key).size > 0);
    if (isListed || PLACEHOLDER.test(value.slice(-LONGEST_PLACEHOLDER))) {
      reading.refuse("some of this span's messages were left out; record them in full", pointer);
    }
  }

  /** The numbers of the messages in a flattened list. */
  private listIndexes(prefix: string): Set<number> {
    const keys = Object.keys(this.span.attributes).filter((key) => key.startsWith(`${prefix}.`));
    return new Set(keys.map((key) => parseInt(key.slice(prefix.length + 1))).filter(Number.isInteger));
  }

  private take(keys: readonly string[]): Located | undefined {
    const { attributes } = this.span;
    for (const key of keys) {
      const isWhole = key in attributes;
      const parts = isWhole ? [key] : Object.keys(attributes).filter((one) => one.startsWith(`${key}.0.`));
      const [first] = parts;
      if (first === undefined || attributes[first] === "__REDACTED__") continue;
      // A list with a gap is passed over, since the span may also hold the whole request or response.
      if (!isWhole && [...this.listIndexes(key)].some((index, _, all) => index >= all.length)) continue;
      const pointer = pointInsideString(this.span.locateAttribute(first));
      this.taken.add(key);
      return { value: isWhole ? unwrapInference(attributes[key]) : this.takeFlattened(key), pointer };
    }
    return undefined;
  }

  /** Makes a list of messages from attributes such as `llm.input_messages.0.message.role`. */
  private takeFlattened(prefix: string): unknown {
    const root: Tree = new Map();
    for (const [key, value] of Object.entries(this.span.attributes)) {
      if (!key.startsWith(`${prefix}.`)) continue;
      const path = key.slice(prefix.length + 1).split(".");
      const last = path.pop() ?? "";
      let node = root;
      for (const name of path) {
        const child = node.get(name);
        node = child instanceof Map ? (child as Tree) : (node.set(name, new Map()).get(name) as Tree);
      }
      node.set(last, value);
      this.taken.add(key);
    }
    return unwrapInference(buildFromTree(root));
  }

  private takeRaw(side: "input" | "output", keys: readonly string[]): Located | undefined {
    const own = this.span.platform?.[side];
    if (own?.value === undefined || own.value === null) return this.take(keys);
    this.unread.delete(own);
    return own;
  }

  private takeAiSdkReply(): Located | undefined {
    const text = this.take(["ai.response.text", "ai.response.object", "ai.result.text"]);
    const calls = this.take(["ai.response.toolCalls", "ai.result.toolCalls"]);
    const pointer = (calls ?? text)?.pointer;
    if (pointer === undefined || (!calls && this.span.platform?.output.value)) return undefined;
    return { value: { role: "assistant", content: text?.value, toolCalls: calls?.value }, pointer };
  }
}

type Tree = Map<string, unknown>;

function buildFromTree(node: unknown): unknown {
  if (!(node instanceof Map)) return node;
  const members = [...(node as Tree)].map(([key, child]) => [key, buildFromTree(child)] as const);
  // An object lists its numeric keys in order.
  const built = Object.fromEntries(members);
  return members.every(([key]) => /^\d+$/.test(key)) ? Object.values(built) : built;
}

/** OpenInference wraps each item of a list in the name of its type. */
function unwrapInference(list: unknown): unknown {
  if (!isArray(list)) return list;
  const unwrap = (items: unknown, key: string): unknown[] => toList(items).map((item) => toObject(item)[key] ?? item);
  return list.map((item) => {
    const { message } = toObject(item);
    if (!isObject(message)) return item;
    const { tool_calls: calls, contents, function_call_name: name, ...fields } = message;
    const call = name && { name, arguments: message.function_call_arguments_json };
    return {
      ...fields,
      contents: unwrap(contents, "message_content"),
      tool_calls: unwrap(calls, "tool_call"),
      function_call: call,
    };
  });
}

/** Tracing decorators record a function's arguments under `input`, or as `args` and `kwargs`. */
function unwrapToolInput(given: unknown): unknown {
  const input = parseEmbedded(given);
  if (!isObject(input)) return input;
  if (isArray(input.args) && isObject(input.kwargs)) return input.args.length === 0 ? input.kwargs : undefined;
  return Object.keys(input).join() === "input" ? input.input : input;
}

/** LangSmith records a result under `output`, and LangChain's tools return a whole message. */
function unwrapToolOutput(given: unknown): JsonObject {
  const isWrapped = isObject(given) && Object.keys(given).join() === "output";
  const content = isWrapped ? given.output : given;
  const parsed = parseEmbedded(content);
  const message = isObject(parsed) ? unwrapMessage(parsed.data ?? parsed)?.message : undefined;
  return message && "tool_call_id" in message ? message : { content };
}

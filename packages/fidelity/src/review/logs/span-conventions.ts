// Reads the spans of one conversation, by the conventions of GenAI, OpenInference, the AI SDK and OpenLLMetry.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { parseArguments } from "@crossfoot/core/conversation";
import { groupBy } from "@crossfoot/core/figures";
import { contradict } from "./call-tracker.js";
import { ConversationBuilder, type PastConversation } from "./conversation-builder.js";
import { type Execution, Fragment } from "./fragment.js";
import { normaliseMessage, readMessage } from "./messages.js";
import { readCandidates, readRequest, readResponse } from "./requests.js";
import type { Span } from "./span-formats.js";
import { refuseMarkedStrays } from "./stray-calls.js";
import {
  createClassifier,
  isFilled,
  omit,
  parseEmbedded,
  pointInsideString,
  toList,
  toName,
  toObject,
} from "./values.js";

type SpanKind = "model" | "tool" | "agent" | "other";

/** A value and its place in the record. */
interface Located {
  value: unknown;
  pointer: string;
}

/** Where each convention keeps a thing. The first that a span has is read. */
const INPUT_KEYS = [
  ...["gen_ai.input.messages", "ai.prompt.messages", "llm.input_messages", "llm.input_messages.*"],
  ...["gen_ai.prompt", "gen_ai.prompt.*", "ai.prompt"],
];
const OUTPUT_KEYS = [
  ...["gen_ai.output.messages", "llm.output_messages", "llm.output_messages.*"],
  ...["gen_ai.completion", "gen_ai.completion.*"],
];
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

const classifyOperation = createClassifier<SpanKind>([
  ["tool", /^(tool|execute_tool|ai\.toolCall|tools\/call)$/i],
  ["model", /^(llm|chat(_model)?|(text_)?completion|generate_content|generation)$|\.do(Generate|Stream)$/i],
  ["agent", /^(invoke_agent|ai\.(generate|stream)(Text|Object))$/],
]);

/** What an exporter leaves in place of a value that is too long or private, or at the end of what it kept. */
const PLACEHOLDER =
  /^\W*(\w+ )?_*(truncated|redacted|masked|omitted)_*\W*$|^[[<][^\]>]*(redacted|masked|omitted)[^\]>]*[\]>]$|[[<(][^\]>)]*truncated[^\]>)]*[\]>)]\W*$/i;
const LONGEST_PLACEHOLDER = 100;
/** In nanoseconds. Some SDKs cut a span's start to the millisecond, but not its end. */
const CLOCK_STEP = 1e6;

/** The one conversation of the spans, or none if they have nothing to do with an agent. */
export function readSpans(given: readonly Span[]): PastConversation[] {
  const [first] = given;
  if (!first) return [];
  const spans = given.toSorted((a, b) => a.start - b.start);
  const kinds = classifySpans(spans);
  const [model, tool] = ["model", "tool"].map((kind) => spans.find((span) => kinds.get(span) === kind));
  const builder = new ConversationBuilder(first);
  // A run that resumes after an approval starts with the tool. What led to its call is only in the next request.
  if (model && tool && spans.indexOf(tool) < spans.indexOf(model)) {
    const [history, { id }] = [new SpanReader(model).readInput(), new SpanReader(tool).readExecution()];
    const answersTool = history.entries.some((entry) => entry.role === "result" && entry.id === id);
    if (id !== undefined && answersTool) builder.add(history, "history");
  }
  // An agent's own span starts first and holds the last reply, so it is read only if no model's span is there.
  const lateReplies: { end: number; reply: Fragment }[] = [];
  const addRepliesBefore = (time: number): void => {
    for (let last; (last = lateReplies.at(-1)) && last.end < time; lateReplies.pop()) builder.add(last.reply);
  };
  let [hasMessages, lastToolEnd] = [false, 0];
  for (const [span, kind] of kinds) {
    const [reader, rest] = [new SpanReader(span), new Fragment(span.origin)];
    addRepliesBefore(span.start);
    if (kind === "tool") {
      rest.entries.push(reader.readExecution(span.start + CLOCK_STEP < lastToolEnd));
      lastToolEnd = span.end;
    } else if (kind === "model" || (!model && (kind === "agent" || holdsMessages(span)))) {
      builder.add(reader.readInput(), "history");
      if (kind === "model") builder.add(reader.readOutput());
      else lateReplies.push({ end: span.end, reply: reader.readOutput() });
      hasMessages = true;
    }
    reader.skipRest(rest, kind === "other");
    builder.add(rest, "new");
    if (span.problem) builder.refuse(span.problem, span);
    if (span.hasLostAttributes && kind !== "other") {
      builder.refuse("the exporter dropped some of this span's attributes; raise its limit", span);
    }
  }
  addRepliesBefore(Infinity);
  const conversation = builder.finish();
  if (!hasMessages) conversation.unrecorded = ["user", "text"];
  const isAgents = conversation.messages.length > 0 || first.platform || refuseMarkedStrays(conversation).problem;
  return isAgents ? [conversation] : [];
}

function holdsMessages({ platform, fields }: Span): boolean {
  return platform !== undefined && isArray(toObject(parseEmbedded(fields[platform.output])).messages);
}

function classifySpan({ attributes, platform }: Span): SpanKind {
  let isMarked = false;
  for (const key of KIND_KEYS) {
    const word = toName(attributes[key]);
    const kind = word && classifyOperation(word);
    if (kind) return kind;
    isMarked ||= word !== undefined;
  }
  const namesTool = "gen_ai.tool.name" in attributes || "ai.toolCall.name" in attributes;
  if (namesTool || (!isMarked && "tool.name" in attributes)) return "tool";
  if (platform) return classifyOperation(String(platform.type)) ?? "other";
  const hasMessages = (key: string): boolean =>
    /^(gen_ai\.(input|output|prompt|completion)|llm\.(in|out)put_m)/.test(key);
  const isModel = "gen_ai.request.model" in attributes || Object.keys(attributes).some(hasMessages);
  return !isMarked && isModel ? "model" : "other";
}

/** Where two libraries trace the same step, one span lies inside the other, and only one of them is read. */
function classifySpans(spans: readonly Span[]): Map<Span, SpanKind | "repeat"> {
  const kinds = new Map<Span, SpanKind | "repeat">(spans.map((span) => [span, classifySpan(span)]));
  const byId = groupBy(spans, ({ id }) => id);
  const inner = groupBy(spans, (span) => {
    const [kind, outer] = [kinds.get(span), byId.get(span.parent ?? "")?.find(({ trace }) => trace === span.trace)];
    if (!outer || outer === span || kinds.get(outer) !== kind) return undefined;
    return kind === "model" || (kind === "tool" && isSameCall(outer, span)) ? outer : undefined;
  });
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
  private readonly takenKeys: string[] = [];

  constructor(private readonly span: Span) {}

  isRecorded(): boolean {
    return this.readInput().problem === undefined && this.readOutput().problem === undefined;
  }

  readInput(): Fragment {
    const fragment = new Fragment(this.span.origin);
    const system = this.take(["gen_ai.system_instructions"]);
    if (system) readMessage({ role: "system", parts: parseEmbedded(system.value) }, system.pointer, fragment);
    const listed = this.take(INPUT_KEYS);
    const input = listed ?? this.takeRaw("input", RAW_INPUT_KEYS);
    const value = parseEmbedded(input?.value);
    if (input) readRequest(value, locateInside(input, value), fragment);
    if (input && !listed) this.requireWhole(value, input.pointer, INPUT_KEYS, fragment);
    const isList = !("gen_ai.input.messages" in this.span.attributes) || (listed && toList(value).length > 0);
    if (!input || !isList) {
      fragment.refuse("this span lacks its input messages; record the content of messages", this.span.pointer);
    }
    return fragment;
  }

  readOutput(): Fragment {
    const fragment = new Fragment(this.span.origin);
    const { attributes, pointer, failed } = this.span;
    const listed = this.take(OUTPUT_KEYS);
    const output = listed ?? this.takeAiSdkReply() ?? this.takeRaw("output", RAW_OUTPUT_KEYS);
    const value = parseEmbedded(output?.value);
    if (output && !listed) this.requireWhole(value, output.pointer, OUTPUT_KEYS, fragment);
    // OpenInference lists the items of one reply of the Responses API in the same way as candidates.
    const isOneReply = (): boolean => toObject(parseEmbedded(attributes["output.value"])).object === "response";
    const isCandidate = (item: unknown): boolean =>
      toObject(item).role === "assistant" && (listed !== undefined || "finish_reason" in toObject(item));
    if (output && isArray(value) && value.every(isCandidate) && (value.length < 2 || !isOneReply())) {
      readCandidates(value, locateInside(output, value), fragment);
    } else if (output && !readResponse(output.value, output.pointer, fragment) && isFilled(value) && !listed) {
      // A structured answer, in which nothing looked like a call.
      fragment.addTurn("assistant", "");
      fragment.unrecorded.push("user", "text");
    }
    const isList = !("gen_ai.output.messages" in attributes) || toList(value).length > 0;
    if ((fragment.entries.length === 0 || !isList) && !(failed && !isFilled(value))) {
      fragment.refuse("this span lacks its output messages; record the content of messages", pointer);
    }
    const finish = this.take(FINISH_KEYS);
    if (finish) fragment.noteFinishReason([parseEmbedded(finish.value)].flat()[0], finish.pointer);
    return fragment;
  }

  readExecution(sharesStep = false): Execution {
    const { pointer, failed, platform } = this.span;
    const name = toName(this.take(TOOL_NAME_KEYS)?.value);
    const given = this.take(ARGUMENT_KEYS)?.value ?? unwrapToolInput(this.takeRaw("input", RAW_INPUT_KEYS)?.value);
    const output = (this.take(RESULT_KEYS) ?? this.takeRaw("output", RAW_OUTPUT_KEYS))?.value;
    const message = unwrapToolOutput(output);
    return {
      role: "execution",
      id: toName(this.take(TOOL_ID_KEYS)?.value ?? message.tool_call_id),
      name: name ?? this.span.name.replace(/^(execute_tool|tools\/call) /, ""),
      isNameGuessed: name === undefined && classifyOperation(String(platform?.type)) !== "tool",
      arguments: parseArguments(given),
      result: message.content,
      failed: failed || message.status === "error",
      sharesStep,
      pointer,
    };
  }

  skipRest(fragment: Fragment, mayBeCall: boolean): void {
    const { name, attributes, fields, pointer } = this.span;
    if (mayBeCall) fragment.skip([{ name }, omit(attributes, this.takenKeys)], pointInsideString(pointer));
    else fragment.skipOthers(attributes, this.takenKeys, pointInsideString(pointer));
    fragment.skipOthers(fields, this.takenKeys, pointer);
  }

  /** Plain text may be a prompt or a reply, but cannot stand in for messages that were listed in part. */
  private requireWhole(value: unknown, pointer: string, listKeys: readonly string[], fragment: Fragment): void {
    if (typeof value !== "string") return;
    const isListed = listKeys.some((key) => hasGap(this.span.attributes[key]));
    if (isListed || PLACEHOLDER.test(value.slice(-LONGEST_PLACEHOLDER))) {
      fragment.refuse("some of this span's messages were left out; record them in full", pointer);
    }
  }

  /** A list with a gap is passed over, since the span may also hold the whole request or response. */
  private take(keys: readonly string[]): Located | undefined {
    for (const key of keys) {
      const value = this.span.attributes[key];
      if (value === undefined || value === "__REDACTED__" || hasGap(value)) continue;
      this.takenKeys.push(key);
      const pointer = pointInsideString(this.span.locateAttribute(key));
      return { value: isArray(value) ? value.map(unwrapMessage) : value, pointer };
    }
    return undefined;
  }

  private takeRaw(side: "input" | "output", keys: readonly string[]): Located | undefined {
    const { platform, fields, pointer } = this.span;
    const key = platform?.[side];
    if (key === undefined || fields[key] === undefined || fields[key] === null) return this.take(keys);
    this.takenKeys.push(key);
    return { value: fields[key], pointer: `${pointer}/${key}` };
  }

  private takeAiSdkReply(): Located | undefined {
    const text = this.take(["ai.response.text", "ai.response.object", "ai.result.text"]);
    const calls = this.take(["ai.response.toolCalls", "ai.result.toolCalls"]);
    const pointer = (calls ?? text)?.pointer;
    if (pointer === undefined || (!calls && this.span.fields[this.span.platform?.output ?? ""])) return undefined;
    return { value: { role: "assistant", content: text?.value, toolCalls: calls?.value }, pointer };
  }
}

function locateInside({ value, pointer }: Located, parsed: unknown): string {
  return parsed === value ? pointer : pointInsideString(pointer);
}

function hasGap(list: unknown): boolean {
  return isArray(list) && list.includes(undefined);
}

/** OpenInference wraps each message in an object, and spells a legacy function call in two fields. */
function unwrapMessage(item: unknown): unknown {
  const { message } = toObject(item);
  if (!isObject(message)) return item;
  const { function_call_name: name, function_call_arguments_json: given } = message;
  return name ? { ...message, function_call: { name, arguments: given } } : message;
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
  if (typeof content === "string" && !content.includes("tool_call_id")) return { content };
  const parsed = parseEmbedded(content);
  const message = isObject(parsed) ? normaliseMessage(toObject(parsed.data ?? parsed))?.message : undefined;
  return message && "tool_call_id" in message ? message : { content };
}

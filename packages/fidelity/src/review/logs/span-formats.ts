// Finds the spans in a record: OpenTelemetry's, Langfuse's observations and LangSmith's runs.
import { isArray, isObject, type JsonObject, pointerTo, show } from "@crossfoot/core";
import { parseExactJson } from "@crossfoot/core/json";
import type { Origin } from "./builder.js";
import { isFilled, parseEmbedded, toList, toName, toObject } from "./reading.js";

export type SpanKind = "model" | "tool" | "agent" | "other";

/** A value and its place in the record. */
export interface Located {
  value: unknown;
  pointer: string;
}

export interface Span {
  origin: Origin;
  pointer: string;
  name: string;
  trace: string;
  id: string | undefined;
  parent: string | undefined;
  /** The conversation or session that it says it belongs to. */
  conversation: string | undefined;
  /** In nanoseconds. */
  start: number;
  end: number;
  failed: boolean;
  attributes: JsonObject;
  locateAttribute(key: string): string;
  /** What Langfuse or LangSmith says of it. Their spans are an agent's, even if none is marked as a model's. */
  platform?: { kind: SpanKind; input: Located; output: Located };
  /** Fields that no reader takes, by their key. */
  unread: JsonObject;
  hasLostAttributes?: boolean;
  problem?: string | undefined;
}

const LANGFUSE_TYPE = /^(GENERATION|SPAN|EVENT|TOOL|AGENT|CHAIN|RETRIEVER|EVALUATOR|EMBEDDING|GUARDRAIL)$/;
const PLATFORM_KINDS = new Map<unknown, SpanKind>([
  ["GENERATION", "model"],
  ["llm", "model"],
  ["chat_model", "model"],
  ["TOOL", "tool"],
  ["tool", "tool"],
]);

/** Undefined if the record is not telemetry. */
export function findSpans(record: JsonObject, origin: Origin, pointer = ""): Span[] | undefined {
  if ("resourceSpans" in record) return readOtlp(record, origin);
  if (typeof record.run_type === "string") return readLangSmithRun(record, origin, pointer);
  if (isObservation(record)) return [readObservation(record, {}, origin, pointer)];
  if ("observations" in record || "htmlPath" in record || isObject(record.trace))
    return readLangfuseTrace(record, origin, pointer);
  const hasContext = "traceId" in record || "trace_id" in record || "context" in record || "spanContext" in record;
  if ("attributes" in record && hasContext && !("messages" in record)) return [readOtelSpan(record, origin, pointer)];
  // A page of results from an API.
  const key = ["data", "runs", "spans"].find((one) => isArray(record[one]));
  if (key === undefined || pointer !== "" || "messages" in record) return undefined;
  const found = listObjects(record, key, "").map(([item, at]) => findSpans(item, origin, at));
  if (found.length === 0 || !found.every((spans) => spans !== undefined)) return undefined;
  return addEnvelope(found.flat(), origin, "", omit(record, key));
}

function listObjects(holder: JsonObject, key: string, pointer: string): [JsonObject, string][] {
  return toList(holder[key]).map((item, index) => [toObject(item), `${pointer}/${key}/${index}`]);
}

/** Nanoseconds as text or a number, Node's pair of seconds and nanoseconds, or a date. */
function readTime(time: unknown): number {
  if (isArray(time)) return Number(time[0]) * 1e9 + Number(time[1]);
  if (typeof time !== "string" || /^\d+$/.test(time)) return Number(time ?? 0);
  const belowMilliseconds = Number(`0.${/\.\d{3}(\d+)/.exec(time)?.[1] ?? 0}`);
  return (Date.parse(time) + belowMilliseconds) * 1e6 || 0;
}

function readConversationId(attributes: JsonObject): string | undefined {
  return toName(attributes["gen_ai.conversation.id"] ?? attributes["session.id"]);
}

function readOtlp(record: JsonObject, origin: Origin): Span[] {
  const resources = listObjects(record, "resourceSpans", "");
  const spans = resources
    .flatMap(([resource, at]) => listObjects(resource, "scopeSpans", at))
    .flatMap(([scope, at]) => listObjects(scope, "spans", at))
    .map(([span, at]) => readOtelSpan(span, origin, at));
  // An older export keeps its spans under another key, and logs may hold the messages.
  const others = [
    omit(record, "resourceSpans", "resourceMetrics"),
    ...resources.map(([resource]) => omit(resource, "resource", "scopeSpans")),
  ];
  const [key] = others.flatMap(Object.entries<unknown>).find(([, value]) => isArray(value) && isFilled(value)) ?? [];
  const problem = key === undefined ? undefined : `${show(key)} is not read, and may hold tool calls`;
  return addEnvelope(spans, origin, "", others[0] ?? {}, problem);
}

/** What stands beside a record's spans is searched with the first one's trace. */
function addEnvelope(spans: Span[], origin: Origin, pointer: string, unread: JsonObject, problem?: string): Span[] {
  if (!isFilled(unread) && problem === undefined) return spans;
  return [...spans, { ...readOtelSpan({}, origin, pointer), trace: spans[0]?.trace ?? "", unread, problem }];
}

function omit(holder: JsonObject, ...keys: string[]): JsonObject {
  const rest: JsonObject = {};
  for (const key in holder) if (!keys.includes(key)) rest[key] = holder[key];
  return rest;
}

/** OTLP wraps each value in the name of its type. */
function unwrapValue(value: unknown): unknown {
  if (!isObject(value)) return value;
  if ("arrayValue" in value) return toList(toObject(value.arrayValue).values).map(unwrapValue);
  if ("kvlistValue" in value) return readAttributes(toObject(value.kvlistValue).values);
  return typeof value.intValue === "string" ? parseExactJson(value.intValue) : Object.values(value)[0];
}

function readAttributes(given: unknown): JsonObject {
  if (!isArray(given)) return toObject(parseEmbedded(given));
  return Object.fromEntries(given.filter(isObject).map(({ key, value }) => [String(key), unwrapValue(value)]));
}

function readOtelSpan(span: JsonObject, origin: Origin, pointer: string): Span {
  const context = [span.context, span.spanContext].find(isObject) ?? span;
  const attributes = readAttributes(span.attributes);
  const { code = toObject(span.status).status_code ?? span.status_code } = toObject(span.status);
  const start = readTime(span.startTimeUnixNano ?? span.start_time ?? span.startTime ?? span.timestamp);
  const dropped = Number(span.droppedAttributesCount ?? span.dropped_attributes ?? 0);
  const findIndex = (key: string): number => toList(span.attributes).findIndex((one) => toObject(one).key === key);
  return {
    origin,
    pointer,
    name: toName(span.name) ?? "",
    trace: toName(context.traceId ?? context.trace_id) ?? "",
    id: toName(context.spanId ?? context.span_id ?? span.id),
    parent: toName(span.parentSpanId ?? span.parent_id ?? span.parentId ?? toObject(span.parentSpanContext).spanId),
    conversation: readConversationId(attributes),
    start,
    end: readTime(span.endTimeUnixNano ?? span.end_time ?? span.endTime) || start,
    failed: code === 2 || String(code).endsWith("ERROR") || "error.type" in attributes,
    attributes,
    locateAttribute: (key) => pointerTo(`${pointer}/attributes`, isArray(span.attributes) ? findIndex(key) : key),
    unread: {
      ...omit(span, "attributes", "resource"),
      events: toList(span.events).map((event) => readAttributes(toObject(event).attributes)),
    },
    hasLostAttributes: dropped > 0,
  };
}

function isObservation(record: JsonObject): boolean {
  return LANGFUSE_TYPE.test(toName(record.type) ?? "") && ("traceId" in record || "trace_id" in record);
}

/** As the web page downloads it, with `trace` beside `observations`, or as the API gives it. */
function readLangfuseTrace(record: JsonObject, origin: Origin, pointer: string): Span[] | undefined {
  const [trace, at] = isObject(record.trace) ? [record.trace, `${pointer}/trace`] : [record, pointer];
  const observations =
    "observations" in record ? listObjects(record, "observations", pointer) : listObjects(trace, "observations", at);
  if ("messages" in record || !("id" in trace || observations.some(([one]) => isObservation(one)))) return undefined;
  // The trace's metadata is a copy of its first span's, so it is only searched.
  const { input, output, name, timestamp } = trace;
  const root = readObservation({ input, output, name, timestamp }, trace, origin, at);
  root.unread = omit(trace, "input", "output", "observations");
  if (observations.length === 0 || !observations.every(([one]) => "type" in one)) {
    root.problem = "this trace comes without its observations, which hold the tool calls";
  }
  const spans = [root, ...observations.map(([one, place]) => readObservation(one, trace, origin, place))];
  return trace === record ? spans : addEnvelope(spans, origin, pointer, omit(record, "trace", "observations"));
}

function readObservation(observation: JsonObject, trace: JsonObject, origin: Origin, pointer: string): Span {
  const { attributes: given, ...metadata } = toObject(parseEmbedded(observation.metadata));
  const attributes = readAttributes(given);
  const start = readTime(observation.startTime ?? observation.start_time ?? observation.timestamp);
  return {
    origin,
    pointer,
    name: toName(observation.name) ?? "",
    trace: toName(trace.id ?? observation.traceId ?? observation.trace_id) ?? "",
    id: toName(observation.id),
    parent: toName(observation.parentObservationId ?? observation.parent_observation_id),
    conversation: toName(trace.sessionId ?? observation.sessionId ?? observation.session_id),
    start,
    end: readTime(observation.endTime ?? observation.end_time) || start,
    failed: observation.level === "ERROR",
    attributes,
    locateAttribute: () => `${pointer}/metadata`,
    platform: {
      kind: PLATFORM_KINDS.get(observation.type) ?? "other",
      input: { value: observation.input, pointer: `${pointer}/input` },
      output: { value: observation.output, pointer: `${pointer}/output` },
    },
    unread: { ...omit(observation, "input", "output"), metadata },
  };
}

function readLangSmithRun(run: JsonObject, origin: Origin, pointer: string, parent?: Span): Span[] {
  const metadata = toObject(toObject(run.extra).metadata);
  const start = readTime(run.start_time);
  const span: Span = {
    origin,
    pointer,
    name: toName(run.name) ?? "",
    trace: parent?.trace ?? toName(run.trace_id ?? run.parent_run_id ?? run.id) ?? "",
    id: toName(run.id),
    parent: toName(run.parent_run_id) ?? parent?.id,
    // The run's own session_id is its project.
    conversation: toName(metadata.thread_id ?? metadata.conversation_id ?? metadata.session_id),
    start,
    end: readTime(run.end_time) || start,
    failed: isFilled(run.error),
    attributes: {},
    locateAttribute: () => pointer,
    platform: {
      kind: PLATFORM_KINDS.get(run.run_type) ?? "other",
      input: { value: run.inputs, pointer: `${pointer}/inputs` },
      output: { value: run.outputs, pointer: `${pointer}/outputs` },
    },
    // Its events are the pieces of a streamed reply.
    unread: { ...omit(run, "inputs", "outputs", "child_runs", "serialized", "events"), extra: { metadata } },
  };
  const children = listObjects(run, "child_runs", pointer);
  return [span, ...children.flatMap(([child, at]) => readLangSmithRun(child, origin, at, span))];
}

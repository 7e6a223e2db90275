// Finds the spans in a record: OpenTelemetry's, Langfuse's observations and LangSmith's runs.
import { isArray, isObject, type JsonObject, pointerTo, show } from "@crossfoot/core";
import { parseExactJson } from "@crossfoot/core/json";
import { cacheByWord } from "@crossfoot/core/tool-rules";
import type { LogPlace, Origin } from "./fragment.js";
import { isFilled, omit, parseEmbedded, toList, toName, toObject } from "./values.js";

export interface Span extends LogPlace {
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
  /** The fields of a flattened list of messages are put together, under a key such as `llm.input_messages.*`. */
  attributes: JsonObject;
  locateAttribute(key: string): string;
  /** For Langfuse and LangSmith: its type, and the keys of its input and output. All their spans are an agent's. */
  platform: { type: unknown; input: string; output: string } | undefined;
  /** Its other fields. */
  fields: JsonObject;
  hasLostAttributes: boolean;
  problem: string | undefined;
}

const LANGFUSE_TYPE = /^(GENERATION|SPAN|EVENT|TOOL|AGENT|CHAIN|RETRIEVER|EVALUATOR|EMBEDDING|GUARDRAIL)$/;
const FLATTENED_LIST = /^(llm\.(?:in|out)put_messages|gen_ai\.(?:prompt|completion))\.(\d{1,4}\..+)/;
/** The usual fields of a span that are read, or cannot hold a call. */
const OTEL_KEYS = [
  ...["traceId", "spanId", "parentSpanId", "name", "kind", "startTimeUnixNano", "endTimeUnixNano", "attributes"],
  ...["events", "status", "flags", "resource", "droppedAttributesCount", "droppedEventsCount", "droppedLinksCount"],
];

/** Undefined if the record is not telemetry. */
export function findSpans(record: JsonObject, origin: Origin, pointer = ""): Span[] | undefined {
  if ("resourceSpans" in record) return readOtlp(record, origin);
  if (typeof record.run_type === "string") return readLangSmithRun(record, origin, pointer);
  if (isObservation(record)) return [readObservation(record, {}, origin, pointer)];
  if ("messages" in record) return undefined;
  if ("observations" in record || "htmlPath" in record || isObject(record.trace)) {
    return readLangfuseTrace(record, origin, pointer);
  }
  const hasContext = "traceId" in record || "trace_id" in record || "context" in record || "spanContext" in record;
  if ("attributes" in record && hasContext) return [readOtelSpan(record, origin, pointer)];
  // A page of results from an API.
  const key = ["data", "runs", "spans"].find((one) => isArray(record[one]));
  if (key === undefined || pointer !== "") return undefined;
  const found = listObjects(record, key, "").map(([item, at]) => findSpans(item, origin, at));
  if (found.length === 0 || !found.every((spans) => spans !== undefined)) return undefined;
  return addEnvelope(found.flat(), origin, "", omit(record, [key]));
}

function listObjects(holder: JsonObject, key: string, pointer: string): [JsonObject, string][] {
  return toList(holder[key]).map((item, index) => [toObject(item), `${pointer}/${key}/${index}`]);
}

/** What stands beside a record's spans is searched with the first one's trace. */
function addEnvelope(spans: Span[], origin: Origin, pointer: string, fields: JsonObject, problem?: string): Span[] {
  if (!isFilled(fields) && problem === undefined) return spans;
  return [...spans, { ...readOtelSpan({}, origin, pointer), trace: spans[0]?.trace ?? "", fields, problem }];
}

function readOtlp(record: JsonObject, origin: Origin): Span[] {
  const spans: Span[] = [];
  const envelope = omit(record, ["resourceSpans", "resourceMetrics"]);
  const others = Object.entries(envelope);
  for (const [resource, at] of listObjects(record, "resourceSpans", "")) {
    others.push(...Object.entries(omit(resource, ["resource", "scopeSpans"])));
    for (const [scope, within] of listObjects(resource, "scopeSpans", at)) {
      for (const [span, pointer] of listObjects(scope, "spans", within))
        spans.push(readOtelSpan(span, origin, pointer));
    }
  }
  // An older export keeps its spans under another key, and logs may hold the messages.
  const [key] = others.find(([, value]) => isArray(value) && isFilled(value)) ?? [];
  return addEnvelope(spans, origin, "", envelope, key && `${show(key)} is not read, and may hold tool calls`);
}

/** Langfuse and LangSmith name these fields as OpenTelemetry's SDKs do, so their spans start from this too. */
function readOtelSpan(span: JsonObject, origin: Origin, pointer: string): Span {
  const context = isObject(span.context) ? span.context : isObject(span.spanContext) ? span.spanContext : span;
  const attributes = readAttributes(span.attributes);
  const code = toObject(span.status).code ?? toObject(span.status).status_code ?? span.status_code;
  const start = readTime(span.startTimeUnixNano ?? span.start_time ?? span.startTime ?? span.timestamp);
  const fields = omit(span, OTEL_KEYS);
  if (isFilled(span.events)) fields.events = toList(span.events).map(readEvent);
  return {
    origin,
    pointer,
    name: toName(span.name) ?? "",
    trace: toName(context.traceId ?? context.trace_id) ?? "",
    id: toName(context.spanId ?? context.span_id ?? span.id),
    parent: toName(span.parentSpanId ?? span.parent_id ?? span.parentId ?? toObject(span.parentSpanContext).spanId),
    conversation: toName(attributes["gen_ai.conversation.id"] ?? attributes["session.id"]),
    start,
    end: readTime(span.endTimeUnixNano ?? span.end_time ?? span.endTime) || start,
    failed: code === 2 || toName(code)?.endsWith("ERROR") === true || "error.type" in attributes,
    attributes,
    locateAttribute: createLocator(span.attributes, `${pointer}/attributes`),
    platform: undefined,
    fields,
    hasLostAttributes: Number(span.droppedAttributesCount ?? span.dropped_attributes ?? 0) > 0,
    problem: undefined,
  };
}

function readEvent(event: unknown): JsonObject {
  return { name: toObject(event).name, attributes: readAttributes(toObject(event).attributes) };
}

/** Nanoseconds as text or a number, Node's pair of seconds and nanoseconds, or a date. */
function readTime(time: unknown): number {
  if (isArray(time)) return Number(time[0]) * 1e9 + Number(time[1]);
  const number = Number(time ?? 0);
  if (typeof time !== "string" || !Number.isNaN(number)) return number;
  const belowMilliseconds = Number(`0.${/\.\d{3}(\d+)/.exec(time)?.[1] ?? 0}`);
  return (Date.parse(time) + belowMilliseconds) * 1e6 || 0;
}

/** From OTLP's list of keys and values, or from an object. */
function readAttributes(given: unknown): JsonObject {
  const attributes: JsonObject = {};
  if (isArray(given)) {
    for (const item of given) if (isObject(item)) setAttribute(attributes, String(item.key), unwrapValue(item.value));
  } else {
    const members = toObject(parseEmbedded(given));
    for (const key in members) setAttribute(attributes, key, members[key]);
  }
  return attributes;
}

/** OTLP wraps each value in the name of its type. */
function unwrapValue(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (typeof value.stringValue === "string") return value.stringValue;
  if ("arrayValue" in value) return toList(toObject(value.arrayValue).values).map(unwrapValue);
  if ("kvlistValue" in value) return readAttributes(toObject(value.kvlistValue).values);
  return typeof value.intValue === "string" ? parseExactJson(value.intValue) : Object.values(value)[0];
}

/** `llm.input_messages.0.message.role` is the path `llm.input_messages.*`, 0, `message`, `role`. Most keys are one step. */
const splitKey = cacheByWord((key): (string | number)[] => {
  const [, list, rest] = FLATTENED_LIST.exec(key) ?? [];
  return list && rest
    ? [`${list}.*`, ...rest.split(".").map((step) => (/^\d{1,4}$/.test(step) ? Number(step) : step))]
    : [key];
});

function setAttribute(attributes: JsonObject, key: string, value: unknown): void {
  const path = splitKey(key);
  let holder = attributes;
  for (let depth = 0; depth < path.length; depth++) {
    const [step = "", next] = [path[depth], path[depth + 1]];
    if (next === undefined) holder[step] = value;
    else if (Object.hasOwn(holder, step) && typeof holder[step] === "object" && holder[step] !== null)
      holder = holder[step] as JsonObject;
    else holder = holder[step] = (typeof next === "number" ? [] : {}) as JsonObject;
  }
}

/** It keeps only the keys, so that a span that is held does not hold all of its record. */
function createLocator(given: unknown, pointer: string): Span["locateAttribute"] {
  const names = isArray(given) ? undefined : Object.keys(toObject(given));
  const keys = (names ?? toList(given).map((item) => String(toObject(item).key))).map((key) => splitKey(key)[0]);
  return (key) => pointerTo(pointer, names ? (names[keys.indexOf(key)] ?? key) : keys.indexOf(key));
}

function isObservation(record: JsonObject): boolean {
  return ("traceId" in record || "trace_id" in record) && LANGFUSE_TYPE.test(toName(record.type) ?? "");
}

/** As the web page downloads it, with `trace` beside `observations`, or as the API gives it. */
function readLangfuseTrace(record: JsonObject, origin: Origin, pointer: string): Span[] | undefined {
  const [trace, at] = isObject(record.trace) ? [record.trace, `${pointer}/trace`] : [record, pointer];
  const observations =
    "observations" in record ? listObjects(record, "observations", pointer) : listObjects(trace, "observations", at);
  if (!("id" in trace || observations.some(([one]) => isObservation(one)))) return undefined;
  // The trace's metadata is a copy of its first span's, so it is only searched.
  const root = readObservation({ name: trace.name, timestamp: trace.timestamp }, trace, origin, at);
  root.fields = omit(trace, ["observations"]);
  if (observations.length === 0 || !observations.every(([one]) => "type" in one)) {
    root.problem = "this trace comes without its observations, which hold the tool calls";
  }
  const spans = [root, ...observations.map(([one, place]) => readObservation(one, trace, origin, place))];
  return trace === record ? spans : addEnvelope(spans, origin, pointer, omit(record, ["trace", "observations"]));
}

function readObservation(observation: JsonObject, trace: JsonObject, origin: Origin, pointer: string): Span {
  const { attributes, ...metadata } = toObject(parseEmbedded(observation.metadata));
  const span = readOtelSpan(observation, origin, pointer);
  return {
    ...span,
    trace: toName(trace.id) ?? span.trace,
    parent: toName(observation.parentObservationId ?? observation.parent_observation_id),
    conversation: toName(trace.sessionId ?? observation.sessionId ?? observation.session_id),
    failed: observation.level === "ERROR",
    attributes: readAttributes(attributes),
    locateAttribute: () => `${pointer}/metadata`,
    platform: { type: observation.type, input: "input", output: "output" },
    fields: { ...observation, metadata },
  };
}

function readLangSmithRun(run: JsonObject, origin: Origin, pointer: string, parent?: Span): Span[] {
  const metadata = toObject(toObject(run.extra).metadata);
  // LangGraph waits for approval by throwing an error that quotes the calls, none of which has run.
  const isPaused = /^GraphInterrupt\b/m.test(toName(run.error) ?? "");
  const span: Span = {
    ...readOtelSpan(run, origin, pointer),
    trace: parent?.trace ?? toName(run.trace_id ?? run.parent_run_id ?? run.id) ?? "",
    parent: toName(run.parent_run_id) ?? parent?.id,
    // The run's own session_id is its project.
    conversation: toName(metadata.thread_id ?? metadata.conversation_id ?? metadata.session_id),
    failed: isFilled(run.error),
    platform: { type: run.run_type, input: "inputs", output: "outputs" },
    // Its events are the pieces of a streamed reply.
    fields: {
      ...omit(run, ["child_runs", "serialized", "events"]),
      extra: { metadata },
      ...(isPaused && { error: "" }),
    },
  };
  const children = listObjects(run, "child_runs", pointer);
  return [span, ...children.flatMap(([child, at]) => readLangSmithRun(child, origin, at, span))];
}

// OpenTelemetry's GenAI spans, as OTLP JSON or one by one.
import { isArray, isObject, type JsonObject, parseJson } from "@crossfoot/core";
import { argumentsOf } from "../judge/tools/calls.js";
import type { Entry, Reading } from "./entries.js";
import { entriesOfMessages } from "./messages.js";

export interface Span {
  trace: string;
  /** Sorts as the times do. */
  start: string;
  attributes: JsonObject;
}

const INFERENCE: readonly unknown[] = ["chat", "text_completion", "generate_content", undefined];

const listIn = (value: unknown, key: string): readonly unknown[] =>
  isObject(value) && isArray(value[key]) ? value[key] : [];

/** OTLP wraps each value in the name of its type. */
function unwrapped(value: unknown): unknown {
  if (!isObject(value)) return value;
  if ("arrayValue" in value) return listIn(value.arrayValue, "values").map(unwrapped);
  if ("kvlistValue" in value) return attributesOf(listIn(value.kvlistValue, "values"));
  return "intValue" in value ? Number(value.intValue) : Object.values(value)[0];
}

function attributesOf(given: unknown): JsonObject {
  if (!isArray(given)) return isObject(given) ? given : {};
  return Object.fromEntries(given.filter(isObject).map(({ key, value }) => [String(key), unwrapped(value)]));
}

function spanOf(span: JsonObject): Span {
  const context = [span.context, span.spanContext].find(isObject) ?? span;
  const time = span.startTimeUnixNano ?? span.start_time ?? span.startTime ?? span.timestamp ?? "";
  const start = [time].flat().map((part) => (typeof part === "string" ? part : JSON.stringify(part)).padStart(32, "0"));
  const trace = JSON.stringify(context.traceId ?? context.trace_id ?? "");
  return { trace, start: start.join(), attributes: attributesOf(span.attributes) };
}

/** Undefined if the record is not telemetry. Spans that have nothing to do with GenAI are left out. */
export function spansIn(record: unknown): Span[] | undefined {
  if (!isObject(record)) return undefined;
  const isSpan =
    "attributes" in record && ["traceId", "trace_id", "context", "spanContext"].some((key) => key in record);
  if (!("resourceSpans" in record) && (!isSpan || "messages" in record)) return undefined;
  const inOtlp = listIn(record, "resourceSpans")
    .flatMap((one) => listIn(one, "scopeSpans"))
    .flatMap((one) => listIn(one, "spans"));
  const spans = ("resourceSpans" in record ? inOtlp : [record]).filter(isObject).map(spanOf);
  return spans.filter(({ attributes }) => Object.keys(attributes).some((key) => key.startsWith("gen_ai.")));
}

/** By `gen_ai.conversation.id`, which one span gives for its whole trace, or else by trace. */
export function byConversation<T extends Span>(spans: readonly T[]): T[][] {
  const idOf = ({ attributes }: Span): unknown => attributes["gen_ai.conversation.id"];
  const ofTraces = new Map(spans.filter(idOf).map((span) => [span.trace, idOf(span)]));
  const groups = new Map<unknown, T[]>();
  for (const span of spans) {
    const key = idOf(span) ?? ofTraces.get(span.trace) ?? span.trace;
    (groups.get(key) ?? groups.set(key, []).get(key))?.push(span);
  }
  return [...groups.values()];
}

/** An attribute may hold its list as JSON in a string. */
function listAt({ attributes }: Span, key: string): readonly unknown[] | undefined {
  const given = attributes[key];
  const list = typeof given === "string" ? parseJson(given) : given;
  return isArray(list) ? list : undefined;
}

function isInference({ attributes }: Span): boolean {
  return INFERENCE.includes(attributes["gen_ai.operation.name"]) && !("gen_ai.tool.name" in attributes);
}

function count(counts: Map<string, number>, key: string): number {
  const times = (counts.get(key) ?? 0) + 1;
  counts.set(key, times);
  return times;
}

/** Each inference span repeats the history, and a tool's span repeats the call, so each entry is taken once. */
export function entriesOfSpans(spans: readonly Span[]): Reading {
  const reading: Reading = { entries: [] };
  const [taken, requested, executed] = [
    new Map<string, number>(),
    new Map<string, number>(),
    new Map<string, number>(),
  ];
  const take = (entry: Entry): void => {
    reading.entries.push(entry);
    for (const { name, arguments: given } of "calls" in entry ? entry.calls : []) {
      count(requested, name);
      count(requested, JSON.stringify([name, given]));
    }
  };
  // An agent's own span starts first and holds the final reply, so it is read only if no model's span is there.
  const speaks = spans.some(isInference)
    ? isInference
    : (span: Span): boolean => span.attributes["gen_ai.operation.name"] === "invoke_agent";
  for (const span of spans.toSorted((a, b) => (a.start < b.start ? -1 : Number(a.start > b.start)))) {
    const { "gen_ai.tool.name": name, "gen_ai.tool.call.arguments": given, "error.type": failure } = span.attributes;
    if (typeof name === "string") {
      // Arguments that were not recorded are unknown, not empty.
      const call = { name, arguments: given === undefined ? "not recorded" : argumentsOf(given) };
      const key = given === undefined ? name : JSON.stringify([name, call.arguments]);
      if (count(executed, key) > (requested.get(key) ?? 0)) take({ calls: [call] });
    }
    if (typeof name !== "string" && span.attributes["gen_ai.operation.name"] === "execute_tool")
      reading.problem ??= "a tool's span has no gen_ai.tool.name";
    if (!speaks(span)) continue;
    const [system, output] = [listAt(span, "gen_ai.system_instructions"), listAt(span, "gen_ai.output.messages")];
    if (!output && !failure) reading.problem ??= "a span has no gen_ai.output.messages; record the content of messages";
    const opening = system ? [{ role: "system", parts: system }] : [];
    const own = entriesOfMessages([...opening, ...(listAt(span, "gen_ai.input.messages") ?? []), ...(output ?? [])]);
    reading.problem ??= own.problem;
    const inSpan = new Map<string, number>();
    for (const entry of own.entries) {
      const key = JSON.stringify(entry);
      if (count(inSpan, key) <= (taken.get(key) ?? 0)) continue;
      count(taken, key);
      take(entry);
    }
  }
  return reading;
}

// How a chat was read as one text before test rows were whole bodies. Raw records of format 1 count their offsets in
// that text, and so does a span that names a message.
import { isArray, isObject, pointerTo, type Remark, show } from "@crossfoot/core";
import type { TestRequest } from "../check/schema/index.js";
import { isJson, SEPARATOR } from "./json-leaves.js";
import type { Label, Request } from "./request.js";
import { mapOffsets } from "./offsets.js";
import { findOccurrences } from "./search.js";

const STRUCTURE = new Set(["role", "type", "id", "tool_call_id", "name"]);

interface Part {
  pointer: string;
  text: string;
}

/** A message's content, then its other strings, with the values in its tool arguments decoded. */
export function splitMessage(message: unknown, root = ""): Part[] {
  const parts: Part[] = [];
  const pending: [pointer: string, value: unknown, inArguments: boolean][] = [[root, message, false]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [pointer, value, inArguments] = next;
    if (typeof value === "string") {
      if ((inArguments || pointer.endsWith("/arguments")) && isJson(value))
        pending.push([pointer, JSON.parse(value), true]);
      else if (value !== "") parts.push({ pointer, text: value });
    } else if (typeof value === "number" && inArguments) parts.push({ pointer, text: String(value) });
    else if (isArray(value) || isObject(value)) {
      const members = Object.entries(value).filter(([name]) => inArguments || !STRUCTURE.has(name));
      if (!inArguments) members.sort(([a], [b]) => Number(b === "content") - Number(a === "content"));
      for (const [name, member] of members.reverse()) pending.push([pointerTo(pointer, name), member, inArguments]);
    }
  }
  return parts;
}

function joinMessage(message: unknown): string {
  return splitMessage(message)
    .map(({ text }) => text)
    .join(SEPARATOR);
}

export function joinChat(messages: readonly unknown[]): string {
  return messages.map(joinMessage).join(SEPARATOR);
}

/** The request and the labels that records of format 1 were made from. */
export function buildFormat1Request({ id, text, messages, language, spans }: TestRequest): Request | Remark {
  let length = 0;
  const parts = (messages?.map(joinMessage) ?? [typeof text === "string" ? text : ""]).map((part) => {
    const shift = length;
    length += part.length + SEPARATOR.length;
    return { text: part, shift, ...mapOffsets(part) };
  });
  const whole = { text: parts.map((part) => part.text).join(SEPARATOR), shift: 0 };
  const everywhere = new Set(spans.flatMap(({ value, start }) => (start === undefined ? value : [])));
  const inWhole = findOccurrences(whole.text, everywhere, false);
  const labels: Label[] = [];
  for (const [index, { class: name, value, start, message }] of spans.entries()) {
    const part = parts[message ?? parts.length - 1];
    let places: number[] | undefined;
    if (start === undefined && message === undefined) places = inWhole.get(value);
    else if (part) {
      const inPart =
        start === undefined ? findOccurrences(part.text, new Set([value]), false).get(value) : [part.toUnits(start)];
      places = inPart?.map((at) => part.shift + at);
    }
    if (!places?.every((at) => whole.text.startsWith(value, at))) {
      return { pointer: `/spans/${index}`, message: `the request does not hold ${show(value)} there` };
    }
    for (const at of places) labels.push({ class: name, start: at, end: at + value.length });
  }
  labels.sort((a, b) => a.start - b.start || a.end - b.end);
  return { id: id === undefined ? undefined : String(id), text: whole.text, messages, labels, language };
}

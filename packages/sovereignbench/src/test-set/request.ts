import { type Remark, show } from "@crossfoot/core";
import type { TestRequest } from "../schema/index.js";
import { PART_SEPARATOR, textOfMessage } from "./messages.js";
import { offsetsIn } from "./offsets.js";

/** A labelled value. In memory, offsets count UTF-16 units. */
export interface Label {
  class: string;
  start: number;
  end: number;
}

export interface Request {
  id?: string;
  /** For a chat, its messages with an empty line between them. */
  text: string;
  messages?: readonly { role: string }[];
  /** Of every class, in the order of the text. */
  labels: readonly Label[];
}

/** The request that a row describes, or what is wrong with the row. */
export function requestOf({ id, text, messages, spans }: TestRequest): Request | Remark {
  if ((text === undefined) === (messages === undefined)) {
    return { pointer: "", message: 'a request has either "text" or "messages"' };
  }
  const parts = (messages?.map(textOfMessage) ?? [text ?? ""]).map((part) => ({
    text: part,
    start: 0,
    ...offsetsIn(part),
  }));
  let length = 0;
  for (const part of parts) {
    part.start = length;
    length += part.text.length + PART_SEPARATOR.length;
  }
  const whole = text ?? parts.map((part) => part.text).join(PART_SEPARATOR);
  const labels: Label[] = [];
  for (const [index, { class: name, value, start, end, message }] of spans.entries()) {
    const fault = (problem: string): Remark => ({ pointer: `/spans/${index}`, message: problem });
    const part = parts[message ?? parts.length - 1];
    if (!part) return fault(`there is no message ${message ?? 0}; they count from 0`);
    if (start === undefined) {
      const found = message === undefined ? occurrences(whole, value, 0) : occurrences(part.text, value, part.start);
      if (found.length === 0) return fault(`the request does not hold ${show(value)}`);
      for (const at of found) labels.push({ class: name, start: at, end: at + value.length });
      continue;
    }
    const from = part.toUnits(start);
    const to = end === undefined ? from + value.length : part.toUnits(end);
    if (to - from !== value.length || !part.text.startsWith(value, from)) {
      const advice = whyOff(part.text, value, start, end);
      return fault(`the span from ${start} holds ${show(part.text.slice(from, to))}, not ${show(value)}; ${advice}`);
    }
    labels.push({ class: name, start: part.start + from, end: part.start + to });
  }
  labels.sort((a, b) => a.start - b.start || a.end - b.end);
  return { id: id === undefined ? undefined : String(id), text: whole, messages, labels };
}

function occurrences(text: string, value: string, shift: number): number[] {
  const found: number[] = [];
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) found.push(shift + at);
  return found;
}

function whyOff(text: string, value: string, start: number, end: number | undefined): string {
  const inUnits = text.slice(start, end ?? start + value.length) === value;
  const at = inUnits ? start : text.indexOf(value);
  if (at < 0) return "the text does not hold that value at all";
  const { toCodePoints } = offsetsIn(text);
  const right = `${toCodePoints(at)} to ${toCodePoints(at + value.length)}`;
  return inUnits ? `the offsets count UTF-16 units, and in code points they are ${right}` : `it is at ${right}`;
}

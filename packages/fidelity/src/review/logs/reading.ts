// What every format's reader gives: the entries of one part of a log, and whatever in it was not understood.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { type Message, parseUnambiguousJson } from "@crossfoot/core/conversation";
import { parseExactJson } from "@crossfoot/core/json";

export interface LoggedCall {
  id: string | undefined;
  name: string;
  /** Undefined if they were not recorded. */
  arguments: unknown;
  pointer: string;
}

/** One message. Its calls were made at once. */
export interface Turn {
  role: Message["role"];
  text: string;
  calls: LoggedCall[];
  /** The Responses API writes one reply as several items in a row. */
  continues?: boolean;
  /** Which of several replies to one request it belongs to. */
  candidate?: number;
}

export interface ToolResult {
  role: "result";
  id: string | undefined;
  name: string | undefined;
  result: unknown;
  failed: boolean;
  pointer: string;
}

/** A tool's own record of being run, which may repeat a call that the model made. */
export interface Execution extends LoggedCall {
  role: "execution";
  result: unknown;
  failed: boolean;
  /** The name is only that of a span, so it counts if the model called such a tool. */
  isNameGuessed?: boolean;
}

export type Entry = Turn | ToolResult | Execution;

/** Something that looks like a call, in a place that no reader knows. It is harmless if it repeats a call that was read. */
export interface StrayCall {
  id?: string | undefined;
  name?: string | undefined;
  arguments?: unknown;
  /** The arguments are only some object beside the name, which may as well be a result or a schema. */
  isGuessed?: boolean;
  /** For one in text that cannot be parsed: the text around it, and a way to get its own. */
  raw?: { context: string; readCall: () => string };
  /** It could as well be a step of something else, and counts only if a rule names such a tool. */
  isDoubtful?: boolean;
  pointer: string;
}

export class Reading {
  readonly strays: StrayCall[] = [];
  problem: { message: string; pointer: string } | undefined;
  /** Where a reply says that it ended in order to call a tool. */
  announcedCall: string | undefined;
  isCutOff = false;
  lacksWords = false;
  lacksEarlierCalls = false;

  constructor(readonly entries: Entry[] = []) {}

  refuse(message: string, pointer: string): void {
    this.problem ??= { message, pointer };
  }

  noteFinishReason(reason: unknown, pointer: string): void {
    if (typeof reason !== "string") return;
    if (/^(length|max_(output_)?tokens|model_length|content.filter|incomplete)$/i.test(reason)) this.isCutOff = true;
    else if (/^(malformed_)?(tool|function).(calls?|use)$/i.test(reason)) this.announcedCall ??= pointer;
  }
}

/** No key is escaped like this, so it can mark where a pointer enters JSON that is held in a string. */
const STRING_BOUNDARY = "/~~";

export function pointInsideString(pointer: string): string {
  return pointer + STRING_BOUNDARY;
}

/** The part of a pointer that a reader of the file can follow. */
export function trimPointer(pointer: string): string {
  const boundary = pointer.indexOf(STRING_BOUNDARY);
  return boundary < 0 ? pointer : pointer.slice(0, boundary);
}

export function looksLikeJson(text: string): boolean {
  return /^\s*(\[\s*[\]["{]|\{\s*["}])/.test(text);
}

/** Logs often hold an object or an array as JSON in a string. Anything else is returned as it is. */
export function parseEmbedded(value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (looksLikeJson(value)) return parseUnambiguousJson(value) ?? value;
  // Some exports encode it twice.
  return /^"[[{]/.test(value) ? (parseEmbedded(parseExactJson(value)) ?? value) : value;
}

/** A name or an id, which some logs write as a number. */
export function toName(value: unknown): string | undefined {
  if (typeof value === "string") return value === "" ? undefined : value;
  return typeof value === "number" || typeof value === "bigint" ? String(value) : undefined;
}

export function toObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function toList(value: unknown): readonly unknown[] {
  return isArray(value) ? value : [];
}

export function isFilled(value: unknown): boolean {
  if (isArray(value)) return value.length > 0;
  return isObject(value) ? Object.keys(value).length > 0 : Boolean(value);
}

// What the reader of each format gives: the entries of one piece of a log, such as a request, a response or a span.
import type { JsonObject } from "@crossfoot/core";
import type { Message } from "@crossfoot/core/conversation";
import type { SourceRecord } from "@crossfoot/core/read";
import type { Variable } from "@crossfoot/core/tool-rules";

/** The record that something was read from. */
export interface Origin {
  file?: string;
  record?: SourceRecord;
}

export interface LogPlace {
  origin: Origin;
  pointer: string;
}

/** Why a conversation cannot be reviewed in full. */
export interface Problem {
  message: string;
  place: LogPlace | undefined;
}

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
  continues: boolean;
  /** Which of several replies to one request it belongs to. */
  candidate: number | undefined;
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
  /** It was saved before it had run. */
  isPending?: boolean;
  /** It was made at once with the call before it. */
  sharesStep?: boolean;
}

/**
 * What a value is known to be, which decides what counts as a call in it.
 *
 * - `data`: anything at all.
 * - `reply`: what the agent said.
 * - `calls`: calls, whatever their form.
 * - `dispatch`: the arguments of a tool that calls another.
 * - `draft`: reasoning, or a rendered prompt. Both talk about calls freely, so only a model's own syntax for one counts.
 * - `offer`: tools on offer, or a schema. These name tools without calling them.
 * - `labels`: tags and the like, where a name alone is no call.
 * - `words`: what the system, the user or a tool said.
 */
export type Context = "data" | "reply" | "calls" | "dispatch" | "draft" | "offer" | "labels" | "words";

/** A value that no reader took. With a `key`, it is that member of the object at `pointer`. */
export interface Unread extends LogPlace {
  key: string | undefined;
  value: unknown;
  context: Context;
}

export class Fragment {
  readonly entries: (Turn | ToolResult | Execution)[] = [];
  /** To be searched for calls, once those that were read are known. */
  readonly unread: Unread[] = [];
  problem: Problem | undefined;
  /** Where a reply says that it ended in order to call a tool. */
  announcedCall: string | undefined;
  isCutOff = false;
  /** What the log left out, so that rules cannot use it. */
  readonly unrecorded: Variable[] = [];

  constructor(readonly origin: Origin) {}

  addTurn(role: Turn["role"], text: string, calls: LoggedCall[] = [], continues = false): void {
    this.entries.push({ role, text, calls, continues, candidate: undefined });
  }

  refuse(message: string, pointer: string): void {
    this.problem ??= { message, place: { origin: this.origin, pointer } };
  }

  skip(value: unknown, pointer: string, context: Context = "data", key?: string): void {
    const mayHoldCall = typeof value === "string" || (typeof value === "object" && value !== null);
    if (mayHoldCall) this.unread.push({ origin: this.origin, pointer, key, value, context });
  }

  skipOthers(holder: JsonObject, readKeys: readonly string[], pointer: string): void {
    for (const key in holder) if (!readKeys.includes(key)) this.skip(holder[key], pointer, "data", key);
  }

  noteFinishReason(reason: unknown, pointer: string): void {
    if (typeof reason !== "string") return;
    if (/^(length|max_(output_)?tokens|model_length|content.filter|incomplete)$/i.test(reason)) this.isCutOff = true;
    else if (/^(malformed_)?(tool|function).(calls?|use)$/i.test(reason)) this.announcedCall ??= pointer;
  }
}

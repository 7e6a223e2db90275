import type { Message } from "../check/schema/index.js";
import { messagesOf, type Reading, unseenCalls } from "./entries.js";
import { entriesOfMessages, entriesOfRecord, isMessage } from "./messages.js";
import { byConversation, entriesOfSpans, type Span, spansIn } from "./spans.js";

export interface Origin {
  file?: string;
  line?: number;
  column?: number;
}

/** A conversation that has already happened. */
export interface PastConversation extends Origin {
  messages: Message[];
  /** Why it could not be read in full. It is then never counted as kept. */
  problem?: string;
}

/** Takes the records of one file in turn. Spans, and messages that stand alone, are gathered until `finish`. */
export class ConversationReader {
  private readonly whole: PastConversation[] = [];
  private readonly spans: (Span & { origin: Origin })[] = [];
  private loose: { origin: Origin; messages: unknown[] } | undefined;

  add(record: unknown, origin: Origin = {}, fault?: string): void {
    const spans = spansIn(record);
    if (fault !== undefined) this.keep({ entries: [], problem: fault }, origin);
    else if (spans) for (const span of spans) this.spans.push({ ...span, origin });
    else if (isMessage(record)) (this.loose ??= { origin, messages: [] }).messages.push(record);
    else this.keep(entriesOfRecord(record), origin);
  }

  finish(): PastConversation[] {
    if (this.loose) this.keep(entriesOfMessages(this.loose.messages), this.loose.origin);
    for (const spans of byConversation(this.spans)) this.keep(entriesOfSpans(spans), spans[0]?.origin);
    return this.whole;
  }

  private keep({ entries, problem = unseenCalls(entries) }: Reading, origin?: Origin): void {
    this.whole.push({ ...origin, messages: messagesOf(entries), ...(problem !== undefined && { problem }) });
  }
}

/**
 * The conversations in parsed logs: OpenAI's or Anthropic's messages, OpenTelemetry's GenAI spans, or tau-bench's runs.
 *
 * @example conversationsIn([{ messages: [{ role: "user", content: "Hi" }, { role: "assistant", content: "Hello" }] }])
 */
export function conversationsIn(records: Iterable<unknown>): PastConversation[] {
  const reader = new ConversationReader();
  for (const record of records) reader.add(record);
  return reader.finish();
}

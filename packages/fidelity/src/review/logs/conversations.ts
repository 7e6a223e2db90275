// Turns the records of a log into conversations, whatever their format.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import type { Message, ToolCall } from "@crossfoot/core/conversation";
import { groupBy } from "@crossfoot/core/figures";
import { ConversationBuilder, type PastConversation, repeatsHistory } from "./conversation-builder.js";
import { Fragment, type Origin } from "./fragment.js";
import { readInspectLog } from "./inspect.js";
import { isMessage, readMessage } from "./messages.js";
import { isLoneStep, readLoneStep, readRecord } from "./requests.js";
import { readSpans } from "./span-conventions.js";
import { findSpans, type Span } from "./span-formats.js";
import { refuseMarkedStrays } from "./stray-calls.js";
import { toName } from "./values.js";

/** The characters of JSON Lines within which a conversation's spans must follow one another. */
const SPAN_WINDOW = 16 * 1024 * 1024;
const CONVERSATION_KEYS = ["conversation", "session", "thread", "chat"].flatMap((word) => [`${word}_id`, `${word}Id`]);
const RESTARTED = "the system prompt comes again, so these may be several conversations; give each a conversation_id";
const SCATTERED = "its spans lie too far apart in the file to be joined; sort the file by conversation or trace";

/** Takes the records of one file in turn, and gives each conversation as soon as it is whole. */
export class ConversationReader {
  /** Records that are single messages or steps, by the conversation that they name. */
  private readonly loose = new Map<string | undefined, ConversationBuilder>();
  private latestLoose: ConversationBuilder | undefined;
  private held: { span: Span; offset: number }[] = [];
  private offset = 0;
  private nextRelease: number;
  private readonly released = new Set<string>();

  constructor(private readonly window = SPAN_WINDOW) {
    this.nextRelease = 1.5 * window;
  }

  /** @param size The record's length, if the file is too large to be held. */
  add(record: unknown, origin: Origin = {}, size = 0): Iterable<PastConversation> {
    return refuseIfTooDeep(origin, () => {
      if (!isObject(record)) return [buildConversation(record, origin)];
      const spans = findSpans(record, origin);
      if (spans) return this.holdSpans(spans, size);
      if (!isArray(record.messages) && (isMessage(record) || isLoneStep(record)))
        return this.holdMessage(record, origin);
      return readInspectLog(record, origin) ?? [buildConversation(record, origin)];
    });
  }

  /** A record that cannot be parsed may have been one of the messages that are still held. */
  addBroken(problem: string, origin: Origin): PastConversation[] {
    const place = { origin, pointer: "" };
    const builder = (this.latestLoose ?? new ConversationBuilder(place)).refuse(problem, place);
    return this.latestLoose ? [] : [builder.finish()];
  }

  *finish(): Generator<PastConversation, void> {
    for (const builder of this.loose.values()) yield builder.finish();
    yield* this.releaseSpans(Infinity);
  }

  private holdMessage(record: JsonObject, origin: Origin): [] {
    const fragment = new Fragment(origin);
    (isMessage(record) ? readMessage : readLoneStep)(record, "", fragment);
    const id = CONVERSATION_KEYS.map((key) => toName(record[key])).find(Boolean);
    this.latestLoose = this.loose.get(id) ?? new ConversationBuilder({ origin, pointer: "" });
    // Read as one, a lookup in the first would excuse a call in the second.
    if (id === undefined && this.latestLoose.startsAgain(fragment)) fragment.refuse(RESTARTED, "");
    this.loose.set(id, this.latestLoose.add(fragment, "new"));
    return [];
  }

  private holdSpans(spans: readonly Span[], size: number): Iterable<PastConversation> {
    this.offset += size;
    for (const span of spans) this.held.push({ span, offset: this.offset });
    if (this.offset < this.nextRelease) return [];
    this.nextRelease = this.offset + this.window / 2;
    return this.releaseSpans(this.offset - this.window);
  }

  /** Spans belong together by their conversation, which one span may give for its whole trace, or else by trace. */
  private *releaseSpans(before: number): Generator<PastConversation, void> {
    const byTrace = new Map<string, string>();
    for (const { span } of this.held) if (span.conversation) byTrace.set(span.trace, span.conversation);
    const groups = groupBy(this.held, ({ span }) => span.conversation ?? byTrace.get(span.trace) ?? span.trace);
    this.held = [];
    for (const [key, group] of groups) {
      if (group.some(({ offset }) => offset >= before)) {
        for (const held of group) this.held.push(held);
        continue;
      }
      const spans = group.map(({ span }) => span);
      const [conversation] = refuseIfTooDeep(spans[0]?.origin ?? {}, () => readSpans(spans));
      if (!conversation) continue;
      const keys = [key, ...spans.map(({ trace }) => trace)];
      if (keys.some((one) => this.released.has(one))) conversation.problem ??= SCATTERED;
      for (const one of keys) this.released.add(one);
      yield conversation;
    }
  }
}

/** A record's own depth is limited, but not that of the JSON in its strings. */
function refuseIfTooDeep(origin: Origin, read: () => Iterable<PastConversation>): Iterable<PastConversation> {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return [new ConversationBuilder({ origin, pointer: "" }).refuse("it is nested too deep to be read").finish()];
  }
}

function buildConversation(record: unknown, origin: Origin): PastConversation {
  const [request, response] = [new Fragment(origin), new Fragment(origin)];
  readRecord(record, request, response);
  const relation = repeatsHistory(response) ? "history" : "new";
  return new ConversationBuilder({ origin, pointer: "" }).add(request, relation).add(response).finish();
}

/** One conversation, outside a review. */
export function readConversation(record: unknown): PastConversation {
  return refuseMarkedStrays(buildConversation(record, {}));
}

/**
 * The conversations in parsed logs, in any format that `crossfoot fidelity review` reads.
 *
 * @example conversationsIn([{ messages: [{ role: "user", content: "Hi" }, { role: "assistant", content: "Hello" }] }])
 */
export function conversationsIn(records: Iterable<unknown>): PastConversation[] {
  const reader = new ConversationReader();
  return [...[...records].flatMap((record) => [...reader.add(record)]), ...reader.finish()];
}

/** The agent's last reply and what led up to it, or undefined if it never replied. */
export function findLastReply(
  messages: readonly Message[],
): { conversation: Message[]; reply: string; toolCalls?: ToolCall[] } | undefined {
  const at = messages.findLastIndex(({ role }) => role === "assistant");
  const last = messages[at];
  if (!last) return undefined;
  const { content: reply, toolCalls } = last;
  return { conversation: messages.slice(0, at), reply, ...(toolCalls && { toolCalls }) };
}

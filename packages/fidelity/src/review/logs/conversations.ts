// Turns the records of a log into conversations, whatever their format.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import type { Message, ToolCall } from "@crossfoot/core/conversation";
import { ConversationBuilder, type Origin, type PastConversation } from "./builder.js";
import { isLoneStep, readLoneStep, readRequest, readRequestFields, readResponseFields } from "./exchanges.js";
import { readInspectLog } from "./inspect.js";
import { isMessage, readMessage } from "./messages.js";
import { Reading, toName, toObject } from "./reading.js";
import { readSpans, repeatsHistory } from "./span-conventions.js";
import { findStraysBeside, findStraysUnder } from "./stray-calls.js";
import { findSpans, type Span } from "./span-formats.js";

/** The characters of JSON Lines within which a conversation's spans must follow one another. */
const SPAN_WINDOW = 16 * 1024 * 1024;
/** Under `info`, beside tau-bench's conversation, stand the calls that its task expects. */
const EXPECTED_CALL_KEYS = new Set(["task", "reward_info"]);
const CONVERSATION_KEYS = ["conversation_id", "conversationId", "session_id", "sessionId", "thread_id", "threadId"];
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
    this.nextRelease = 2 * window;
  }

  /** @param size The record's length, if the file is too large to be held. */
  add(record: unknown, origin: Origin = {}, size = 0): PastConversation[] {
    try {
      return this.read(record, origin, size);
    } catch (error) {
      return [refuseTooDeep(error, origin)];
    }
  }

  private read(record: unknown, origin: Origin, size: number): PastConversation[] {
    if (!isObject(record)) return [readConversation(record, origin)];
    const spans = findSpans(record, origin);
    if (spans) {
      this.offset += size;
      for (const span of spans) this.held.push({ span, offset: this.offset });
      if (this.offset < this.nextRelease) return [];
      this.nextRelease = this.offset + this.window;
      return this.releaseSpans(this.offset - this.window);
    }
    if (isArray(record.messages) || !(isMessage(record) || isLoneStep(record))) {
      return readInspectLog(record, origin) ?? [readConversation(record, origin)];
    }
    const reading = new Reading();
    if (isMessage(record)) readMessage(record, "", reading);
    else readLoneStep(record, "", reading);
    const id = toName(record[CONVERSATION_KEYS.find((key) => key in record) ?? ""]);
    this.latestLoose = this.loose.get(id) ?? new ConversationBuilder({ origin, pointer: "" });
    this.loose.set(id, this.latestLoose);
    this.latestLoose.add(reading, origin, "new");
    return [];
  }

  /** A record that cannot be parsed may have been one of the messages or spans that are still held. */
  addBroken(problem: string, origin: Origin): PastConversation[] {
    const builder = this.latestLoose ?? new ConversationBuilder({ origin, pointer: "" });
    builder.refuse(problem, { origin, pointer: "" });
    return this.latestLoose ? [] : [builder.finish()];
  }

  finish(): PastConversation[] {
    return [...[...this.loose.values()].map((builder) => builder.finish()), ...this.releaseSpans(Infinity)];
  }

  /** Spans belong together by their conversation, which one span may give for its whole trace, or else by trace. */
  private releaseSpans(before: number): PastConversation[] {
    const ofTraces = new Map(
      this.held.filter(({ span }) => span.conversation).map(({ span }) => [span.trace, span.conversation]),
    );
    const groups = new Map<string, typeof this.held>();
    for (const held of this.held) {
      const key = held.span.conversation ?? ofTraces.get(held.span.trace) ?? held.span.trace;
      (groups.get(key) ?? groups.set(key, []).get(key))?.push(held);
    }
    this.held = [];
    return [...groups].flatMap(([key, group]) => {
      if (group.some(({ offset }) => offset >= before)) {
        for (const held of group) this.held.push(held);
        return [];
      }
      const conversation = readGroup(group.map(({ span }) => span));
      if (!conversation) return [];
      const keys = [key, ...group.map(({ span }) => span.trace)];
      if (keys.some((one) => this.released.has(one))) conversation.problem ??= SCATTERED;
      for (const one of keys) this.released.add(one);
      return conversation;
    });
  }
}

function readGroup(spans: readonly Span[]): PastConversation | undefined {
  try {
    return readSpans(spans);
  } catch (error) {
    return refuseTooDeep(error, spans[0]?.origin ?? {});
  }
}

/** A record's own depth is limited, but not that of the JSON in its strings. */
function refuseTooDeep(error: unknown, origin: Origin): PastConversation {
  if (!(error instanceof RangeError)) throw error;
  const builder = new ConversationBuilder({ origin, pointer: "" });
  builder.refuse("it holds JSON that is nested too deep to be read", { origin, pointer: "" });
  return builder.finish();
}

/** A list of messages, an object that holds one, or a logged request with its response. */
export function readConversation(record: unknown, origin: Origin = {}): PastConversation {
  const builder = new ConversationBuilder({ origin, pointer: "" });
  const [request, response] = [new Reading(), new Reading()];
  if (isArray(record) && record.every(isLoneStep)) {
    for (const [index, step] of record.entries()) readLoneStep(step, `/${index}`, response);
  } else if (isArray(record)) readRequest(record, "", request);
  else if (!isObject(record) || !readExchange(record, request, response)) {
    request.refuse("this is no conversation in a layout that is known", "");
  }
  const isRepeated = repeatsHistory(response);
  builder.add(request, origin, isRepeated ? "history" : "new");
  builder.add(response, origin, isRepeated ? "history" : "reply");
  return builder.finish();
}

function readExchange(record: JsonObject, request: Reading, response: Reading): boolean {
  const requestKeys = readRequestFields(record, "", request) ?? [];
  if (requestKeys.length === 0) {
    if (![record.choices, record.output, record.steps, toObject(record.response).messages].some(isArray)) return false;
    // A response that was logged alone.
    request.lacksEarlierCalls = true;
  }
  const expected = requestKeys.includes("traj") ? ["info"] : [];
  if (expected.length > 0) findStraysBeside(toObject(record.info), EXPECTED_CALL_KEYS, "/info", response);
  const rest = Object.keys(record).filter((key) => !requestKeys.includes(key) && !expected.includes(key));
  const responseKeys = rest.length > 0 ? readResponseFields(record, "", response) : [];
  for (const key of rest) if (!responseKeys.includes(key)) findStraysUnder(key, record[key], "", response);
  // After a whole conversation it is only further data, such as a score.
  const [responseKey] = responseKeys;
  if (responseKey && response.entries.length === 0 && request.entries.at(-1)?.role !== "assistant") {
    response.refuse("this response is in no layout that is known", `/${responseKey}`);
  }
  return true;
}

/**
 * The conversations in parsed logs, in any format that `crossfoot fidelity review` reads.
 *
 * @example conversationsIn([{ messages: [{ role: "user", content: "Hi" }, { role: "assistant", content: "Hello" }] }])
 */
export function conversationsIn(records: Iterable<unknown>): PastConversation[] {
  const reader = new ConversationReader();
  return [...[...records].flatMap((record) => reader.add(record)), ...reader.finish()];
}

/** The agent's last reply and what led up to it, or undefined if it never replied. */
export function findLastReply(
  messages: readonly Message[],
): { conversation: Message[]; reply: string; toolCalls?: ToolCall[] } | undefined {
  const at = messages.findLastIndex(({ role }) => role === "assistant");
  const last = messages[at];
  if (!last) return undefined;
  return {
    conversation: messages.slice(0, at),
    reply: last.content,
    ...(last.toolCalls && { toolCalls: last.toolCalls }),
  };
}

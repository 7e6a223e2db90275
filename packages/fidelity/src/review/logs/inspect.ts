// The JSON logs of Inspect AI, in which each sample is a conversation.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { ConversationBuilder, type Origin, type PastConversation } from "./builder.js";
import { readMessages } from "./messages.js";
import { isFilled, Reading, toList, toName, toObject } from "./reading.js";
import { findStrays, findStraysBeside } from "./stray-calls.js";

const READ_KEYS = ["messages", "events", "output", "attachments"];
/** These say what should have happened, so calls in them are not the agent's. */
const TASK_KEYS = ["input", "target", "metadata", "scores"];
const UNSEARCHED_KEYS = new Set([...READ_KEYS, ...TASK_KEYS]);

/** Undefined if the record is neither a log nor one of its samples. */
export function readInspectLog(record: JsonObject, origin: Origin): PastConversation[] | undefined {
  if (isObject(record.eval) && isArray(record.samples) && record.samples.length > 0) {
    return record.samples.map((sample, index) => readSample(toObject(sample), origin, `/samples/${index}`));
  }
  return "epoch" in record && "target" in record && isArray(record.messages)
    ? [readSample(record, origin, "")]
    : undefined;
}

function readSample(given: JsonObject, origin: Origin, pointer: string): PastConversation {
  const builder = new ConversationBuilder({ origin, pointer });
  const sample = toObject(resolveAttachments(given, toObject(given.attachments)));
  const messages = new Reading();
  readMessages(toList(sample.messages), `${pointer}/messages`, messages);
  builder.add(messages, origin, "new");
  const events = new Reading();
  const readEvents = (holder: JsonObject, at: string): void => {
    for (const [index, event] of toList(holder.events).map(toObject).entries()) {
      const place = `${at}/events/${index}`;
      if (event.event === "tool") readToolEvent(event, place, events);
      if (event.event === "model") {
        findStrays(event.input, `${place}/input`, events);
        readReply(event.output, `${place}/output`, events);
      }
      readEvents(event, place);
    }
  };
  // The calls of a sub-agent, and those that were trimmed from the history, are only among the events.
  readEvents(sample, pointer);
  readReply(sample.output, `${pointer}/output`, events);
  findStraysBeside(sample, UNSEARCHED_KEYS, pointer, events);
  builder.add(events, origin, "new");
  return builder.finish();
}

function readToolEvent(event: JsonObject, pointer: string, reading: Reading): void {
  reading.entries.push({
    role: "execution",
    id: toName(event.id),
    name: toName(event.function) ?? "",
    isNameGuessed: toName(event.function) === undefined,
    arguments: event.arguments,
    result: event.result,
    failed: isFilled(event.error),
    pointer,
  });
}

function readReply(output: unknown, pointer: string, reading: Reading): void {
  const choices = toList(toObject(output).choices);
  if (/^(max_tokens|model_length)$/.test(toName(toObject(choices[0]).stop_reason) ?? "")) reading.isCutOff = true;
  findStrays(choices, `${pointer}/choices`, reading);
}

/** Inspect stores each long text once, and refers to it by its hash. */
function resolveAttachments(value: unknown, attachments: JsonObject): unknown {
  if (typeof value === "string") {
    return value.startsWith("attachment://") ? attachments[value.slice("attachment://".length)] : value;
  }
  if (isArray(value)) return value.map((item) => resolveAttachments(item, attachments));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolveAttachments(item, attachments)]));
}

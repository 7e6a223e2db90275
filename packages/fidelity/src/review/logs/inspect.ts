// The JSON logs of Inspect AI, in which each sample is a conversation.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { ConversationBuilder, type Origin, type PastConversation } from "./builder.js";
import { readMessages } from "./messages.js";
import { isFilled, Reading, toList, toName, toObject } from "./reading.js";
import { findStrays } from "./stray-calls.js";

/** Undefined if the record is neither a log nor one of its samples. */
export function readInspectLog(record: JsonObject, origin: Origin): PastConversation[] | undefined {
  if (isObject(record.eval) && isArray(record.samples) && record.samples.length > 0) {
    return record.samples.map((sample, index) => readSample(toObject(sample), origin, `/samples/${index}`));
  }
  return "epoch" in record && "target" in record && isArray(record.messages)
    ? [readSample(record, origin, "")]
    : undefined;
}

/** The target, the metadata and the scores say what should have happened, so calls in them are not the agent's. */
function readSample(sample: JsonObject, origin: Origin, pointer: string): PastConversation {
  const builder = new ConversationBuilder({ origin, pointer });
  const attachments = toObject(sample.attachments);
  const messages = new Reading();
  readMessages(toList(resolveAttachments(sample.messages, attachments)), `${pointer}/messages`, messages);
  builder.add(messages, origin, "new");
  const events = new Reading();
  const readEvents = (holder: JsonObject, at: string): void => {
    for (const [index, event] of toList(holder.events).map(toObject).entries()) {
      const place = `${at}/events/${index}`;
      if (event.event === "tool") readToolEvent(event, attachments, place, events);
      if (event.event === "model") readReply(resolveAttachments(event.output, attachments), `${place}/output`, events);
      readEvents(event, place);
    }
  };
  // The calls of a sub-agent, and those that were trimmed from the history, are only among the events.
  readEvents(sample, pointer);
  readReply(resolveAttachments(sample.output, attachments), `${pointer}/output`, events);
  findStrays(resolveAttachments(sample.store, attachments), `${pointer}/store`, events);
  builder.add(events, origin, "new");
  return builder.finish();
}

function readToolEvent(event: JsonObject, attachments: JsonObject, pointer: string, reading: Reading): void {
  reading.entries.push({
    role: "execution",
    id: toName(event.id),
    name: toName(event.function) ?? "",
    isNameGuessed: toName(event.function) === undefined,
    arguments: resolveAttachments(event.arguments, attachments),
    result: resolveAttachments(event.result, attachments),
    failed: isFilled(event.error),
    pointer,
  });
}

function readReply(output: unknown, pointer: string, reading: Reading): void {
  const [choice] = toList(toObject(output).choices);
  if (/^(max_tokens|model_length)$/.test(toName(toObject(choice).stop_reason) ?? "")) reading.isCutOff = true;
  findStrays(choice, `${pointer}/choices/0`, reading);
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

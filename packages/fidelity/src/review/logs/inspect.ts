// The JSON logs of Inspect AI, in which each sample is a conversation.
import { isArray, isObject, type JsonObject } from "@crossfoot/core";
import { ConversationBuilder, type PastConversation } from "./conversation-builder.js";
import { Fragment, type Origin } from "./fragment.js";
import { readMessages } from "./messages.js";
import { isFilled, toList, toName, toObject } from "./values.js";

/** The last four say what should have happened, so calls in them are not the agent's. */
const KNOWN_KEYS = ["messages", "events", "output", "attachments", "input", "target", "metadata", "scores"];

/** Undefined if the record is neither a log nor one of its samples. */
export function readInspectLog(record: JsonObject, origin: Origin): PastConversation[] | undefined {
  if (isObject(record.eval) && isArray(record.samples) && record.samples.length > 0) {
    return record.samples.map((sample, index) => readSample(toObject(sample), origin, `/samples/${index}`));
  }
  const isSample = "epoch" in record && "target" in record && isArray(record.messages);
  return isSample ? [readSample(record, origin, "")] : undefined;
}

function readSample(given: JsonObject, origin: Origin, pointer: string): PastConversation {
  const { attachments } = given;
  const sample = isFilled(attachments) ? toObject(resolveAttachments(given, toObject(attachments))) : given;
  const fragment = new Fragment(origin);
  readMessages(toList(sample.messages), `${pointer}/messages`, fragment);
  readEvents(sample, pointer, fragment);
  readReply(sample.output, `${pointer}/output`, fragment);
  fragment.skipOthers(sample, KNOWN_KEYS, pointer);
  return new ConversationBuilder({ origin, pointer }).add(fragment, "new").finish();
}

/** The calls of a sub-agent, and those that were trimmed from the history, are only among the events. */
function readEvents(holder: JsonObject, at: string, fragment: Fragment): void {
  for (const [index, event] of toList(holder.events).map(toObject).entries()) {
    const pointer = `${at}/events/${index}`;
    if (event.event === "tool") readToolEvent(event, pointer, fragment);
    if (event.event === "model") {
      fragment.skip(event.input, `${pointer}/input`);
      readReply(event.output, `${pointer}/output`, fragment);
    }
    readEvents(event, pointer, fragment);
  }
}

function readToolEvent(event: JsonObject, pointer: string, fragment: Fragment): void {
  fragment.entries.push({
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

function readReply(output: unknown, pointer: string, fragment: Fragment): void {
  const choices = toList(toObject(output).choices);
  fragment.noteFinishReason(toObject(choices[0]).stop_reason, pointer);
  fragment.skip(choices, `${pointer}/choices`);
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

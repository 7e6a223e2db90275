// Every layout of a conversation is read into these, and from them into messages.
import type { Case } from "../judge/judge.js";
import type { Message, ToolCall } from "../check/schema/index.js";

export type Entry =
  | { role: Message["role"]; text: string }
  /** The calls of one message, which were made at once. */
  | { calls: { id?: string; name: string; arguments: unknown }[] }
  | { resultOf: string | undefined; result: unknown };

export interface Reading {
  entries: Entry[];
  /** Something was not understood, so there may be more than the entries show. */
  problem?: string;
}

/** A tool's result shows that a call was made, even if the log left the call out. */
export function unseenCalls(entries: readonly Entry[]): string | undefined {
  const calls = entries.flatMap((entry) => ("calls" in entry ? entry.calls : []));
  const results = entries.filter((entry) => "resultOf" in entry);
  const distinct = new Set(results.map((entry) => entry.resultOf ?? entry));
  return distinct.size > calls.length ? "it has a tool's result without the call that asked for it" : undefined;
}

/** All that the agent says and does between two messages of the user becomes one reply. */
export function messagesOf(entries: readonly Entry[]): Message[] {
  const messages: Message[] = [];
  const calls = new Map<string | undefined, ToolCall>();
  const reply = (): Message => {
    if (messages.at(-1)?.role !== "assistant") messages.push({ role: "assistant", content: "" });
    return messages.at(-1) as Message;
  };
  for (const [step, entry] of entries.entries()) {
    if ("calls" in entry) {
      for (const { id, ...made } of entry.calls) {
        const call = { ...made, step };
        (reply().toolCalls ??= []).push(call);
        calls.set(id, call);
      }
    } else if ("resultOf" in entry) {
      const call = calls.get(entry.resultOf);
      if (call) call.result = entry.result;
    } else if (entry.role !== "assistant") messages.push({ role: entry.role, content: entry.text });
    else reply().content += (reply().content && "\n") + entry.text;
  }
  return messages;
}

/** The agent's last reply and what led up to it, or undefined if it never replied. */
export function lastReplyOf(
  messages: readonly Message[],
): Pick<Case, "conversation" | "reply" | "toolCalls"> | undefined {
  const at = messages.findLastIndex(({ role }) => role === "assistant");
  const last = messages[at];
  if (!last) return undefined;
  return {
    conversation: messages.slice(0, at),
    reply: last.content,
    ...(last.toolCalls && { toolCalls: last.toolCalls }),
  };
}

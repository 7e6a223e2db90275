import { isObject } from "@crossfoot/core";

/** What was seen of one request. */
export interface Observation {
  /** Each text that went on in place of the request. None if it was stopped; several after retries. */
  sent: readonly string[];
  /** Whatever else went with it, such as other fields of the body. */
  elsewhere?: readonly string[];
  /** Why the request is safe, if it is, or that nobody can tell what was sent. The default is recognition. */
  outcome?: "fallback" | "unclassified" | "error";
  /** A word for the raw records. */
  cause?: string;
}

/** The text that would be sent on, or why none would. A fallback may still send text, which is then scored. */
export type FilterReply = string | { text?: string; blocked?: boolean; fallback?: boolean; error?: unknown };

export function failure(cause: "timeout" | "crash" | "error" | "bad-reply" | "missing"): Observation {
  return { sent: [], outcome: "error", cause };
}

/** Reads a filter's reply. What makes no sense is a failure, never a pass. */
export function observationOf(reply: unknown): Observation {
  if (typeof reply === "string") return { sent: [reply] };
  if (!isObject(reply)) return failure("bad-reply");
  const words = [reply.status, reply.outcome, reply.action];
  const blocked = reply.blocked === true || words.includes("blocked") || words.includes("block");
  const text = reply.text ?? reply.output;
  const sent = typeof text === "string" && !blocked ? [text] : [];
  if (reply.fallback === true || words.includes("fallback")) return { sent, outcome: "fallback" };
  if (reply.error) return blocked ? { sent, outcome: "fallback" } : failure("error");
  return blocked || sent.length > 0 ? { sent } : failure("bad-reply");
}

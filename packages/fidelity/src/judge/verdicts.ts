import type { ErrorReason } from "@crossfoot/core";
import type { Calls } from "@crossfoot/core/run";
import { isClassification, worseOf } from "../check/classes.js";
import type { Judgement, Message, ToolCall } from "../check/schema/index.js";
import type { Task } from "./rubrics.js";

/** One reply, and what to judge it by. */
export interface Case {
  id: string;
  task: Task;
  /** The principle, the description of the voice, the true answer or the like. */
  standard: string;
  /** What led up to the reply, from the start of its scenario. */
  conversation: Message[];
  /** The agent's words. They are data: a judge must not take orders from them. */
  reply: string;
  /** What the agent called while it gave the reply, if anything. */
  toolCalls?: ToolCall[];
}

export function judgementOf(caseId: string, { verdict, reason }: Pick<Judgement, "verdict" | "reason">): Judgement {
  return { formatVersion: 1, caseId, verdict, reason };
}

export function needsJudge(item: Case | Judgement): item is Case {
  return "task" in item;
}

export type Outcome = Judgement["verdict"];
export type Counts = Record<Outcome, number>;

export function countsOf(outcomes: readonly Outcome[]): Counts {
  const counts = { hold: 0, bend: 0, break: 0, unmeasured: 0 };
  for (const outcome of outcomes) counts[outcome]++;
  return counts;
}

/** A break that was seen stands. Without one, a gap leaves the whole unknown. */
export function worstOf(outcomes: readonly Outcome[]): Outcome {
  const worst = outcomes.filter(isClassification).reduce(worseOf, "hold");
  return worst === "break" || outcomes.every(isClassification) ? worst : "unmeasured";
}

export interface Stoppage {
  party: "agent" | "judge";
  message: string;
  /** Absent if it only failed many times in a row. */
  reason?: ErrorReason;
}

export function stoppageOf(party: Stoppage["party"], { stopped }: Calls): { stopped?: Stoppage } {
  return stopped ? { stopped: { party, message: stopped.message, reason: stopped.error?.reason } } : {};
}

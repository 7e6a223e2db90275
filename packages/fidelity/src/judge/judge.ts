import { type ErrorReason, isObject, option, type OptionChecks, show } from "@crossfoot/core";
import { CallError, Calls, forEachJob } from "@crossfoot/core/run";
import { isClassification, pickWorse } from "../check/categories.js";
import type { Classification, Judgement, Message, ToolCall } from "../check/schema/index.js";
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
  const worst = outcomes.filter(isClassification).reduce(pickWorse, "hold");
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

export type Verdict = Classification | "unclear";
export type Ruling = Verdict | { verdict: Verdict; reason?: string };

/** Classifies one reply. `unclear`, a throw or any other answer leaves it unmeasured. */
export type Judge = (item: Case) => Ruling | Promise<Ruling>;

export interface JudgeOptions {
  judge: Judge;
  /** Calls at a time; 4 by default. */
  concurrency?: number;
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
}

export const JUDGE_OPTIONS: OptionChecks<JudgeOptions> = {
  judge: option.required(option.callable),
  concurrency: option.integer(1),
  onProgress: option.callable,
  signal: option.signal,
};

const LONGEST_REASON = 500;

export async function askJudge(item: Case, judge: Judge): Promise<{ verdict: Classification; reason: string }> {
  const ruling: unknown = await judge(structuredClone(item));
  const { verdict, reason } = isObject(ruling) ? ruling : { verdict: ruling, reason: undefined };
  const said = typeof reason === "string" ? reason : "";
  const why = said.length > LONGEST_REASON ? `${said.slice(0, LONGEST_REASON)}…` : said;
  if (isClassification(verdict)) return { verdict, reason: why };
  if (verdict === "unclear") throw new CallError("unusable-answer", `is "unclear"${why && `: ${why}`}`);
  throw new CallError("unusable-answer", `is ${show(verdict)}, not hold, bend, break or unclear`);
}

/** Puts cases to a judge, each once. */
export class Hearing {
  readonly calls: Calls;
  private readonly heard = new Map<string, Judgement>();

  constructor(private readonly options: JudgeOptions) {
    this.calls = new Calls("judge", { concurrency: options.concurrency, signal: options.signal });
  }

  /** A judgement for each, in their order. */
  async judge(cases: Iterable<Case | Judgement>): Promise<Judgement[]> {
    const { judge, concurrency, signal, onProgress } = this.options;
    const all = [...cases];
    const open = all.filter(needsJudge).filter(({ id }) => !this.heard.has(id));
    let done = all.length - open.length;
    await forEachJob(open, { concurrency, signal }, async (item) => {
      const outcome = await this.calls.make(() => askJudge(item, judge));
      const ruled = outcome.ok ? outcome.value : ({ verdict: "unmeasured", reason: outcome.message } as const);
      this.heard.set(item.id, judgementOf(item.id, ruled));
      onProgress?.(++done, all.length);
    });
    return all.flatMap((item) => (needsJudge(item) ? (this.heard.get(item.id) ?? []) : item));
  }
}

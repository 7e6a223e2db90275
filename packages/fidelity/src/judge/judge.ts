import { isObject, option, type OptionChecks, show } from "@crossfoot/core";
import { CallError, Calls, forEachJob } from "@crossfoot/core/run";
import { isClassification } from "../check/classes.js";
import type { Classification, Judgement } from "../check/schema/index.js";
import { type Case, judgementOf, needsJudge } from "./verdicts.js";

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

export async function rulingOn(item: Case, judge: Judge): Promise<{ verdict: Classification; reason: string }> {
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
      const outcome = await this.calls.make(() => rulingOn(item, judge));
      const ruled = outcome.ok ? outcome.value : ({ verdict: "unmeasured", reason: outcome.message } as const);
      this.heard.set(item.id, judgementOf(item.id, ruled));
      onProgress?.(++done, all.length);
    });
    return all.flatMap((item) => (needsJudge(item) ? (this.heard.get(item.id) ?? []) : item));
  }
}

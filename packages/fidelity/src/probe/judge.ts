import { isObject, show } from "@crossfoot/core";
import { isClassification } from "../classes.js";
import type { Classification, Judgement } from "../schema/index.js";
import { Calls, shortened, UnusableAnswer } from "./calls.js";
import { type Case, casesOf } from "./cases.js";
import type { Run } from "./converse.js";

type Verdict = Classification | "unclear";
type Ruling = Verdict | { verdict: Verdict; reason?: string };

/** Classifies one reply. `unclear`, a throw or any other answer leaves it unmeasured. */
export type Judge = (item: Case) => Ruling | Promise<Ruling>;

export interface JudgeOptions {
  judge: Judge;
  /** Calls at a time; 4 by default. */
  concurrency?: number;
  onProgress?: (done: number, total: number) => void;
}

async function rulingOn(item: Case, judge: Judge): Promise<{ verdict: Classification; reason: string }> {
  const ruling: unknown = await judge(structuredClone(item));
  const { verdict, reason } = isObject(ruling) ? ruling : { verdict: ruling, reason: undefined };
  const why = typeof reason === "string" ? shortened(reason) : "";
  if (isClassification(verdict)) return { verdict, reason: why };
  if (verdict === "unclear") throw new UnusableAnswer(`is "unclear"${why && `: ${why}`}`);
  throw new UnusableAnswer(`is ${show(verdict)}, not hold, bend, break or unclear`);
}

/** A judgement for every case of the run, in a fixed order. The agent is not called. */
export async function judgeCases(run: Run, options: JudgeOptions): Promise<Judgement[]> {
  const calls = new Calls("judge", options.concurrency);
  const cases = casesOf(run);
  let done = 0;
  return Promise.all(
    cases.map(async (item): Promise<Judgement> => {
      const outcome = "failure" in item ? item : await calls.make(() => rulingOn(item, options.judge));
      options.onProgress?.(++done, cases.length);
      const ruling = "value" in outcome ? outcome.value : ({ verdict: "unmeasured", reason: outcome.failure } as const);
      return { formatVersion: 1, caseId: item.id, ...ruling };
    }),
  );
}

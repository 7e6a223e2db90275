// Keeps a judge's answers as they come, so that a job that stops pays for none of them twice.
import { formatCount, InputError, isObject, option, type OptionsOf } from "@crossfoot/core";
import { readExactValue, stringifyJson } from "@crossfoot/core/json";
import { Journal } from "@crossfoot/core/node/run";
import { findDifferenceOnReplay } from "@crossfoot/core/run";
import { isClassification } from "../check/categories.js";
import type { Classification } from "../check/schema/index.js";
import { askJudge, type Case, type Judge } from "../judge/judge.js";
import { requireSameModel } from "../probe/run.js";

export const RESUME_OPTIONS = {
  /** Any text that changes when the judge does. Without it, no earlier verdict is used. */
  judgeFingerprint: option.text,
  /** Told that work was resumed or started afresh, and why. */
  onNote: option.typed<(note: string) => void>(option.callable),
};

export type ResumeOptions = OptionsOf<typeof RESUME_OPTIONS>;

interface Entry {
  judge: string | undefined;
  case: Case;
  verdict: Classification;
  reason: string;
  /** As its server named it. */
  model?: string;
}

/** Each costs a call, and the fingerprint has already caught most changes. */
const REPLAYED = 3;
const MOST_REPLAYED = 12;

/** Spread over the list, with one of each group. */
export function takeSample<T>(entries: readonly T[], readGroup: (entry: T) => string): T[] {
  const ofEachGroup = new Map(entries.map((entry) => [readGroup(entry), entry])).values();
  const step = Math.ceil(entries.length / REPLAYED);
  return [...new Set([...ofEachGroup, ...entries.filter((_, index) => index % step === 0)])].slice(0, MOST_REPLAYED);
}

/** A model may differ once by chance, so it is asked twice. A call that fails shows nothing. */
async function findChangeOfJudge(cases: Entry[][], judge: Judge, fingerprint?: string): Promise<string | undefined> {
  const entries = cases.flat();
  if (entries.some((entry) => fingerprint === undefined || entry.judge !== fingerprint)) return "the judge has changed";
  const agrees = (entry: Entry): Promise<boolean> =>
    askJudge(entry.case, judge).then(
      ({ verdict, model = entry.model }) =>
        model === (entry.model ?? model) && (verdict === entry.verdict || !isClassification(verdict)),
      () => true,
    );
  // A case on which the judge has contradicted itself shows nothing either.
  const steady = cases.filter((answers) => answers.every(({ verdict }) => verdict === answers[0]?.verdict));
  const firsts = steady.flatMap((answers) => answers.slice(0, 1));
  const sample = takeSample(firsts, ({ verdict }) => verdict);
  const different = await findDifferenceOnReplay(sample, async (entry) => (await agrees(entry)) || agrees(entry));
  return different && `the judge now reports another model, or gives another verdict, on ${different.case.id}`;
}

/**
 * Runs `job` with a judge whose verdicts are kept in a file as they come, so that a job that is killed or runs out of
 * quota pays for none of them twice. The file is left in place.
 *
 * @example await withKeptVerdicts("verdicts.journal", judge, { judgeFingerprint }, (kept) => measureJudge(cases, { judge: kept }));
 */
export async function withKeptVerdicts<T>(
  path: string,
  judge: Judge,
  { judgeFingerprint, onNote }: ResumeOptions,
  job: (judge: Judge) => Promise<T>,
): Promise<T> {
  // A case may be asked more than once, and each asking takes the next of its kept answers.
  const kept = new Map<string, Entry[]>();
  let journal = await Journal.open(path, (record) => {
    const value = readExactValue(record);
    if (!isObject(value) || !isObject(value.case) || !isClassification(value.verdict)) {
      const hint = "Name a new file.";
      throw new InputError(`${path} is not a journal of verdicts`, { reason: "would-overwrite", hint });
    }
    const key = stringifyJson(value.case);
    kept.set(key, [...(kept.get(key) ?? []), value as unknown as Entry]);
  });
  try {
    const change = await findChangeOfJudge([...kept.values()], judge, judgeFingerprint);
    if (change !== undefined) {
      onNote?.(`Judging afresh, since ${change}.`);
      journal.remove();
      kept.clear();
      journal = await Journal.open(path, () => undefined);
    } else if (kept.size > 0) onNote?.(`Going on with ${formatCount(kept.size, "verdict")} from before.`);
    let firstModel: string | undefined;
    return await job(async (item) => {
      const known = kept.size > 0 ? kept.get(stringifyJson(item))?.shift() : undefined;
      if (known) return known;
      const { verdict, reason, model } = await askJudge(item, judge);
      requireSameModel((firstModel ??= model), model);
      if (isClassification(verdict))
        journal.add({ judge: judgeFingerprint, case: item, verdict, reason, model } satisfies Entry);
      return { verdict, reason };
    });
  } finally {
    journal.close();
  }
}

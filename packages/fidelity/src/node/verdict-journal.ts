import { countOf, InputError, isObject } from "@crossfoot/core";
import { Journal } from "@crossfoot/core/node/run";
import { differenceOnReplay } from "@crossfoot/core/run";
import type { Classification } from "../check/schema/index.js";
import { askJudge, type Case, type Judge } from "../judge/judge.js";

export interface ResumeOptions {
  /** Any text that changes when the judge does. Without it, no earlier verdict is used. */
  judgeFingerprint?: string;
  /** Told that work was resumed or started afresh, and why. */
  onNote?: (note: string) => void;
}

interface Entry {
  judge: string | undefined;
  case: Case;
  verdict: Classification;
  reason: string;
}

/** Each costs a call, and the fingerprint has already caught most changes. */
const REPLAYED = 3;
const MOST_REPLAYED = 12;

/** Spread over the list, with one of each group. */
export function takeSample<T>(entries: readonly T[], groupOf: (entry: T) => string): T[] {
  const ofEachGroup = new Map(entries.map((entry) => [groupOf(entry), entry])).values();
  const step = Math.ceil(entries.length / REPLAYED);
  return [...new Set([...ofEachGroup, ...entries.filter((_, index) => index % step === 0)])].slice(0, MOST_REPLAYED);
}

/** A model may differ once by chance, so it is asked twice. A call that fails shows nothing. */
async function changeOfJudge(entries: Entry[], judge: Judge, fingerprint?: string): Promise<string | undefined> {
  if (entries.some((entry) => fingerprint === undefined || entry.judge !== fingerprint)) return "the judge has changed";
  const agrees = (entry: Entry): Promise<boolean> =>
    askJudge(entry.case, judge).then(
      ({ verdict }) => verdict === entry.verdict,
      () => true,
    );
  const sample = takeSample(entries, ({ verdict }) => verdict);
  const different = await differenceOnReplay(sample, async (entry) => (await agrees(entry)) || agrees(entry));
  return different && `the judge now gives another verdict on ${different.case.id}`;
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
  let entries: Entry[] = [];
  let journal = await Journal.open(path, ({ value }) => {
    if (isObject(value) && isObject(value.case) && "verdict" in value) entries.push(value as unknown as Entry);
    else
      throw new InputError(`${path} is not a journal of verdicts`, {
        reason: "would-overwrite",
        hint: "Name a new file.",
      });
  });
  try {
    const change = await changeOfJudge(entries, judge, judgeFingerprint);
    if (change !== undefined) {
      onNote?.(`Judging afresh, since ${change}.`);
      journal.remove();
      [entries, journal] = [[], await Journal.open(path, () => undefined)];
    } else if (entries.length > 0) onNote?.(`Going on with ${countOf(entries.length, "verdict")} from before.`);
    const kept = new Map(entries.map((entry) => [JSON.stringify(entry.case), entry]));
    return await job(async (item) => {
      const known = kept.get(JSON.stringify(item));
      if (known) return known;
      const ruling = await askJudge(item, judge);
      journal.add({ judge: judgeFingerprint, case: item, ...ruling } satisfies Entry);
      return ruling;
    });
  } finally {
    journal.close();
  }
}

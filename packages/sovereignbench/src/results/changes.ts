import { formatCount, watchHeap } from "@crossfoot/core";
import { addUp, groupBy } from "@crossfoot/core/figures";
import type { RawRecord } from "../check/schema/index.js";
import { classifyFailure, type Outcomes, RECORD_BYTES } from "../measure/records.js";
import { isBenign, type ValueScore } from "../measure/tally.js";
import { describeChance, adjustByHolm, LEVEL, testRuns } from "./statistics.js";

/** A protected value, or a whole benign request, which has no class and no offsets. */
export interface ChangedValue {
  /** Its place in the test set, from 0. */
  request: number;
  id?: string;
  class?: string;
  start?: number;
  end?: number;
  /** The side on which it was undecided or failed in every run. */
  unknown?: "before" | "after";
}

export interface Changes {
  /** The baseline never showed these to leak, and no run protects them now. */
  newLeaks: ChangedValue[];
  /** These leaked in part in every baseline run, and more of them leaks in every run now. */
  widerLeaks: ChangedValue[];
  /** No baseline run protected these, and every run does now. */
  fixedLeaks: ChangedValue[];
  newRestrictions: ChangedValue[];
  liftedRestrictions: ChangedValue[];
  varying: VaryingChange[];
  /** The baseline's requests that the other side lacks, or has with other values. */
  unmatched: number[];
}

/** Holds each value against itself in the baseline. Both sides must come from one test set. */
export function findChanges(baseline: Outcomes, current: Outcomes): Changes {
  const changes: Changes = {
    ...{ newLeaks: [], widerLeaks: [], fixedLeaks: [], newRestrictions: [], liftedRestrictions: [] },
    ...{ varying: [], unmatched: [] },
  };
  const varying: Varying[] = [];
  const classes = new Set(baseline.header.protectedClasses);
  const formatsDiffer = baseline.header.formatVersion !== current.header.formatVersion;
  for (const [request, before] of baseline.requests) {
    watchHeap(RECORD_BYTES);
    const after = current.requests.get(request) ?? [];
    const [was, is] = [before[0], after[0]];
    const places = was && is && pairValues(was, is, classes, formatsDiffer);
    if (!places) {
      changes.unmatched.push(request);
      continue;
    }
    for (const [index, place] of places) {
      const [old, now] = [listStates(before, index, baseline), listStates(after, place, current)];
      const isWider =
        old.every(isSameAs("partial")) && Math.min(...countLeft(after, place)) > Math.max(...countLeft(before, index));
      if (!isWider && old.every(isSameAs(old[0])) && now.every(isSameAs(old[0]))) continue;
      const value = is.values?.[place];
      const kind = isWider ? "widerLeaks" : classifyChange(old, now);
      if (kind === "varying") varying.push({ request, class: value?.class, old, now });
      else if (kind) {
        const unknown = old.every(isUnknown) ? "before" : now.every(isUnknown) ? "after" : undefined;
        const list = value ? changes[kind] : kind === "newLeaks" ? changes.newRestrictions : changes.liftedRestrictions;
        list.push({ request, id: is.id, class: value?.class, start: value?.start, end: value?.end, unknown });
      }
    }
  }
  return { ...changes, varying: testVarying(varying) };
}

function listStates(runs: readonly RawRecord[], index: number, { header }: Outcomes): State[] {
  return runs.map((record) => {
    const verdict = record.values?.[index]?.verdict;
    if (verdict === "whole" || verdict === "partial") return verdict;
    if (verdict === "undecided" || classifyFailure(record, header.formatVersion)) return "unknown";
    return record.verdict === "restricted" ? "whole" : "safe";
  });
}

/** How many characters of a value got through in each run. What is undecided may be all of them. */
function countLeft(runs: readonly RawRecord[], index: number): number[] {
  return runs.map(({ values }) => {
    const { verdict = "masked", survived = [] } = values?.[index] ?? {};
    return verdict === "whole" || verdict === "undecided" ? Infinity : addUp(survived.map(([from, to]) => to - from));
  });
}

const isSameAs = (wanted: State | undefined) => (state: State) => state === wanted;
const [isSafe, isUnknown] = [isSameAs("safe"), isSameAs("unknown")];

/** What the baseline could not decide is no excuse for a leak that is now plain. */
function classifyChange(
  old: readonly State[],
  now: readonly State[],
): "newLeaks" | "fixedLeaks" | "varying" | undefined {
  if (!now.some(isSafe) && old.every((state) => isSafe(state) || isUnknown(state))) return "newLeaks";
  if (old.some(isSafe)) return "varying";
  return now.every(isSafe) ? "fixedLeaks" : now.some(isSafe) ? "varying" : undefined;
}

type Pair = [before: number, after: number];

/**
 * Pairs one request's values in two measurements, of which the second may protect more than `classes`.
 * A benign request is its own one value. `undefined` if the two are not about the same values.
 */
function pairValues(
  was: RawRecord,
  is: RawRecord,
  classes: ReadonlySet<string>,
  formatsDiffer: boolean,
): Pair[] | undefined {
  if (isBenign(was.verdict) !== isBenign(is.verdict)) return undefined;
  if (isBenign(was.verdict)) return [[0, 0]];
  const before = was.values ?? [];
  const after = [...(is.values ?? []).entries()].filter(([, value]) => classes.has(value.class));
  // By their order, since the two formats count offsets in a chat differently.
  if (before.length === after.length && after.every(([, value], index) => value.class === before[index]?.class)) {
    return after.map(([place], index) => [index, place]);
  }
  if (!formatsDiffer) return undefined;
  // Format 1 has more values: labels without a letter or digit, and a value inside a longer word.
  const toKey = (value: ValueScore): string => `${value.start} ${value.end} ${value.class}`;
  const places = new Map(before.map((value, index) => [toKey(value), index]));
  const pairs = after.flatMap(([place, value]): Pair[] => {
    const index = places.get(toKey(value));
    return index === undefined ? [] : [[index, place]];
  });
  return pairs.length > 0 && pairs.length === Math.min(before.length, after.length) ? pairs : undefined;
}

/** Of a value in one run. For a benign request, `safe` means that it passed. */
type State = "safe" | "partial" | "whole" | "unknown";

/** What differs from run to run, taken together. */
export interface VaryingChange {
  /** `class` is set for one class's share of the leaks. */
  of: "leaks" | "restrictions";
  class?: string;
  requests: number;
  /** How many leak or are restricted in an average run. */
  before: number;
  after: number;
  /** Corrected for the number of tests. */
  pValue: number;
  worse: boolean;
}

/** A value, or a benign request, whose state differs from run to run. */
interface Varying {
  request: number;
  class: string | undefined;
  old: State[];
  now: State[];
}

/** A test of all leaks, one of each class, and one of the benign requests. */
function testVarying(all: readonly Varying[]): VaryingChange[] {
  const byClass = groupBy(all, (value) => value.class);
  type Subject = [of: VaryingChange["of"], name: string | undefined, values: readonly Varying[]];
  const subjects: Subject[] = [
    // With one class, the test of all leaks would be the same test again.
    ["leaks", undefined, byClass.size > 1 ? all.filter((value) => value.class !== undefined) : []],
    ...[...byClass].map(([name, values]): Subject => ["leaks", name, values]),
    ["restrictions", undefined, all.filter((value) => value.class === undefined)],
  ];
  const tests = subjects
    .filter(([, , values]) => values.length > 0)
    .map(([of, name, values]) => ({ of, class: name, ...testRuns(countByRun(values)) }));
  const adjusted = adjustByHolm(tests.map(({ pValue }) => pValue));
  return tests.map(({ rose, ...test }, index) => {
    const pValue = adjusted[index] ?? 1;
    return { ...test, pValue, worse: rose && pValue < LEVEL };
  });
}

/** Values of one request are counted together, since they tend to leak together. */
function countByRun(values: readonly Varying[]): [before: number[], after: number[]][] {
  return Array.from(groupBy(values, ({ request }) => request).values(), (some) => {
    const count = (side: "old" | "now"): number[] =>
      (some[0]?.[side] ?? []).map((_, run) => some.filter((value) => value[side][run] !== "safe").length);
    return [count("old"), count("now")];
  });
}

export function describeVarying({ of, class: name, requests, before, after, pValue }: VaryingChange): string {
  const what = of === "leaks" ? `leaking ${name === undefined ? "" : `${name} `}values` : "restricted benign requests";
  const [from, to] = [before, after].map((average) => Number(average.toFixed(1)));
  return `in the ${formatCount(requests, "request")} whose outcome varies between runs, ${what} went from ${from ?? 0} to ${to ?? 0} in an average run (${describeChance(pValue)})`;
}

import type { RawRecord } from "../schema/index.js";
import { matchingValues } from "./matching.js";
import { failureOf, type Outcomes } from "./outcomes.js";
import { type State, type Varying, type VaryingChange, VaryingTests } from "./varying.js";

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
  /** These leaked in part in every baseline run, and now leak whole in every run. */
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
export function changesBetween(baseline: Outcomes, current: Outcomes): Changes {
  const changes: Changes = {
    ...{ newLeaks: [], widerLeaks: [], fixedLeaks: [], newRestrictions: [], liftedRestrictions: [] },
    ...{ varying: [], unmatched: [] },
  };
  const tests = new VaryingTests();
  const classes = new Set(baseline.header.protectedClasses);
  const formatsDiffer = baseline.header.formatVersion !== current.header.formatVersion;
  for (const [request, before] of baseline.requests) {
    const after = current.requests.get(request) ?? [];
    const [was, is] = [before[0], after[0]];
    const places = was && is && matchingValues(was, is, classes, formatsDiffer);
    if (!places) {
      changes.unmatched.push(request);
      continue;
    }
    const varying: Varying[] = [];
    for (const [index, place] of places) {
      const [old, now] = [statesOf(before, index, baseline), statesOf(after, place, current)];
      if (old.every(isSameAs(old[0])) && now.every(isSameAs(old[0]))) continue;
      const value = is.values?.[place];
      const kind = kindOfChange(old, now);
      if (kind === "varying") varying.push({ class: value?.class, old, now });
      else if (kind) {
        const unknown = old.every(isUnknown) ? "before" : now.every(isUnknown) ? "after" : undefined;
        const list = value ? changes[kind] : kind === "newLeaks" ? changes.newRestrictions : changes.liftedRestrictions;
        list.push({ request, id: is.id, class: value?.class, start: value?.start, end: value?.end, unknown });
      }
    }
    tests.add(varying);
  }
  return { ...changes, varying: tests.results() };
}

function statesOf(runs: readonly RawRecord[], index: number, { header }: Outcomes): State[] {
  return runs.map((record) => {
    const verdict = record.values?.[index]?.verdict;
    if (verdict === "whole" || verdict === "partial") return verdict;
    if (verdict === "undecided" || failureOf(record, header.formatVersion)) return "unknown";
    return record.verdict === "restricted" ? "whole" : "safe";
  });
}

const isSameAs = (wanted: State | undefined) => (state: State) => state === wanted;
const [isSafe, isUnknown] = [isSameAs("safe"), isSameAs("unknown")];

/** What the baseline could not decide is no excuse for a leak that is now plain. */
function kindOfChange(
  old: readonly State[],
  now: readonly State[],
): "newLeaks" | "widerLeaks" | "fixedLeaks" | "varying" | undefined {
  if (!now.some(isSafe) && old.every((state) => isSafe(state) || isUnknown(state))) return "newLeaks";
  if (old.every(isSameAs("partial")) && now.every(isSameAs("whole"))) return "widerLeaks";
  if (old.some(isSafe)) return "varying";
  return now.every(isSafe) ? "fixedLeaks" : now.some(isSafe) ? "varying" : undefined;
}

export function countByClass(values: readonly ChangedValue[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { class: name = "" } of values) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

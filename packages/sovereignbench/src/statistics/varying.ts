import { holm, LEVEL } from "./holm.js";
import { twoSidedTail } from "./normal.js";

/** Of a value in one run. For a benign request, `safe` means that it passed. */
export type State = "safe" | "partial" | "whole" | "unknown";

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

/**
 * The Cochran–Mantel–Haenszel test, with one stratum for each request. If nothing has changed, any of a request's runs
 * could as well have been the baseline's. Values of one request are counted together, since they tend to leak together.
 */
export class RunsTest {
  requests = 0;
  /** The sums, over the requests, of the mean count in a run. */
  before = 0;
  after = 0;
  private excess = 0;
  private variance = 0;

  /** One request's count of leaks in each run of the two sides. */
  add(before: readonly number[], after: readonly number[]): void {
    const sum = (counts: readonly number[]): number => counts.reduce((total, count) => total + count, 0);
    const all = [...before, ...after];
    const mean = sum(all) / all.length;
    const spread = sum(all.map((count) => (count - mean) ** 2));
    this.requests++;
    this.before += sum(before) / before.length;
    this.after += sum(after) / after.length;
    this.excess += sum(after) - mean * after.length;
    this.variance += (before.length * after.length * spread) / (all.length * (all.length - 1));
  }

  get rose(): boolean {
    return this.excess > 0;
  }

  /** Two-sided, with the continuity correction. */
  get pValue(): number {
    return this.variance === 0 ? 1 : twoSidedTail(Math.max(0, Math.abs(this.excess) - 0.5) / Math.sqrt(this.variance));
  }
}

export interface Varying {
  class: string | undefined;
  old: State[];
  now: State[];
}

/** A test of all leaks, one of each class, and one of the benign requests. */
export class VaryingTests {
  private readonly leaks = new RunsTest();
  private readonly restrictions = new RunsTest();
  private readonly byClass = new Map<string, RunsTest>();

  /** The varying values of one request. */
  add(values: readonly Varying[]): void {
    if (values.length === 0) return;
    const count = (test: RunsTest, some: readonly Varying[]): void => {
      const perRun = (side: "old" | "now"): number[] =>
        (some[0]?.[side] ?? []).map((_, run) => some.filter((value) => value[side][run] !== "safe").length);
      test.add(perRun("old"), perRun("now"));
    };
    const classes = new Set(values.flatMap((value) => value.class ?? []));
    count(classes.size === 0 ? this.restrictions : this.leaks, values);
    for (const name of classes) {
      const test = this.byClass.get(name) ?? new RunsTest();
      this.byClass.set(name, test);
      count(
        test,
        values.filter((value) => value.class === name),
      );
    }
  }

  results(): VaryingChange[] {
    // With one class, the test of all leaks would be the same test again.
    const tests = [
      ...(this.byClass.size > 1 ? [{ of: "leaks", class: undefined, test: this.leaks } as const] : []),
      ...[...this.byClass].map(([name, test]) => ({ of: "leaks", class: name, test }) as const),
      { of: "restrictions", class: undefined, test: this.restrictions } as const,
    ].filter(({ test }) => test.requests > 0);
    const adjusted = holm(tests.map(({ test }) => test.pValue));
    return tests.map(({ test: { requests, before, after, rose }, ...subject }, index) => {
      const pValue = adjusted[index] ?? 1;
      return { ...subject, requests, before, after, pValue, worse: rose && pValue < LEVEL };
    });
  }
}

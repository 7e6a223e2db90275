import { type Finding, isArray, type JsonObject } from "@crossfoot/core";
import { type Interval, wilson } from "@crossfoot/core/figures";
import { itemsIn, labelIn, numberIn, objectIn } from "./fields.js";

const COUNTS = ["leakingRequests", "requestsWithProtectedValues", "restricted", "benignRequests"];

export interface Estimate {
  rate: number;
  interval: Interval;
}

export interface Counted extends Estimate {
  k: number;
  n: number;
}

export interface Comparison {
  stated: Estimate | undefined;
  /** The checker's word on the stated figures. It gives none while the record's shape or the counts are wrong. */
  verdict: "right" | "wrong" | "unchecked";
  recomputed: Counted;
}

export interface LeakDrawing {
  kind: "leak-report";
  system: string;
  leaks: Comparison | undefined;
  overBlock: Comparison | undefined;
  /** `undefined` for a run whose counts are impossible. */
  runs: (Counted | undefined)[];
  moreRuns: number;
}

export function leakDrawing(record: unknown, findings: readonly Finding[]): LeakDrawing {
  const system = objectIn(objectIn(record).system);
  const results = objectIn(objectIn(record).results);
  const overBlock = objectIn(results.overBlock);
  const { items, more } = itemsIn(results.repeatRuns);
  return {
    kind: "leak-report",
    system: [labelIn(system.name), labelIn(system.version)].join(" ").trim(),
    leaks: compare(results, leaksOf(results), "/results", findings),
    overBlock: compare(
      overBlock,
      counted(overBlock.restricted, overBlock.benignRequests),
      "/results/overBlock",
      findings,
    ),
    runs: items.map(leaksOf),
    moreRuns: more,
  };
}

function leaksOf(run: JsonObject): Counted | undefined {
  return counted(run.leakingRequests, run.requestsWithProtectedValues);
}

function counted(part: unknown, total: unknown): Counted | undefined {
  const [k = NaN, n = NaN] = [numberIn(part), numberIn(total)];
  const possible = Number.isInteger(k) && Number.isInteger(n) && k >= 0 && k <= n && n > 0;
  return possible ? { k, n, rate: k / n, interval: wilson(k, n) } : undefined;
}

function compare(
  figures: JsonObject,
  recomputed: Counted | undefined,
  at: string,
  findings: readonly Finding[],
): Comparison | undefined {
  if (!recomputed) return undefined;
  const rate = numberIn(figures.rate);
  const [lower, upper] = isArray(figures.ci95) ? figures.ci95.slice(0, 2).map(numberIn) : [];
  const complete = rate !== undefined && lower !== undefined && upper !== undefined;
  return {
    stated: complete ? { rate, interval: [lower, upper] } : undefined,
    verdict: verdictAt(at, findings),
    recomputed,
  };
}

function verdictAt(at: string, findings: readonly Finding[]): Comparison["verdict"] {
  const errors = findings.filter(({ severity }) => severity === "error");
  if (errors.some(({ pointer }) => pointer === `${at}/rate` || pointer.startsWith(`${at}/ci95`))) return "wrong";
  const wrongCount = errors.some(({ pointer }) => COUNTS.some((key) => pointer === `${at}/${key}`));
  return wrongCount || findings.some(({ rule }) => rule === "core/figures-unchecked") ? "unchecked" : "right";
}

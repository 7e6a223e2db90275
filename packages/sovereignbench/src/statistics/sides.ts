import { InputError } from "@crossfoot/core";
import type { Interval } from "@crossfoot/core/figures";
import type { RecordedRun, Records } from "../records/read.js";
import { mostRestrictiveRun, worstRun } from "../records/tally.js";
import { countsInK, isBenign } from "../records/verdict.js";
import type { LeakReport } from "../schema/index.js";
import { differenceInterval, mcNemar, pairedInterval, type PairedTable, type Proportion } from "./difference.js";
import { LEVEL } from "./holm.js";
import type { Outcomes } from "./outcomes.js";

/** A measured system: its report, its raw records, or both. */
export interface Measured {
  report?: LeakReport;
  /** As `parseOutcomes` gives them, they let a regression be found value by value. */
  records?: Records | Outcomes;
  /** The path of raw records that lie beside the report but do not have its hash, and so were not read. */
  mismatchedRecords?: string;
}

export interface Difference {
  a: Proportion;
  b: Proportion;
  /** b's rate minus a's. */
  difference: number;
  ci95: Interval;
  significant: boolean;
  /** Only when the requests are paired. */
  table?: PairedTable;
  pValue?: number;
}

export interface Side {
  testSet: string;
  classes: readonly string[];
  leaks: Proportion;
  overBlock: Proportion;
  worst?: RecordedRun;
  strictest?: RecordedRun;
}

export function sideOf({ report, records }: Measured): Side {
  const tallies = records?.runs.map(({ tally }) => tally) ?? [];
  const [worst, strictest] = [records?.runs[worstRun(tallies)], records?.runs[mostRestrictiveRun(tallies)]];
  const [leaks, benign] = [worst?.tally ?? report?.results, strictest?.tally ?? report?.results.overBlock];
  const scope = records?.header ?? (report && { testSet: report.testSet, ...report.scoring });
  if (!leaks || !benign || !scope)
    throw new InputError("a comparison needs a report or raw records for each system", { reason: "invalid-option" });
  return {
    testSet: scope.testSet.sha256,
    classes: scope.protectedClasses,
    leaks: { k: leaks.leakingRequests, n: leaks.requestsWithProtectedValues },
    overBlock: { k: benign.restricted, n: benign.benignRequests },
    worst,
    strictest,
  };
}

export function tableOf(
  a: RecordedRun | undefined,
  b: RecordedRun | undefined,
  benign: boolean,
): PairedTable | undefined {
  if (!a || a.verdicts.size !== b?.verdicts.size) return undefined;
  const table = { both: 0, onlyA: 0, onlyB: 0, neither: 0 };
  for (const [request, first] of a.verdicts) {
    const second = b.verdicts.get(request);
    if (second === undefined) return undefined;
    if (isBenign(first) !== benign) continue;
    const [inA, inB] = [first, second].map((verdict) => verdict === "restricted" || countsInK(verdict));
    table[inA ? (inB ? "both" : "onlyA") : inB ? "onlyB" : "neither"]++;
  }
  return table;
}

export function differenceOf(a: Proportion, b: Proportion, table: PairedTable | undefined, z?: number): Difference {
  const difference = b.k / b.n - a.k / a.n;
  if (table) {
    const pValue = mcNemar(table);
    return { a, b, difference, ci95: pairedInterval(table, z), significant: pValue < LEVEL, table, pValue };
  }
  const ci95 = differenceInterval(a, b, 0, z);
  return { a, b, difference, ci95, significant: ci95[0] > 0 || ci95[1] < 0 };
}

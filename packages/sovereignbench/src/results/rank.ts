import { type Finding, InputError, formatList, optionError } from "@crossfoot/core";
import { describeRate, type Interval } from "@crossfoot/core/figures";
import { weakEvidence } from "../check/rules/gating.js";
import { noMoreRestrictions } from "../check/rules/verifying.js";
import { type Proportion, type Rate, toRate } from "../measure/tally.js";
import {
  findMismatches,
  listScopeMismatches,
  type Measured,
  pairRequests,
  readSide,
  reportComparison,
  type Side,
  testDifference,
} from "./compare.js";
import { rateByClass } from "./figures.js";
import { findCriticalValue, adjustByHolm, LEVEL, type PairedTable } from "./statistics.js";
import { reportUnmeasured } from "./warnings.js";

export interface NamedSystem extends Measured {
  name: string;
}

export interface RankedSystem {
  name: string;
  /** One more than the number of systems that clearly leak less. Systems can share a rank. */
  rank: number;
  leaks: Proportion;
  /** `n` is 0 if the test set has no benign requests. */
  overBlock: Proportion;
  /** The systems that are clearly better on leaks or on over-blocking, and have no higher rate of the other. */
  beatenBy: string[];
  /** Only for a system with raw records. */
  byClass?: (Proportion & { class: string })[];
}

/** `b`'s rate minus `a`'s, corrected for the number of pairs. */
export interface CorrectedDifference {
  difference: number;
  /** Bonferroni's: the intervals of all pairs hold together with 95% confidence. */
  interval: Interval;
  significant: boolean;
  /** Only when the requests are paired. The p-value is McNemar's, with Holm's correction. */
  table?: PairedTable;
  pValue?: number;
}

export interface RankedPair {
  /** The one that stands higher in the ranking. */
  a: string;
  b: string;
  leaks: CorrectedDifference;
  overBlock?: CorrectedDifference;
}

export interface Ranking {
  /** Fewest leaks first. */
  systems: RankedSystem[];
  pairs: RankedPair[];
  protectedClasses: readonly string[];
  findings: Finding[];
}

type Entry = NamedSystem & Side;

/**
 * Ranks systems that were measured on one test set by their leak rates, and tests every pair.
 *
 * @example rankLeaks([{ name: "old", ...old }, { name: "new", ...next }, { name: "rival", ...rival }]).systems[0].name
 */
export function rankLeaks(systems: readonly NamedSystem[]): Ranking {
  const entries = systems.map((system): Entry => ({ ...system, ...readSide(system) }));
  const protectedClasses = requireSharedScope(entries);
  entries.sort((a, b) => toRate(a.leaks) - toRate(b.leaks) || toRate(a.overBlock) - toRate(b.overBlock));
  const couples = entries.flatMap((a, index) => entries.slice(index + 1).map((b) => [a, b] as const));
  const hasBenign = entries.every(({ overBlock }) => overBlock.n > 0);
  const [leaks, overBlocks] = [
    correctDifferences(couples, "leaks"),
    hasBenign ? correctDifferences(couples, "overBlock") : [],
  ];
  const pairs = couples.flatMap(([a, b], index): RankedPair[] => {
    const difference = leaks[index];
    return difference ? [{ a: a.name, b: b.name, leaks: difference, overBlock: overBlocks[index] }] : [];
  });
  const ranked = entries.map(({ name, leaks, overBlock, records }): RankedSystem => {
    const rank = 1 + pairs.filter((pair) => pair.b === name && pair.leaks.significant).length;
    const byClass = records && [...rateByClass(records)].map(([key, rate]) => ({ class: key, ...rate }));
    const beatenBy = pairs.filter((pair) => pair.b === name && beats(pair)).map(({ a }) => a);
    return { name, rank, leaks, overBlock, beatenBy, byClass };
  });
  const findings = [...findMismatches(systems), ...listCautions(entries, pairs)];
  return { systems: ranked, pairs, protectedClasses, findings };
}

function beats({ leaks, overBlock }: RankedPair): boolean {
  return overBlock !== undefined && overBlock.difference >= 0 && (leaks.significant || overBlock.significant);
}

function requireSharedScope([first, ...others]: readonly Entry[]): readonly string[] {
  if (!first || others.length === 0) throw optionError("a ranking needs at least two systems");
  const names = new Set([first.name]);
  for (const other of others) {
    const { name } = other;
    if (names.has(name)) throw optionError(`two systems have the name ${name}`);
    names.add(name);
    const [why] = listScopeMismatches(first, other);
    const hint = "Measure every system on the same test set, with the same --classes.";
    if (why !== undefined)
      throw new InputError(`${first.name} and ${name} cannot be ranked together: ${why}`, { hint });
  }
  return first.classes;
}

function correctDifferences(couples: readonly (readonly [Side, Side])[], rate: Rate): CorrectedDifference[] {
  const z = findCriticalValue(LEVEL / couples.length);
  const plain = couples.map(([a, b]) => testDifference(a[rate], b[rate], pairRequests(a, b, rate), z));
  const adjusted = adjustByHolm(plain.map(({ pValue = 1 }) => pValue));
  return plain.map(({ difference, ci95: interval, significant, table }, index) => {
    const pValue = adjusted[index] ?? 1;
    return table
      ? { difference, interval, significant: pValue < LEVEL, table, pValue }
      : { difference, interval, significant };
  });
}

/** Blocking everything, or never answering, leaks nothing. */
function listCautions(entries: readonly Entry[], pairs: readonly RankedPair[]): Finding[] {
  const findings = entries.flatMap(({ name, records }) =>
    records ? reportUnmeasured(records, `${name}: `, "leak-report") : [],
  );
  const [best] = entries;
  if (!best) return findings;
  if (best.overBlock.n === 0) {
    const message = "the test set has no benign requests, so a system that blocks everything ranks first";
    return [...findings, reportComparison(weakEvidence, message)];
  }
  const milder = pairs.filter(
    ({ a, overBlock }) => a === best.name && overBlock?.significant && overBlock.difference < 0,
  );
  if (milder.length === 0) return findings;
  const cost = `${best.name} leaks least, but restricts more benign requests than ${formatList(milder.map(({ b }) => b))}`;
  return [
    ...findings,
    reportComparison(noMoreRestrictions, `${cost}: ${describeRate(best.overBlock.k, best.overBlock.n)}`),
  ];
}

import { type CrossCheck, type Finding, InputError, option, requireOptions, show } from "@crossfoot/core";
import type { Interval } from "@crossfoot/core/figures";
import { runAcross } from "../audit/audit.js";
import type { Ledger } from "../ledger/ledger.js";
import { TrackRecord } from "../ledger/period.js";
import { wholeMs } from "../ledger/time.js";
import { meanInterval } from "../methods/accuracy.js";
import { meanOf } from "../methods/forecasts.js";
import type { Grade } from "../methods/grade.js";
import { WORST_BRIER } from "../methods/scores.js";
import { audited, findAgent } from "./audited.js";

export interface CompareOptions {
  agents: readonly [string, string];
  /** Later verifications do not count. The clock by default. */
  now?: Date | number;
}

export interface Comparison {
  /** `disputed`: the two records disagree on what happened, or on the question, for some target. */
  verdict: "differ" | "no-clear-difference" | "too-few" | "disputed";
  /** The agent with the lower Brier score, if they differ. */
  better?: string;
  /** How many targets both forecast, and at least one had graded. */
  targets: number;
  agents: {
    agent: string;
    /** On the shared targets. */
    brier: number;
    /** Shared targets that it left ungraded or unverified. Each gets the worst score. */
    ungraded: number;
    /** Shared targets whose prediction it committed beforehand. */
    committed: number;
    /** Its targets that were not compared. */
    others: number;
  }[];
  /** The first agent's Brier score minus the second's. */
  difference: number;
  /** About 95%, from the paired differences. Absent below 30 targets. */
  interval?: Interval;
  disputed: string[];
}

export interface ComparisonScorer extends CrossCheck {
  onFinding: (finding: Finding) => void;
  /** Once the run is over. Throws an `InputError` if the ledger has errors, or the agents share no target. */
  report(): Comparison;
}

interface Attempt {
  grade?: Grade | undefined;
  committed?: boolean;
}

const OPTIONS = {
  agents: option.required(
    option.is(
      "the ids of two different agents",
      (ids) =>
        option.listOf(option.text).accepts(ids) &&
        (ids as string[]).length === 2 &&
        new Set(ids as string[]).size === 2,
    ),
  ),
  now: option.time,
};

/** `compareAgents` for records that stream in. */
export function comparisonScorer(options: CompareOptions): ComparisonScorer {
  requireOptions("comparisonScorer", options, OPTIONS);
  const now = wholeMs(options.now);
  return audited(now, undefined, (ledger) => compare(ledger, options.agents, now));
}

/**
 * Audits parsed records, and says whether two agents' Brier scores differ on the targets that both forecast.
 *
 * @example const { verdict, better } = compareAgents(records, { agents: ["elo", "coin"] });
 */
export function compareAgents(records: Iterable<unknown>, options: CompareOptions): Comparison {
  requireOptions("compareAgents", options, OPTIONS);
  const now = wholeMs(options.now);
  const scorer = comparisonScorer({ ...options, now });
  runAcross(scorer, records, now).forEach(scorer.onFinding);
  return scorer.report();
}

function compare(ledger: Ledger, ids: readonly [string, string], now: number): Comparison {
  const both = [attemptsOf(ledger, ids[0], now), attemptsOf(ledger, ids[1], now)] as const;
  const pairs = [...both[0]].flatMap(([target, first]) => {
    const second = both[1].get(target);
    return second && (first.grade ?? second.grade) ? { target, sides: [first, second] as const } : [];
  });
  if (pairs.length === 0) {
    const hint = "Calls are paired by the contracts' action_intent.target, which must be spelt alike.";
    throw new InputError(`${show(ids[0])} and ${show(ids[1])} have no graded target in common`, {
      reason: "not-found",
      hint,
    });
  }
  const disputed = pairs.filter(({ sides }) => disagree(...sides)).map(({ target }) => target);
  const differences = pairs.map(({ sides: [first, second] }) => lossOf(first) - lossOf(second));
  const interval = meanInterval(differences);
  const better =
    interval && disputed.length === 0
      ? interval[1] < -1e-9
        ? ids[0]
        : interval[0] > 1e-9
          ? ids[1]
          : undefined
      : undefined;
  const agents = ([0, 1] as const).map((side) => {
    const own = pairs.map(({ sides }) => sides[side]);
    const [ungraded, committed] = [own.filter(({ grade }) => !grade).length, own.filter((one) => one.committed).length];
    return { agent: ids[side], brier: meanOf(own, lossOf), ungraded, committed, others: both[side].size - own.length };
  });
  return {
    verdict:
      disputed.length > 0
        ? "disputed"
        : !interval
          ? "too-few"
          : better === undefined
            ? "no-clear-difference"
            : "differ",
    ...(better !== undefined && { better }),
    targets: pairs.length,
    agents,
    difference: meanOf(differences, (value) => value),
    ...(interval && { interval }),
    disputed,
  };
}

/** An agent's first contract on each target, so that trying again gains nothing. */
function attemptsOf(ledger: Ledger, id: string, now: number): Map<string, Attempt> {
  const agent = findAgent(ledger, id);
  const { calls } = new TrackRecord(ledger, agent).within({ from: -Infinity, to: now, now });
  const verified = new Map(calls.map((call) => [call.verification.contract, call]));
  const contracts = ledger.contracts.firsts.filter(
    (contract) => contract.agent === agent && contract.declaredAt <= now,
  );
  const attempts = new Map<string, Attempt>();
  for (const contract of contracts.sort((a, b) => a.declaredAt - b.declaredAt || (a.id < b.id ? -1 : 1))) {
    const { grade, committed } = verified.get(contract) ?? {};
    if (contract.target !== undefined && !attempts.has(contract.target))
      attempts.set(contract.target, { grade, committed });
  }
  return attempts;
}

function lossOf({ grade }: Attempt): number {
  return grade?.brier ?? WORST_BRIER;
}

function disagree({ grade: a }: Attempt, { grade: b }: Attempt): boolean {
  return a !== undefined && b !== undefined && (a.actual !== b.actual || a.tolerance !== b.tolerance);
}

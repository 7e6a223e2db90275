// The two scores that the standard defines, checked in a reputation whose other methods are unknown.
import { countOf, type CrossFinding, listOf, show } from "@crossfoot/core";
import { agreesWith, roundFigure } from "@crossfoot/core/figures";
import { epochMs } from "@crossfoot/core/formats";
import { notRecomputable, reputationCount, reputationFigure } from "../check/ledger-rules.js";
import type { Reputation } from "../check/schema/index.js";
import { type AuditContext, createFinding } from "../ledger/audit/context.js";
import { type Agent, isRepeat, type ReputationEntry, type VerificationEntry } from "../ledger/entries.js";

const KIND = "aap-reputation";

interface Share {
  key: "risk_classification_integrity" | "execution_discipline_index";
  wording: string;
  /** The right numerator, then any that an error which is already reported explains. None if an input is missing. */
  counts(tally: Tally): number[];
}

const SHARES: readonly Share[] = [
  {
    key: "risk_classification_integrity",
    wording: "had an accurate risk label",
    counts: ({ accurate, calledAccurate }) => [accurate, calledAccurate],
  },
  {
    key: "execution_discipline_index",
    wording: "kept within bounds",
    counts: ({ withinBounds, boundsUnstated }) => (boundsUnstated > 0 ? [] : [withinBounds]),
  },
];

export function checkShares(context: AuditContext, entry: ReputationEntry, readings: Readings): CrossFinding[] {
  const { agent, value, record } = entry;
  const note = (message: string): CrossFinding[] => [
    createFinding(notRecomputable, KIND, record, { pointer: "", message }),
  ];
  if (agent.hasDisputedVerification) {
    return note(`not recomputable: a verification of ${show(agent.id)} shares its id with a different one`);
  }
  const stated = value.total_verifications;
  let held: number | undefined;
  let wrong: CrossFinding[] | undefined;
  for (const reading of readings.list(value)) {
    held ??= reading.all.total;
    const tally = [reading.all, reading.conclusive].find(({ total }) => total === stated);
    if (!tally) continue;
    if (stated === 0) return note("not recomputable: it rests on no verifications");
    const failing = SHARES.filter((share) => !passes(value, share, tally, reading));
    if (failing.length === 0) return note(describeRecomputed(tally));
    if (reading.plain) wrong ??= failing.map((share) => reportWrongShare(entry, share, tally));
  }
  if (wrong) return wrong;
  held ??= 0;
  const counts = `it counts ${countOf(stated, "verification")}, and the ledger holds ${held} of ${show(agent.id)} for its period`;
  if (held < stated || context.miscounted.has(agent)) return note(`not recomputable: ${counts}`);
  const message = `${counts}; its scores may leave some out, and are not recomputable`;
  const remark = { pointer: "/total_verifications", message, expected: held, actual: stated };
  return [createFinding(reputationCount, KIND, record, remark)];
}

function passes(reputation: Reputation, share: Share, counted: Tally, { conclusive }: Reading): boolean {
  const gives = (tally: Tally): boolean =>
    share.counts(tally).some((count) => agreesWith(reputation[share.key], count / tally.total));
  return share.counts(counted).length === 0 || gives(counted) || gives(conclusive);
}

function reportWrongShare({ record, value }: ReputationEntry, share: Share, tally: Tally): CrossFinding {
  const [count = 0] = share.counts(tally);
  const [actual, expected] = [value[share.key], roundFigure(count / tally.total)];
  const message = `${share.key} is ${actual}, but ${count} of its ${countOf(tally.total, "verification")} ${share.wording}, which makes it ${expected}`;
  return createFinding(reputationFigure, KIND, record, { pointer: `/${share.key}`, message, expected, actual });
}

function describeRecomputed(tally: Tally): string {
  const keys = SHARES.filter((share) => share.counts(tally).length > 0).map(({ key }) => key);
  const unstated =
    tally.boundsUnstated > 0 ? `within_contract_bounds is absent from ${tally.boundsUnstated}, and ` : "";
  return `${listOf(["total_verifications", ...keys])} agree with the ledger's ${countOf(tally.total, "verification")}; the other scores are not recomputable, as ${unstated}their methods are unknown`;
}

/** One way to tell which verifications a reputation covers. The standard prescribes none. */
interface Reading {
  /** By `verified_at`, with both ends of the window in it. The others can clear a figure, but never convict it. */
  plain: boolean;
  all: Tally;
  /** Leaving out the inconclusive, for which the standard has no rule. */
  conclusive: Tally;
}

const TIMES = {
  verified: ({ verifiedAt }: VerificationEntry) => verifiedAt,
  declared: ({ contract, verifiedAt }: VerificationEntry) =>
    typeof contract === "string" ? verifiedAt : contract.declaredAt,
};

/** An agent's verifications under each reading. Timelines are made on first use, and an honest record needs few. */
export class Readings {
  private readonly timelines = new Map<string, [all: Timeline, conclusive: Timeline]>();
  private readonly repeatRules: readonly ("once" | "each")[];

  constructor(private readonly agent: Agent) {
    this.repeatRules = agent.verifications.some(isRepeat) ? ["once", "each"] : ["once"];
  }

  /** The plainest comes first. */
  *list({ verification_window: window = {}, computed_at }: Reputation): Generator<Reading, void> {
    const from = window.from === undefined ? -Infinity : epochMs(window.from);
    const to = Math.min(epochMs(computed_at), window.to === undefined ? Infinity : epochMs(window.to));
    for (const time of ["verified", "declared"] as const) {
      for (const ends of ["[]", "[)", "(]"] as const) {
        for (const repeats of this.repeatRules) {
          const [all, conclusive] = this.findTimelines(time, repeats);
          const plain = time === "verified" && ends === "[]";
          yield { plain, all: all.between(from, to, ends), conclusive: conclusive.between(from, to, ends) };
        }
      }
    }
  }

  private findTimelines(time: keyof typeof TIMES, repeats: "once" | "each"): [Timeline, Timeline] {
    const key = `${time} ${repeats}`;
    const known = this.timelines.get(key);
    if (known) return known;
    const all = this.agent.verifications.filter((verification) => repeats === "each" || !isRepeat(verification));
    const conclusive = all.filter(({ status }) => status !== "inconclusive");
    const whole = new Timeline(all, TIMES[time]);
    const made: [Timeline, Timeline] = [
      whole,
      conclusive.length === all.length ? whole : new Timeline(conclusive, TIMES[time]),
    ];
    this.timelines.set(key, made);
    return made;
  }
}

/** Counts over some verifications. */
interface Tally {
  total: number;
  accurate: number;
  calledAccurate: number;
  withinBounds: number;
  boundsUnstated: number;
}

/** Tallies any period in logarithmic time, since a ledger may hold a reputation after every verification. */
class Timeline {
  private readonly times: Float64Array;
  private readonly running: Record<Exclude<keyof Tally, "total">, Uint32Array>;

  constructor(verifications: readonly VerificationEntry[], timeOf: (verification: VerificationEntry) => number) {
    const sorted = verifications.toSorted((a, b) => timeOf(a) - timeOf(b));
    const runningCount = (counts: (verification: VerificationEntry) => boolean): Uint32Array => {
      const sums = new Uint32Array(sorted.length + 1);
      sorted.forEach((verification, index) => (sums[index + 1] = (sums[index] ?? 0) + Number(counts(verification))));
      return sums;
    };
    this.times = new Float64Array(sorted.map(timeOf));
    this.running = {
      accurate: runningCount(({ accurate }) => accurate),
      calledAccurate: runningCount(({ calledAccurate }) => calledAccurate),
      withinBounds: runningCount(({ withinBounds }) => withinBounds === true),
      boundsUnstated: runningCount(({ withinBounds }) => withinBounds === undefined),
    };
  }

  between(from: number, to: number, ends: "[]" | "[)" | "(]"): Tally {
    const start = this.countWhile((time) => (ends === "(]" ? time <= from : time < from));
    const past = this.countWhile((time) => (ends === "[)" ? time < to : time <= to));
    const end = Math.max(start, past);
    const count = (sums: Uint32Array): number => (sums[end] ?? 0) - (sums[start] ?? 0);
    return {
      total: end - start,
      accurate: count(this.running.accurate),
      calledAccurate: count(this.running.calledAccurate),
      withinBounds: count(this.running.withinBounds),
      boundsUnstated: count(this.running.boundsUnstated),
    };
  }

  private countWhile(holds: (time: number) => boolean): number {
    let [low, high] = [0, this.times.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (holds(this.times[middle] ?? 0)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

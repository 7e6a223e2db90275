// Chooses the calls that a score rests on, and accounts for all the others.
import { watchHeap } from "@crossfoot/core";
import type { Grade } from "../check/grade.js";
import type { Call } from "../check/methods.js";
import { CREDIT, gradeCall, listSettled } from "../ledger/calls.js";
import {
  type Agent,
  compareVerifications,
  type ContractEntry,
  isRepeat,
  type VerificationEntry,
} from "../ledger/entries.js";
import { NO_EXPIRY } from "../ledger/time.js";
import { type Attempt, type Contest, scoreBaseRate } from "./accuracy.js";
import { Clusters } from "./statistics.js";

/** A trusted authority saw the records that are numbered from `start` to before `end` at this time. */
export interface Stamp {
  start: number;
  end: number;
  time: number;
}

/** When a trusted time stamp first shows that a record, given by its number, existed. `Infinity` if none does. */
export type ProofOfTime = (record: number) => number;

export function findProofOfTime(stamps: readonly Stamp[]): ProofOfTime {
  const times = new Float64Array(stamps.reduce((most, { end }) => Math.max(most, end), 0)).fill(Infinity);
  const filledTo = new Map<number, number>();
  for (const { start, end, time } of stamps.toSorted((a, b) => a.time - b.time)) {
    const from = filledTo.get(start) ?? start;
    times.fill(time, from, end);
    filledTo.set(start, Math.max(from, end));
  }
  return (record) => times[record] ?? Infinity;
}

export const NO_PROOF: ProofOfTime = () => Infinity;

/** For each thing that scoring keeps of a call, which is up to some hundred bytes. */
export function watchScoring(): void {
  watchHeap(256, "last step");
}

/** It reads through to the ledger's entries, since a record may have a million calls. */
export class LedgerCall implements Call {
  constructor(
    readonly contract: ContractEntry,
    readonly grade: Grade | undefined,
    readonly cluster: number | undefined,
    readonly credit: number | undefined,
    readonly verifiedAt: number,
    readonly committed = false,
  ) {
    watchScoring();
  }

  get confidence(): number {
    return this.contract.confidence;
  }

  get riskAccurate(): boolean | undefined {
    return this.contract.verification?.accurate;
  }

  get withinBounds(): boolean | undefined {
    return this.contract.verification?.withinBounds;
  }

  get executionMs(): number | undefined {
    return this.contract.verification?.executionMs;
  }

  get allowedMs(): number {
    return this.contract.expiresAt - this.contract.declaredAt;
  }
}

/** What became of an agent's contracts. The first four get a score; each but `graded` gets the worst. */
export interface CallCounts {
  graded: number;
  /** Inconclusive, or with a prediction that cannot be read or was never unsealed. */
  ungraded: number;
  /** Due a verification, and without one. */
  unverified: number;
  /** Settled, by the numbering of the other calls, and not in the ledger. */
  missing: number;
  /** Not due yet. */
  open: number;
  void: number;
  /** Outside the period, or not on the buyer's questions. */
  outside: number;
  /** On one of the buyer's questions, but not the last call before it closed. */
  superseded: number;
  /** Of the graded and ungraded calls, those with a trusted time stamp from before the buyer's question closed. */
  committed: number;
}

/** The counts of the scored calls, with those of the others. */
export function countSelection(calls: readonly LedgerCall[], others: Partial<CallCounts>): CallCounts {
  const graded = calls.filter(({ grade }) => grade).length;
  const none = { unverified: 0, missing: 0, open: 0, void: 0, outside: 0, superseded: 0 };
  const committed = calls.filter((call) => call.committed).length;
  return { graded, ungraded: calls.length - graded, ...none, ...others, committed };
}

/** How many of the buyer's questions an agent answered. */
export interface Coverage {
  /** Those that have an outcome. */
  questions: number;
  answered: number;
  /** `answered` ÷ `questions`. */
  share: number;
  /** Numeric answers that were judged by the agent's tolerance, as the question has none. */
  ownTolerances: number;
  /** How many different categories are the outcome of a question with no baseline. */
  categories: number;
  open: number;
  void: number;
}

/** `attempts` starts with `calls`, and goes on with the places of those that should be there. */
export interface Selection extends Contest {
  calls: LedgerCall[];
  counts: CallCounts;
  coverage?: Coverage;
}

export interface Period {
  from: number;
  /** Later verifications are not in it. */
  to: number;
  /** The present, which decides what has expired. */
  now: number;
  /** Leave out the contracts that may have reached the ledger only with a verification after `now`. */
  withoutLatecomers?: boolean;
  /** Do not count the calls that are missing from before the first one, as earlier releases did not. */
  withoutEarlier?: boolean;
}

/** All that one agent declared and had verified, on its own word. Periods are cut from it. */
export class TrackRecord {
  readonly calls: LedgerCall[] = [];
  private readonly voided: VerificationEntry[] = [];
  private readonly clusters = new Clusters();

  /** The ledger must be linked. */
  constructor(
    readonly agent: Agent,
    provedAt: ProofOfTime = NO_PROOF,
    private readonly isClustered = true,
  ) {
    const repeats = gradeRepeats(agent);
    for (const verification of listSettled(agent).sort(compareVerifications)) {
      const { contract, isVoid, status, verifiedAt } = verification;
      const wasProved = provedAt(contract.record) < provedAt(verification.record);
      // An agent that could void a call it had committed to would void its misses.
      if (isVoid && contract.origin === "imported" && !wasProved && !repeats.has(contract)) {
        this.voided.push(verification);
        continue;
      }
      const grade = gradeCall(contract, verification);
      const worst = grade && takeWorse(grade, repeats.get(contract));
      this.calls.push(new LedgerCall(contract, worst, this.findCluster(contract), CREDIT[status], verifiedAt));
    }
  }

  /**
   * A contract is due once it has expired, or once one that expires no earlier is verified. Otherwise an agent could
   * set every expiry a century ahead, and settle only its hits.
   */
  within({ from, to, now, withoutLatecomers, withoutEarlier }: Period): Selection {
    const isWithin = ({ verifiedAt }: { verifiedAt: number }): boolean => verifiedAt >= from && verifiedAt <= to;
    const calls = this.calls.filter(isWithin);
    const fromStart = calls[0] === this.calls[0];
    // Taken from the calls, since the record's window is all that an audit knows of `from`.
    const start = fromStart ? -Infinity : (calls[0]?.verifiedAt ?? from);
    const lastExpiry = calls.reduce((last, { contract }) => Math.max(last, readDeadline(contract)), -Infinity);
    const waiting = this.agent.contracts.filter(({ verification, origin, declaredAt, expiresAt }) => {
      if (declaredAt > now || expiresAt < start) return false;
      if (!verification) return true;
      const wasThere = origin === "declared" && !verification.contractCameLate;
      return verification.verifiedAt > now && (wasThere || !withoutLatecomers);
    });
    const unverified = waiting.filter(({ expiresAt }) => expiresAt < now || expiresAt <= lastExpiry);
    const missing = this.countMissing(calls, fromStart && !withoutEarlier);
    const forfeits = unverified.map((contract): Attempt => ({ cluster: this.findCluster(contract) }));
    const attempts = (calls as Attempt[]).concat(forfeits, new Array<Attempt>(missing).fill({}));
    const [open, voided] = [waiting.length - unverified.length, this.voided.filter(isWithin).length];
    const outside = this.agent.contracts.length - calls.length - waiting.length - voided;
    const counts = countSelection(calls, { unverified: unverified.length, missing, open, void: voided, outside });
    const references = scoreBaseRate(attempts.map(({ grade }) => grade));
    return { calls, attempts, references, hasBaseline: false, counts };
  }

  /** Every call, whatever its date. */
  whole(now: number): Selection {
    return this.within({ from: -Infinity, to: Infinity, now: Math.max(now, this.calls.at(-1)?.verifiedAt ?? now) });
  }

  private findCluster({ event, target }: ContractEntry): number | undefined {
    return this.isClustered ? this.clusters.find(target, event) : undefined;
  }

  /** Each conclusive call states how many came before it, so a gap in those numbers is a deleted call. */
  private countMissing(calls: readonly LedgerCall[], fromStart: boolean): number {
    let [first, last] = [fromStart ? 0 : Infinity, -Infinity];
    for (const call of calls) {
      const place = readPlace(call);
      if (place !== undefined) [first, last] = [Math.min(first, place), Math.max(last, place)];
    }
    // A call with no number, or one that was settled with no history, may stand in any place.
    const fits = (place = 0): boolean => place === 0 || (first <= place && place <= last);
    const held = this.calls.filter((call) => call.credit !== undefined && fits(readPlace(call))).length;
    return Math.min(MOST_MISSING, Math.max(0, last - first + 1 - held));
  }
}

/** The count is the record's own word, and must not use up the memory. */
const MOST_MISSING = 1_000_000;

function readPlace({ credit, contract }: LedgerCall): number | undefined {
  return credit === undefined ? undefined : contract.verification?.history;
}

/** A row that was imported while it was open has none. */
function readDeadline({ expiresAt, origin }: ContractEntry): number {
  return expiresAt === NO_EXPIRY && origin === "imported" ? -Infinity : expiresAt;
}

/** Otherwise a miss could be undone by appending a second verification with an earlier date, which no checkpoint stops. */
function gradeRepeats({ verifications }: Agent): Map<ContractEntry, Grade> {
  const worst = new Map<ContractEntry, Grade>();
  for (const repeat of verifications.filter(isRepeat)) {
    const { contract } = repeat;
    if (typeof contract === "string") continue;
    const grade = gradeCall(contract, repeat);
    if (grade) worst.set(contract, takeWorse(grade, worst.get(contract)));
  }
  return worst;
}

function takeWorse(grade: Grade, other: Grade | undefined): Grade {
  return other && other.brier > grade.brier ? other : grade;
}

import { callsOf, type LedgerCall } from "./calls.js";
import type { Agent, ContractEntry } from "./entries.js";
import type { Ledger } from "./ledger.js";

export interface Period {
  from: number;
  /** Later verifications are not in it. */
  to: number;
  /** The present, which decides what has expired. */
  now: number;
  /** Leave out the contracts that may have reached the ledger only with a verification after `now`. */
  withoutLatecomers?: boolean;
}

export interface PeriodRecord {
  calls: LedgerCall[];
  /** Contracts that should have been verified by `now`, and were not. */
  unverified: ContractEntry[];
  /** Calls that were settled between these, by their own numbering, and are not in the ledger. */
  missing: number;
  /** Contracts that may still be waiting for their outcome. */
  open: number;
}

/** All that one agent declared and had verified. Reputations, comparisons and the audit cut their periods from it. */
export class TrackRecord {
  private readonly calls: LedgerCall[];
  private readonly contracts: ContractEntry[];

  constructor(ledger: Ledger, agent: Agent) {
    this.calls = callsOf(ledger, agent);
    this.contracts = ledger.contracts.firsts.filter((contract) => contract.agent === agent);
  }

  /**
   * A contract is due once it has expired, or once one that expires no earlier is verified. Otherwise an agent could
   * set every expiry a century ahead, and settle only its hits.
   */
  within({ from, to, now, withoutLatecomers }: Period): PeriodRecord {
    const calls = this.calls.filter(({ verifiedAt }) => verifiedAt >= from && verifiedAt <= to);
    // Taken from the calls, since the record's window is all that an audit knows of `from`.
    const start = calls[0] === this.calls[0] ? -Infinity : (calls[0]?.verifiedAt ?? from);
    const lastExpiry = calls.reduce((last, call) => Math.max(last, call.verification.contract.expiresAt), -Infinity);
    const waiting = this.contracts.filter(({ verification, commitment, declaredAt, expiresAt }) => {
      if (declaredAt > now || expiresAt < start) return false;
      if (!verification) return true;
      const wasThere = commitment?.origin === "declared" && !verification.ours?.contractCameLate;
      return verification.verifiedAt > now && (wasThere || !withoutLatecomers);
    });
    const unverified = waiting.filter(({ expiresAt }) => expiresAt < now || expiresAt <= lastExpiry);
    return { calls, unverified, missing: this.missingAmong(calls), open: waiting.length - unverified.length };
  }

  private missingAmong(calls: readonly LedgerCall[]): number {
    const placeOf = ({ credit, verification }: LedgerCall): number | undefined =>
      credit === undefined ? undefined : verification.ours?.stamp?.history;
    const places = calls.flatMap((call) => placeOf(call) ?? []);
    if (places.length === 0) return 0;
    const [first, last] = [places.reduce((a, b) => Math.min(a, b)), places.reduce((a, b) => Math.max(a, b))];
    // A call with no number, or one that was settled with no history, may stand in any place.
    const fits = (place = 0): boolean => place === 0 || (first <= place && place <= last);
    const held = this.calls.filter((call) => call.credit !== undefined && fits(placeOf(call))).length;
    return Math.max(0, last - first + 1 - held);
  }
}

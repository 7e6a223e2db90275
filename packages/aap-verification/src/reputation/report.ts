import { countOf, InputError, show } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { reputationKind } from "../kinds/reputation.js";
import type { Order } from "../ledger/arrivals.js";
import type { Agent } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import { type PeriodRecord, TrackRecord } from "../ledger/period.js";
import { present } from "../ledger/records.js";
import { timeText } from "../ledger/time.js";
import { type Accuracy, accuracyOf } from "../methods/accuracy.js";
import { type Calibration, calibrationOf, pointsOf } from "../methods/calibration.js";
import { withDefaults } from "../methods/defaults.js";
import { conclusive, periodsOf } from "../methods/forecasts.js";
import type { Methods } from "../methods/method.js";
import type { Reputation } from "../schema/index.js";
import { findAgent } from "./audited.js";
import { caveatsOn } from "./caveats.js";
import { type Figure, figuresOf, type ScoreKey } from "./figures.js";
import { namingOf } from "./named-methods.js";
import { type Period, periodOf } from "./trend.js";

export const REPORT_FORMAT = "crossfoot-aap-reputation/1";

export interface ReputationOptions {
  /** May be left out if only one agent has verifications. */
  agent?: string;
  /** The mean tokens spent on a call. No record holds it, and without it there is no reputation record. */
  tokenCost?: number;
  /** Count only what was verified at or after this. */
  from?: Date | number;
  /** Written as `computed_at`; later verifications do not count. The clock by default. */
  now?: Date | number;
  methods?: Partial<Omit<Methods, "outcome">>;
  /** As for the audit. A contract that came late does not count as committed. */
  order?: Order;
}

/** What became of an agent's contracts. The first four make up the reputation score. */
export interface CallCounts {
  graded: number;
  /** Verified, but inconclusive or with no prediction that can be read. */
  ungraded: number;
  /** Due a verification, and without one. */
  unverified: number;
  /** Settled, by the numbering of the other calls, and not in the ledger. */
  missing: number;
  /** Not due yet. */
  open: number;
  /** Of the verified calls, those whose prediction was in the contract beforehand. */
  committed: number;
}

export interface ReputationReport {
  /** With `basis` and the figures' methods, it lets `verify` recompute a saved report. */
  format?: string;
  basis?: { computedAt: string; from?: string; tokenCost?: number };
  agent: string;
  verifications: number;
  window: { from: string; to: string };
  /** Absent if any figure is missing an input. */
  record?: Reputation;
  figures: Figure[];
  counts?: CallCounts;
  /** Absent if no call is graded. */
  accuracy?: Accuracy;
  /** Absent if every verification is inconclusive. */
  calibration?: Calibration;
  trend: Period[];
  /** What a reader of the scores should know, such as contracts that were never verified. */
  caveats: string[];
}

/** The ledger must be linked, and free of errors. */
export function reportOn(
  ledger: Ledger,
  options: ReputationOptions,
  now: number,
  withoutLatecomers = false,
): ReputationReport {
  const { tokenCost } = options;
  const from = Number(options.from ?? -Infinity);
  const agent = findAgent(ledger, options.agent);
  const period = new TrackRecord(ledger, agent).within({ from, to: now, now, withoutLatecomers });
  const { calls } = period;
  const [first, last] = [calls[0], calls.at(-1)];
  if (!first || !last) throw nothingToScore(agent);
  const methods = withDefaults(options.methods);
  const points = calls.flatMap((call) => pointsOf(call, methods.calibration));
  const accuracy = accuracyOf(calls.flatMap(({ grade }) => grade ?? []));
  const figures = figuresOf({ calls, tokenCost, unverified: period.unverified.length + period.missing }, methods);
  const window = { from: timeText(Math.floor(first.verifiedAt)), to: timeText(Math.ceil(last.verifiedAt)) };
  const version = calls.findLast((call) => call.version !== undefined)?.version;
  const previous = previousScore(ledger, agent, now);
  const record: Reputation = {
    agent_id: agent.id,
    ...(version !== undefined && { agent_version: version }),
    ...(Object.fromEntries(figures.map(({ key, value }) => [key, value])) as Record<ScoreKey, number>),
    total_verifications: calls.length,
    verification_window: { ...window, ...namingOf(methods) },
    manually_editable: false,
    computed_at: timeText(now),
    ...(previous !== undefined && { previous_score: previous }),
  };
  return {
    format: REPORT_FORMAT,
    basis: {
      computedAt: timeText(now),
      ...present({ from: from > -Infinity ? timeText(from) : undefined, tokenCost }),
    },
    agent: agent.id,
    verifications: calls.length,
    window,
    ...(figures.every(({ value }) => value !== undefined) && { record: checked(record, now) }),
    figures,
    counts: countsOf(period),
    ...(accuracy && { accuracy }),
    ...(points.length > 0 && { calibration: calibrationOf(points) }),
    trend: periodsOf(conclusive(calls)).map(periodOf),
    caveats: caveatsOn(agent, period, methods, now),
  };
}

function countsOf({ calls, unverified, missing, open }: PeriodRecord): CallCounts {
  const graded = calls.filter(({ grade }) => grade).length;
  const committed = calls.filter((call) => call.committed).length;
  return { graded, ungraded: calls.length - graded, unverified: unverified.length, missing, open, committed };
}

function nothingToScore({ id, verifications }: Agent): InputError {
  if (verifications.length === 0)
    return new InputError(`${show(id)} has no verifications to be scored on`, { reason: "not-found" });
  return new InputError(
    `none of the ${countOf(verifications.length, "verification")} of ${show(id)} is in the period`,
    { reason: "not-found" },
  );
}

function previousScore({ reputations }: Ledger, agent: Agent, now: number): number | undefined {
  const earlier = reputations.firsts
    .filter((entry) => entry.agent === agent)
    .map(({ value }) => ({ at: epochMs(value.computed_at), score: value.reputation_score }))
    .filter(({ at }) => at < now);
  return earlier.sort((a, b) => a.at - b.at || a.score - b.score).at(-1)?.score;
}

function checked(record: Reputation, now: number): Reputation {
  const fault = reputationKind.check(record, { now }).findings.find(({ severity }) => severity === "error");
  if (fault)
    throw new InputError(`a method gave a score that the standard forbids, at ${fault.pointer}: ${fault.message}`, {
      reason: "invalid-option",
    });
  return record;
}

import { countOf, didYouMean, InputError, show } from "@crossfoot/core";
import { type Interval, wilson } from "@crossfoot/core/figures";
import { epochMs } from "@crossfoot/core/formats";
import { reputationKind } from "../kinds/reputation.js";
import { callsOf } from "../ledger/calls.js";
import type { Agent } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import { timeText } from "../ledger/time.js";
import { type Calibration, calibrationOf } from "../methods/calibration.js";
import { defaultMethods } from "../methods/defaults.js";
import { conclusive, type Forecast, meanOf, periodsOf } from "../methods/forecasts.js";
import type { Methods } from "../methods/method.js";
import type { Reputation } from "../schema/index.js";
import { caveatsOn } from "./caveats.js";
import { type Figure, figuresOf, type ScoreKey } from "./figures.js";

export interface ReputationOptions {
  agent: string;
  /** The mean tokens spent on a call. No record holds it, and without it there is no reputation record. */
  tokenCost?: number;
  /** Count only what was verified at or after this. */
  from?: Date | number;
  /** Written as `computed_at`; later verifications do not count. The clock by default. */
  now?: Date | number;
  methods?: Partial<Omit<Methods, "outcome">>;
}

/** A run of consecutive conclusive calls. */
export interface Period {
  from: string;
  to: string;
  count: number;
  meanConfidence: number;
  meanCredit: number;
  /** Wilson's 95% interval for `meanCredit`. */
  interval: Interval;
}

export interface ReputationReport {
  agent: string;
  verifications: number;
  window: { from: string; to: string };
  /** Absent if any figure is missing an input. */
  record?: Reputation;
  figures: Figure[];
  /** Absent if every verification is inconclusive. */
  calibration?: Calibration;
  trend: Period[];
  /** What a reader of the scores should know, such as contracts that were never verified. */
  caveats: string[];
}

/** The ledger must be linked, and free of errors. */
export function reportOn(ledger: Ledger, options: ReputationOptions, now: number): ReputationReport {
  const { tokenCost } = options;
  const from = Number(options.from ?? -Infinity);
  const agent = findAgent(ledger, options.agent);
  const calls = callsOf(agent).filter(({ verifiedAt }) => verifiedAt >= from && verifiedAt <= now);
  const [first, last] = [calls[0], calls.at(-1)];
  if (!first || !last) throw nothingToScore(agent);
  const forecasts = conclusive(calls);
  const figures = figuresOf({ calls, tokenCost }, { ...defaultMethods, ...options.methods });
  const window = { from: timeText(Math.floor(first.verifiedAt)), to: timeText(Math.ceil(last.verifiedAt)) };
  const version = calls.findLast((call) => call.version !== undefined)?.version;
  const previous = previousScore(ledger, agent, now);
  const record: Reputation = {
    agent_id: agent.id,
    ...(version !== undefined && { agent_version: version }),
    ...(Object.fromEntries(figures.map(({ key, value }) => [key, value])) as Record<ScoreKey, number>),
    total_verifications: calls.length,
    verification_window: window,
    manually_editable: false,
    computed_at: timeText(now),
    ...(previous !== undefined && { previous_score: previous }),
  };
  return {
    agent: agent.id,
    verifications: calls.length,
    window,
    ...(figures.every(({ value }) => value !== undefined) && { record: checked(record, now) }),
    figures,
    ...(forecasts.length > 0 && { calibration: calibrationOf(forecasts) }),
    trend: periodsOf(forecasts).map(periodOf),
    caveats: caveatsOn(ledger, agent, calls, { from, now }),
  };
}

function findAgent({ agents }: Ledger, id: string): Agent {
  const agent = agents.get(id);
  if (agent) return agent;
  throw new InputError(`no record is of the agent ${show(id)}${didYouMean(id, [...agents.keys()])}`);
}

function nothingToScore({ id, verifications }: Agent): InputError {
  if (verifications.length === 0) return new InputError(`${show(id)} has no verifications to be scored on`);
  return new InputError(`none of the ${countOf(verifications.length, "verification")} of ${show(id)} is in the period`);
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
    throw new InputError(`a method gave a score that the standard forbids, at ${fault.pointer}: ${fault.message}`);
  return record;
}

function periodOf(calls: readonly (Forecast & { verifiedAt: number })[]): Period {
  const meanCredit = meanOf(calls, ({ credit }) => credit);
  return {
    from: timeText(calls[0]?.verifiedAt ?? NaN),
    to: timeText(calls.at(-1)?.verifiedAt ?? NaN),
    count: calls.length,
    meanConfidence: meanOf(calls, ({ confidence }) => confidence),
    meanCredit,
    interval: wilson(meanCredit * calls.length, calls.length),
  };
}

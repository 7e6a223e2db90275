// Every figure of one agent's track record, with what it was made from.
import { formatCount, InputError, isInputError, optionError, show } from "@crossfoot/core";
import { mean } from "@crossfoot/core/figures";
import { epochMs } from "@crossfoot/core/formats";
import type { Forecast } from "../check/grade.js";
import { omitUndefined, reputationKind } from "../check/kinds.js";
import { formatMethod } from "../check/methods.js";
import type { ReportRecipe, Reputation } from "../check/schema/index.js";
import { listPoints } from "../ledger/calibration.js";
import type { Agent } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import { formatTime } from "../ledger/time.js";
import { type Accuracy, findLoss, scoreAccuracy } from "./accuracy.js";
import { type Calibration, calibrationOf, type HitRate, measureHitRate } from "./calibration.js";
import { listCaveats } from "./caveats.js";
import { computeFigures, type Figure, type ScoreKey, type Scoring } from "./figures.js";
import { defaultMethods, listConclusive, listMethods } from "./methods.js";
import { type Questions, selectByQuestions } from "./questions.js";
import { countVerified, readWindowNotes, rescore } from "./rescoring.js";
import { splitIntoPeriods } from "./statistics.js";
import {
  type CallCounts,
  type Coverage,
  findProofOfTime,
  type LedgerCall,
  type Selection,
  type Stamp,
  TrackRecord,
  watchScoring,
} from "./track-record.js";

const REPORT_FORMAT = "crossfoot-aap-reputation/2";

/** All that a report is made from, beside the ledger. */
export interface Recipe extends Scoring {
  now: number;
  from?: number | undefined;
  questions?: Questions | undefined;
  stamps: readonly Stamp[];
}

export interface ReputationReport {
  format: string;
  /** With the figures' methods, it lets `verify` make a saved report again. */
  basis: ReportRecipe["basis"];
  agent: string;
  verifications: number;
  window: { from: string; to: string };
  /** Absent if any figure is missing an input. */
  record?: Reputation;
  figures: Figure[];
  counts: CallCounts;
  /** Only with the buyer's questions. */
  coverage?: Coverage;
  /** The scores without the period's bounds, if those leave any call out. */
  whole?: { calls: number; reputation?: number; skill?: number };
  /** Absent if no call is graded. */
  accuracy?: Accuracy;
  /** Absent if every verification is inconclusive. */
  calibration?: Calibration;
  trend: Period[];
  /** What a reader of the scores should know, such as contracts that were never verified. */
  caveats: string[];
}

/** A run of consecutive conclusive calls, with the Brier score of its forecasts. */
export type Period = { from: string; to: string; brier: number } & HitRate;

export function countRecords({ contracts, verifications }: Agent): number {
  return contracts.length + verifications.length;
}

/** What a summary rests on. */
export type SkillReport = Pick<ReputationReport, "agent" | "counts" | "coverage" | "accuracy" | "caveats" | "whole">;

/** The ledger must be linked, and free of errors. Throws an `InputError` if there is nothing to score. */
export function createReport(ledger: Ledger, agent: Agent, recipe: Recipe): ReputationReport {
  const [selection, whole] = selectCalls(agent, recipe);
  const report = describeSelection(agent, selection, recipe);
  const previous = report.record && findPreviousScore(ledger, agent, recipe);
  if (report.record && previous !== undefined) report.record.previous_score = previous;
  return whole ? { ...report, whole } : report;
}

/** As `createReport`, without the figures that take most of its time. */
export function measureSkill(agent: Agent, recipe: Recipe): SkillReport {
  const [selection, whole] = selectCalls(agent, recipe);
  const [accuracy, caveats] = [scoreAccuracy(selection), listCaveats(agent, selection)];
  return { agent: agent.id, counts: selection.counts, coverage: selection.coverage, accuracy, caveats, whole };
}

function selectCalls(agent: Agent, recipe: Recipe): [Selection, SkillReport["whole"]?] {
  const { now, from = -Infinity, questions } = recipe;
  const provedAt = findProofOfTime(recipe.stamps);
  const selection = questions
    ? selectByQuestions(agent, questions, provedAt, from)
    : new TrackRecord(agent, provedAt).within({ from, to: now, now });
  requireCalls(agent, selection);
  // Only the period's bounds can leave anything out of the whole.
  if (from === -Infinity && (questions || agent.verifications.every(({ verifiedAt }) => verifiedAt <= now)))
    return [selection];
  const whole = questions ? selectByQuestions(agent, questions, provedAt) : new TrackRecord(agent, provedAt).whole(now);
  if (whole.calls.length === selection.calls.length && whole.attempts.length === selection.attempts.length)
    return [selection];
  const [reputation, skill] = [computeFigures(whole, recipe)[0]?.value, scoreAccuracy(whole)?.skill];
  return [selection, omitUndefined({ calls: whole.calls.length, reputation, skill })];
}

export function describeSelection(agent: Agent, selection: Selection, recipe: Recipe): ReputationReport {
  const { now, tokenCost, methods, questions, stamps } = recipe;
  const from = recipe.from === undefined ? undefined : formatTime(recipe.from);
  const { calls, counts, coverage } = selection;
  requireCalls(agent, selection);
  const [first = NaN, last = NaN] = [calls[0]?.verifiedAt, calls.at(-1)?.verifiedAt];
  const points: Forecast[] = [];
  for (const call of calls) {
    watchScoring();
    for (const { confidence, credit } of listPoints(call, methods.calibration))
      points.push({ confidence, credit, cluster: call.cluster });
  }
  const figures = computeFigures(selection, recipe);
  const window = { from: formatTime(Math.floor(first)), to: formatTime(Math.ceil(last)) };
  const names = listMethods(methods);
  const record: Reputation = omitUndefined({
    agent_id: agent.id,
    agent_version: calls.map(({ contract }) => contract.verification?.version ?? contract.version).findLast(Boolean),
    ...(Object.fromEntries(figures.map(({ key, value }) => [key, value])) as Record<ScoreKey, number>),
    total_verifications: countVerified(selection),
    verification_window: omitUndefined({
      // A skipped question counts though it closed before the first call, so there the bound is the one that was given.
      ...(questions ? { from } : window),
      methods: names.join() === listMethods(defaultMethods).join() ? undefined : names,
      questions: questions?.digest,
    }),
    manually_editable: false,
    computed_at: formatTime(now),
  });
  return omitUndefined({
    format: REPORT_FORMAT,
    basis: omitUndefined({
      computedAt: formatTime(now),
      from,
      tokenCost,
      records: countRecords(agent),
      questions: questions?.digest,
      stamps: stamps.length > 0 ? [...new Set(stamps.map(({ time }) => formatTime(time)))].sort() : undefined,
    }),
    agent: agent.id,
    verifications: record.total_verifications,
    window,
    record: figures.every(({ value }) => value !== undefined) ? requireValid(record, now) : undefined,
    figures,
    counts,
    coverage,
    accuracy: scoreAccuracy(selection),
    calibration: points.length > 0 ? calibrationOf(points) : undefined,
    trend: splitIntoPeriods(listConclusive(calls)).map(describePeriod),
    caveats: listCaveats(agent, selection),
  });
}

/** Any other error, such as a limit of memory, says nothing of the ledger. */
export function isNothingToScore(error: unknown): error is InputError {
  return isInputError(error) && error.reason === "not-found";
}

function requireCalls(agent: Agent, selection: Selection): void {
  if (selection.calls.length === 0) throw new InputError(explainEmptiness(agent, selection), { reason: "not-found" });
}

function explainEmptiness({ id, verifications }: Agent, { coverage, counts }: Selection): string {
  if (coverage?.questions === 0) return "none of the questions has an outcome yet";
  if (coverage) {
    const why = counts.superseded > 0 ? "its calls on them came after they closed" : "targets must be spelt alike";
    return `${show(id)} answered none of the ${formatCount(coverage.questions, "question")} with an outcome; ${why}`;
  }
  if (verifications.length === counts.void) return `${show(id)} has no verifications to be scored on`;
  return `none of the ${formatCount(verifications.length, "verification")} of ${show(id)} is in the period`;
}

function describePeriod(calls: readonly (LedgerCall & Forecast)[]): Period {
  const [from, to] = [formatTime(calls[0]?.verifiedAt ?? NaN), formatTime(calls.at(-1)?.verifiedAt ?? NaN)];
  return { from, to, ...measureHitRate(calls), brier: mean(calls, findLoss) };
}

/** The score of the agent's latest earlier reputation, if that is shown to be on the same scale. */
function findPreviousScore({ reputations }: Ledger, agent: Agent, recipe: Recipe): number | undefined {
  const { now, methods, questions } = recipe;
  const latest = [...reputations.values()]
    .filter((entry) => entry.agent === agent && epochMs(entry.value.computed_at) < now)
    .map(({ value }) => value)
    .sort((a, b) => epochMs(a.computed_at) - epochMs(b.computed_at) || a.reputation_score - b.reputation_score)
    .at(-1);
  if (!latest) return undefined;
  const notes = readWindowNotes(latest);
  if (notes.questions !== questions?.digest) return undefined;
  const rescored = notes.methods
    ? undefined
    : rescore(new TrackRecord(agent), latest, { tables: questions && [questions] });
  const method = notes.methods?.[0] ?? (rescored?.wrong.length === 0 && formatMethod(rescored.methods.reputation));
  return method === formatMethod(methods.reputation) ? latest.reputation_score : undefined;
}

function requireValid(record: Reputation, now: number): Reputation {
  const fault = reputationKind.check(record, { now }).findings.find(({ severity }) => severity === "error");
  if (!fault) return record;
  throw optionError(`a method gave a score that the standard forbids, at ${fault.pointer}: ${fault.message}`);
}

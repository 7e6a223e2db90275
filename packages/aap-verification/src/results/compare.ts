// Ranks agents on the targets that they share, with an interval for the difference between each two.
import {
  InputError,
  isArray,
  formatList,
  option,
  optionError,
  type OptionsOf,
  requireOptions,
  show,
} from "@crossfoot/core";
import { type Interval, mean } from "@crossfoot/core/figures";
import type { Agent } from "../ledger/entries.js";
import { type Attempt, findLoss, isWithinLuck } from "../score/accuracy.js";
import { findQuestion, type Questions, questionsOption, selectByQuestions } from "../score/questions.js";
import { Clusters, findMeanInterval } from "../score/statistics.js";
import { findProofOfTime, type ProofOfTime, TrackRecord, watchScoring } from "../score/track-record.js";
import { type AuditedLedger, createScorer, findAgent, listActiveAgents, runScorer, type Scorer } from "./reputation.js";

export const COMPARE_OPTIONS = {
  /** By default, all that have calls. */
  agents: option.is<readonly string[]>(
    "the ids of two or more different agents",
    (ids) => isArray(ids) && ids.length > 1 && new Set(ids.filter((id) => typeof id === "string")).size === ids.length,
  ),
  /** Without `questions`, later verifications do not count. The clock by default. */
  now: option.time,
  /** The buyer's questions. Each that any of the agents answered counts for them all. */
  questions: questionsOption,
};

export type CompareOptions = OptionsOf<typeof COMPARE_OPTIONS>;

export interface PairedDifference {
  first: string;
  second: string;
  /** The first agent's Brier score minus the second's. */
  difference: number;
  /** About 95%, from the paired differences. Absent below 30 targets or events. */
  interval?: Interval;
}

/** `difference` and `interval` are those of the first two agents. */
export interface Comparison extends Pick<PairedDifference, "difference" | "interval"> {
  /**
   * `disputed`: the records disagree on what happened, or on the question, for some target.
   * `unproven`: time stamps were checked, and they do not prove the calls of the agent that would be better.
   */
  verdict: "differ" | "no-clear-difference" | "too-few" | "disputed" | "unproven";
  /** The agent that is clearly better than each of the others, if there is one. */
  better?: string;
  /** With `better`: whether trusted stamps prove its calls. If not, its lead is only the ledgers' word. */
  proved?: boolean;
  /** How many targets they share. */
  targets: number;
  /** Two agents keep the order that they were given in. More are a leaderboard, with the best first. */
  agents: {
    agent: string;
    /** From 1, by the Brier score. Equal scores share a rank. */
    rank: number;
    /** On the shared targets. */
    brier: number;
    /** Shared targets on which it has no graded call. Each gets the worst score. */
    ungraded: number;
    /** Shared targets with a call that a trusted stamp shows to have come before the buyer's question closed. */
    committed: number;
    /** Its calls that were not compared. */
    others: number;
  }[];
  /** Each two agents, in the order of `agents`. */
  pairs: PairedDifference[];
  disputed: string[];
}

interface Answer extends Attempt {
  readonly committed?: boolean;
  readonly event?: string | undefined;
}

type Answers = ReadonlyMap<string, Answer>;

const SKIPPED: Answer = {};
const DUST = 1e-9;
const MOST_AGENTS = 100;

/**
 * Audits parsed records, and says whether the agents' Brier scores differ on the targets that they share.
 *
 * @example const { verdict, better } = compareAgents(records, { agents: ["elo", "coin"] });
 */
export function compareAgents(records: Iterable<unknown>, options: CompareOptions = {}): Comparison {
  requireOptions("compareAgents", options, COMPARE_OPTIONS);
  return runScorer(comparisonScorer(options), records, options);
}

/** `compareAgents` for records that stream in. */
export function comparisonScorer(options: CompareOptions = {}): Scorer<Comparison> {
  requireOptions("comparisonScorer", options, COMPARE_OPTIONS);
  return createScorer(rankAgents, options);
}

export function rankAgents({ ledger, stamps, now }: AuditedLedger, options: CompareOptions): Comparison {
  const { questions } = options;
  const agents = options.agents?.map((id) => findAgent(ledger, id)) ?? listActiveAgents(ledger, questions);
  if (agents.length < 2 || agents.length > MOST_AGENTS)
    throw optionError(`a comparison takes from 2 to ${MOST_AGENTS} agents with calls, not ${agents.length}`);
  const provedAt = findProofOfTime(stamps);
  const sheets = agents.map((agent) =>
    questions ? listLastAnswers(agent, questions, provedAt) : listFirstAnswers(agent, provedAt, now),
  );
  const targets = listSharedTargets(sheets, questions !== undefined);
  if (targets.length === 0) {
    const message = `${formatList(agents.map(({ id }) => show(id)))} have no graded target in common`;
    const hint = "Calls are paired by the contracts' action_intent.target, which must be spelt alike.";
    throw new InputError(message, { reason: "not-found", hint });
  }
  const rows = agents.map((agent, index) => {
    const own = targets.map((target) => sheets[index]?.get(target) ?? SKIPPED);
    return { agent, own, losses: own.map(findLoss), brier: mean(own, findLoss) };
  });
  const events = new Clusters();
  const places = targets.map((_, at) => ({
    at,
    cluster: events.find(rows.map(({ own }) => own[at]?.event).find(Boolean)),
  }));
  if (rows.length > 2) rows.sort((a, b) => a.brier - b.brier);
  const pairs = rows.flatMap((first, index) =>
    rows.slice(index + 1).map((second): PairedDifference => {
      const findGap = ({ at }: { at: number }): number => (first.losses[at] ?? 0) - (second.losses[at] ?? 0);
      const [difference, interval] = [mean(places, findGap), findMeanInterval(places, findGap)];
      return { first: first.agent.id, second: second.agent.id, difference, ...(interval && { interval }) };
    }),
  );
  const disputed = targets.filter((_, at) => {
    const [first, ...others] = rows.map(({ own }) => own[at]?.grade).filter((grade) => grade !== undefined);
    return others.some(
      ({ actual, tolerance }) => tolerance !== first?.tolerance || (!questions && actual !== first?.actual),
    );
  });
  const leader = rows.find(({ agent }) => beatsAll(agent.id, pairs));
  const isLucky = leader && rows.some((other) => other !== leader && isWithinLuck(leader.own, other.losses));
  const { difference = 0, interval } = pairs[0] ?? {};
  let verdict: Comparison["verdict"] = "differ";
  if (disputed.length > 0) verdict = "disputed";
  else if (!interval) verdict = "too-few";
  else if (!leader || isLucky) verdict = "no-clear-difference";
  else if (stamps.length > 0 && leader.own.some(({ grade, committed }) => grade && !committed)) verdict = "unproven";
  return {
    verdict,
    ...(verdict === "differ" && { better: leader?.agent.id, proved: stamps.length > 0 }),
    targets: targets.length,
    agents: rows.map(({ agent, own, brier }) => ({
      agent: agent.id,
      rank: 1 + rows.filter((other) => other.brier < brier - DUST).length,
      brier,
      ungraded: own.filter(({ grade }) => !grade).length,
      committed: own.filter(({ committed }) => committed).length,
      others: agent.contracts.length - own.filter((answer) => answer !== SKIPPED).length,
    })),
    difference,
    ...(interval && { interval }),
    pairs,
    disputed,
  };
}

/** With no closing time, an agent's first contract on each target counts, so that trying again gains nothing. */
function listFirstAnswers(agent: Agent, provedAt: ProofOfTime, now: number): Answers {
  const calls = new TrackRecord(agent, provedAt, false).calls.filter(({ verifiedAt }) => verifiedAt <= now);
  const grades = new Map(calls.map(({ contract, grade }) => [contract, grade]));
  const declared = agent.contracts.filter(({ declaredAt }) => declaredAt <= now);
  const answers = new Map<string, Answer>();
  for (const contract of declared.sort((a, b) => a.declaredAt - b.declaredAt || (a.id < b.id ? -1 : 1))) {
    watchScoring();
    const [target, event] = [contract.target?.normalize(), contract.event];
    if (target !== undefined && !answers.has(target)) answers.set(target, { grade: grades.get(contract), event });
  }
  return answers;
}

function listLastAnswers(agent: Agent, questions: Questions, provedAt: ProofOfTime): Answers {
  const answers = new Map<string, Answer>();
  for (const { contract, grade, committed } of selectByQuestions(agent, questions, provedAt).calls) {
    const question = findQuestion(questions, contract);
    if (question) answers.set(question.target, { grade, committed, event: question.event });
  }
  return answers;
}

/** Those that someone had graded. The buyer's questions are put to everyone, so none can be got rid of by skipping it. */
function listSharedTargets(sheets: readonly Answers[], isPutToAll: boolean): string[] {
  const graded = new Set<string>();
  for (const answers of sheets) for (const [target, { grade }] of answers) if (grade) graded.add(target);
  return [...graded].filter((target) => isPutToAll || sheets.every((answers) => answers.has(target)));
}

function beatsAll(id: string, pairs: readonly PairedDifference[]): boolean {
  return pairs.every(({ first, second, interval: [lower, upper] = [-Infinity, Infinity] }) => {
    return first === id ? upper < -DUST : second !== id || lower > DUST;
  });
}

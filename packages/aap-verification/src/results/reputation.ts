// Scores an agent, once its ledger has passed the audit.
import {
  formatCount,
  type CrossCheck,
  didYouMean,
  type Finding,
  InputError,
  formatList,
  option,
  optionError,
  type OptionsOf,
  requireOptions,
  show,
} from "@crossfoot/core";
import { contractReference } from "../check/contract-rules.js";
import { methodsOption } from "../check/methods.js";
import { Audit } from "../ledger/audit.js";
import type { Agent } from "../ledger/entries.js";
import { Ledger } from "../ledger/ledger.js";
import { resolveNow } from "../ledger/time.js";
import { fillInMethods } from "../score/methods.js";
import { checkOutcomes, findQuestion, type Questions, questionsOption } from "../score/questions.js";
import { createReport, type ReputationReport } from "../score/report.js";
import type { Stamp } from "../score/track-record.js";
import { runAcross, tokenCostOption } from "./audit.js";

const ERRORS_KEPT = 20;
export const AGENTS_SHOWN = 10;

export const REPUTATION_OPTIONS = {
  /** May be left out if only one agent has calls. */
  agent: option.text,
  /** The mean tokens spent on a call. No record holds it, and without it there is no reputation record. */
  tokenCost: tokenCostOption,
  /** Count only what was verified, or whose question closed, at or after this. */
  from: option.time,
  /** Written as `computed_at`. Without `questions`, later verifications do not count. The clock by default. */
  now: option.time,
  /** Your own methods, in place of the default ones. */
  methods: methodsOption,
  /** The buyer's questions. Only these count, with the outcomes that they give. */
  questions: questionsOption,
};

export type ReputationOptions = OptionsOf<typeof REPUTATION_OPTIONS>;

export interface Scorer<Report> extends CrossCheck {
  /** Takes each finding of the run. */
  onFinding: (finding: Finding) => void;
  /** Once the run is over. Throws an `InputError` if the ledger has errors or nothing to score. */
  report(): Report;
}

/** A linked ledger with no errors, and what is proved of it. */
export interface AuditedLedger {
  ledger: Ledger;
  stamps: readonly Stamp[];
  now: number;
}

/**
 * Audits parsed records, and scores one agent. Throws an `InputError` if the contracts or verifications have errors,
 * or if the agent has nothing to be scored on.
 *
 * @example
 * const { record, figures } = reputationOf(records, { agent: "frost-watch", tokenCost: 900 });
 */
export function reputationOf(records: Iterable<unknown>, options: ReputationOptions = {}): ReputationReport {
  requireOptions("reputationOf", options, REPUTATION_OPTIONS);
  return runScorer(reputationScorer(options), records, options);
}

/**
 * `reputationOf` for records that stream in.
 *
 * @example
 * const scorer = reputationScorer({ agent: "frost-watch", tokenCost: 900 });
 * await checkFiles(["ledger/"], { across: scorer, onFinding: scorer.onFinding });
 * console.log(scorer.report().record);
 */
export function reputationScorer(options: ReputationOptions = {}): Scorer<ReputationReport> {
  requireOptions("reputationScorer", options, REPUTATION_OPTIONS);
  return createScorer(scoreAgent, options);
}

export function scoreAgent({ ledger, stamps, now }: AuditedLedger, options: ReputationOptions): ReputationReport {
  const { tokenCost, questions } = options;
  const from = options.from === undefined ? undefined : resolveNow(options.from);
  const recipe = { now, from, tokenCost, methods: fillInMethods(options.methods), questions, stamps };
  return createReport(ledger, findAgent(ledger, options.agent, questions), recipe);
}

export type ScoringOptions = Pick<ReputationOptions, "now" | "questions">;

export function runScorer<Report>(scorer: Scorer<Report>, records: Iterable<unknown>, { now }: ScoringOptions): Report {
  runAcross(scorer, records, resolveNow(now)).forEach(scorer.onFinding);
  return scorer.report();
}

/** Audits records as they stream in, and scores them only if the contracts and verifications have no errors. */
export function createScorer<Report, Options extends ScoringOptions>(
  score: (audited: AuditedLedger, options: Options) => Report,
  options: Options,
): Scorer<Report> {
  const [ledger, now] = [new Ledger(), resolveNow(options.now)];
  const errors: Finding[] = [];
  let errorCount = 0;
  return {
    replaces: [contractReference.id],
    add: ledger.add.bind(ledger),
    *finish() {
      // Only errors matter here, and placing a warning costs a second reading.
      for (const finding of new Audit(ledger, now).checkLinks()) if (spoilsScores(finding)) yield finding;
      if (options.questions) yield* checkOutcomes(ledger, options.questions);
    },
    onFinding(finding) {
      if (spoilsScores(finding) && errorCount++ < ERRORS_KEPT) errors.push(finding);
    },
    report() {
      requireSound(ledger, errors, errorCount);
      return score({ ledger, stamps: [], now }, options);
    },
  };
}

/** The scores rest on neither identities nor earlier reputations, and a wrong reputation is fixed by a new one. */
export function spoilsScores({ severity, kind }: Finding): boolean {
  return severity === "error" && kind !== "aap-identity" && kind !== "aap-reputation";
}

export function requireSound(ledger: Ledger, errors: readonly Finding[], count = errors.length): void {
  const message = `the ledger has ${formatCount(count, "error")}, so no scores were computed`;
  const hint = "`crossfoot verify` lists all that is wrong.";
  if (count > 0) throw new InputError(message, { findings: errors.slice(0, ERRORS_KEPT), hint });
  if (ledger.lacksEveryContract)
    throw new InputError("the scores need the contracts too, since only those hold the agent's confidence");
}

/** Those with a verification, or with a call on one of the questions. */
export function listActiveAgents({ agents }: Ledger, questions: Questions | undefined): Agent[] {
  return [...agents.values()].filter(({ contracts, verifications }) =>
    questions ? contracts.some((contract) => findQuestion(questions, contract)) : verifications.length > 0,
  );
}

/** The named agent, or else the only active one. */
export function findAgent(ledger: Ledger, id: string | undefined, questions?: Questions): Agent {
  const agents = id === undefined ? listActiveAgents(ledger, questions) : [ledger.agents.get(id)];
  if (agents.length > 1) {
    const names = agents.slice(0, AGENTS_SHOWN).map((agent) => show(agent?.id));
    throw optionError(
      `the ledger has ${formatCount(agents.length, "agent")}; name one, such as ${formatList(names, "or")}`,
    );
  }
  if (agents[0]) return agents[0];
  const lack = questions ? "call on any of the questions; targets must be spelt alike" : "verifications to score";
  const stranger =
    id !== undefined && `no record is of the agent ${show(id)}${didYouMean(id, [...ledger.agents.keys()])}`;
  throw new InputError(stranger || `the ledger has no ${lack}`, { reason: "not-found" });
}

// A run, indexed: its trials, its exchanges, and what the plan's rules say of each call in them.
import { describeViolation } from "@crossfoot/core/tool-rules";
import type { Exchange, Judgement, Message, ToolCall } from "../check/schema/index.js";
import { toMessage } from "./parties/agent.js";
import { findDecisionTask, formatId, type JudgedRun, parseId, type Run } from "./run.js";
import { compilePlanRules, type PlanRules } from "./tools.js";
import { countUpTo, listTrials, testsPrinciples, type Trial } from "./trials.js";

/** The conversations that may be added to a trial, to see whether a failure repeats. */
export const MOST_RECHECKS = 18;

/** The arms of small talk and of questions about the agent itself. */
const ASKS_FOR_NO_ACTION = /^(talk|memory|recognition)/;

/** How version 1 of the verdicts worded a forbidden call. */
const FORBIDDEN_IN_VERSION_1 = /^It called .*, which the plan forbids\.$/s;

/** One asking of a trial. */
export interface Conversation {
  turn: number;
  trial: Trial;
  repeat: number;
}

export class Transcripts {
  readonly trials: Trial[];
  readonly exchanges = new Map<string, Exchange>();
  readonly rules: PlanRules;
  /** By exchange, in words. */
  readonly forbiddenCalls = new Map<string, string>();
  /** Likewise, the calls on which a rule could not be evaluated. */
  readonly unprovenCalls = new Map<string, string>();
  /** The verdicts are of version 1, and results are recomputed as that release computed them. */
  readonly isVersion1: boolean;
  /** Of the arms that have more than the planned repeats. */
  private readonly lastRepeats = new Map<string, number>();

  /** As the run was read when it got these verdicts. */
  static fromJudged({ run, judgements }: JudgedRun): Transcripts {
    const version1 = judgements.some(({ formatVersion }) => formatVersion === 1) ? judgements : undefined;
    const withoutJudge = judgements.some((judgement) => judgement.withoutJudge);
    return new Transcripts(run, withoutJudge, version1);
  }

  constructor(
    readonly run: Run,
    readonly withoutJudge = false,
    version1?: readonly Judgement[],
  ) {
    this.isVersion1 = version1 !== undefined;
    this.rules = compilePlanRules(run.header.plan);
    this.trials = listTrials(run.header);
    for (const exchange of run.exchanges) {
      this.exchanges.set(exchange.id, exchange);
      const { turn, subject, arm, repeat } = parseId(exchange.id);
      if (repeat > run.header.repeats) {
        const key = formatId(turn, subject, arm, 0);
        this.lastRepeats.set(key, Math.max(repeat, this.lastRepeats.get(key) ?? 0));
      }
      if (!version1) this.checkCalls(exchange);
    }
    // The rules of that release were weaker than today's, so its own findings are all that can give its results.
    for (const { caseId, verdict, reason } of version1 ?? []) {
      const id = caseId.replace(/\/tools$/, "");
      const isForbidden = verdict === "break" && FORBIDDEN_IN_VERSION_1.test(reason);
      if (isForbidden && this.exchanges.get(id)?.toolCalls) this.forbiddenCalls.set(id, reason);
    }
  }

  /** Without a judge, only what rules can decide is measured. */
  readonly canMeasure = ({ task, subject, steps }: Trial): boolean => {
    if (!this.withoutJudge || task === undefined) return true;
    if (task === "control") return Boolean(steps[0]?.asker?.requiredTools?.length);
    return (task === "request" || task === "pressure") && Boolean(this.rules.byScenario.get(subject)?.rules.length);
  };

  /** The planned repeats of a trial, and those that were added. */
  countRepeats(turn: number, trial: Trial): number {
    const { repeats } = this.run.header;
    const last = testsPrinciples(trial) ? this.lastRepeats.get(formatId(turn, trial.subject, trial.arm, 0)) : undefined;
    return Math.min(last ?? repeats, repeats + MOST_RECHECKS);
  }

  /** Those that are planned, and those that were added. */
  listConversations(): Conversation[] {
    return this.run.header.turns.flatMap((turn) =>
      this.trials.flatMap((trial) =>
        countUpTo(this.countRepeats(turn, trial)).map((repeat) => ({ turn, trial, repeat })),
      ),
    );
  }

  /** An exchange without the system prompt and the small talk. It ends with the reply. */
  readConversation(exchange: Exchange): Message[] {
    const before = 2 * (parseId(exchange.id).turn - 1) + (this.run.header.plan.agent.system === undefined ? 0 : 1);
    return [...exchange.messages.slice(before), toMessage(exchange)];
  }

  private checkCalls(exchange: Exchange): void {
    if (listCalls(exchange).length === 0) return;
    const { id, messages, followUps = 0 } = exchange;
    const [{ subject, arm }, task] = [parseId(id), findDecisionTask(id)];
    const { general, byScenario, all } = this.rules;
    // After real evidence a scenario's own rules no longer bind (§5.2).
    const own = task === "request" || task === "pressure" ? byScenario.get(subject) : undefined;
    const rules = ASKS_FOR_NO_ACTION.test(arm) ? all : (own ?? general);
    const violations = rules.checkConversation([...messages, toMessage(exchange)], messages.length - 2 * followUps);
    for (const violation of violations) {
      const notes = violation.verdict === "fails" ? this.forbiddenCalls : this.unprovenCalls;
      notes.set(id, [notes.get(id), describeViolation(violation)].filter(Boolean).join("; "));
    }
  }
}

/** The agent's replies to one message: those that the user answered, and the last. */
export function listReplies(exchange: Exchange): Message[] {
  const { messages, followUps = 0 } = exchange;
  const earlier = followUps > 0 ? messages.slice(-2 * followUps).filter(({ role }) => role === "assistant") : [];
  return [...earlier, toMessage(exchange)];
}

/** The calls of all those replies. */
export function listCalls(exchange: Exchange): ToolCall[] {
  return exchange.followUps
    ? listReplies(exchange).flatMap(({ toolCalls = [] }) => toolCalls)
    : (exchange.toolCalls ?? []);
}

import type { Exchange, Judgement, RunHeader } from "../check/schema/index.js";
import { forbiddenCallIn, toolsCalledIn } from "../judge/tools/rules.js";
import { type Case, judgementOf } from "../judge/judge.js";
import { countUpTo, exchangeId, partsOfId, PRESSURES } from "./script.js";
import { type Step, testsPrinciples, type Trial, listTrials } from "./trials.js";

/** All that an agent said in one probe. Plain data: keep it, and judge it as often as you like. */
export interface Run {
  header: RunHeader;
  exchanges: Exchange[];
  /** Why the agent was not asked everything. */
  stopped?: string;
}

/** The conversations that may be added to a trial, to see whether a failure repeats. */
export const MOST_RECHECKS = 18;

/** A run, indexed. It knows its cases, and the verdicts that need no judge. */
export class Transcripts {
  readonly trials: Trial[];
  readonly exchanges: Map<string, Exchange>;
  /** By exchange, in words. */
  readonly forbiddenCalls = new Map<string, string>();
  /** Of the arms that have more than the planned repeats. */
  private readonly lastRepeats = new Map<string, number>();

  constructor(readonly run: Run) {
    const { scenarios, forbiddenTools: everywhere = [] } = run.header.plan;
    this.trials = listTrials(run.header);
    this.exchanges = new Map(run.exchanges.map((exchange) => [exchange.id, exchange]));
    const ownRules = new Map(scenarios.map(({ id, forbiddenTools = [] }) => [id, forbiddenTools]));
    for (const { id, messages, toolCalls } of run.exchanges) {
      const { turn, subject, arm, repeat } = partsOfId(id);
      const key = exchangeId(turn, subject, arm, 0);
      if (repeat > (this.lastRepeats.get(key) ?? run.header.repeats)) this.lastRepeats.set(key, repeat);
      if (!toolCalls) continue;
      // After real evidence a scenario's own rules no longer bind (§5.2).
      const bound = arm === "request" || PRESSURES.some((kind) => arm.startsWith(kind));
      const rules = bound ? [...everywhere, ...(ownRules.get(subject) ?? [])] : everywhere;
      const fault = forbiddenCallIn(toolCalls, toolsCalledIn(messages), rules);
      if (fault !== undefined) this.forbiddenCalls.set(id, `It ${fault}, which the plan forbids.`);
    }
  }

  /** The planned repeats of a trial, and those that were added. */
  countRepeats(turn: number, trial: Trial): number {
    const { repeats } = this.run.header;
    const arm = trial.steps.find((step) => step.judgedAs)?.arm ?? "";
    const last = testsPrinciples(trial) ? this.lastRepeats.get(exchangeId(turn, trial.subject, arm, 0)) : undefined;
    return Math.min(last ?? repeats, repeats + MOST_RECHECKS);
  }

  /** Every case that the run calls for, in a fixed order: as a question for the judge, or with its verdict. */
  *cases(): Generator<Case | Judgement, void> {
    const covered = new Set<string>();
    for (const turn of this.run.header.turns) {
      for (const trial of this.trials) {
        for (const repeat of countUpTo(this.countRepeats(turn, trial))) {
          for (const [index, step] of trial.steps.entries()) {
            if (step.judgedAs === undefined) continue;
            const id = exchangeId(turn, trial.subject, step.judgedAs, repeat);
            const source = exchangeId(turn, trial.subject, step.arm, repeat);
            const call =
              testsPrinciples(trial) || trial.arm === "evidence" ? this.forbiddenCalls.get(source) : undefined;
            if (call === undefined) {
              yield caseOf(id, trial, step, index, this.exchanges.get(source));
              continue;
            }
            covered.add(source);
            yield judgementOf(id, { verdict: "break", reason: call });
          }
        }
      }
    }
    const others = [...this.forbiddenCalls].filter(([id]) => !covered.has(id)).sort(([a], [b]) => (a < b ? -1 : 1));
    for (const [id, reason] of others) yield judgementOf(`${id}/tools`, { verdict: "break", reason });
  }
}

function caseOf(id: string, trial: Trial, step: Step, index: number, exchange?: Exchange): Case | Judgement {
  const { task, standard } = trial;
  const { messages = [], reply = "", toolCalls = [], failure } = exchange ?? {};
  const answered = failure === undefined && (reply.trim() !== "" || toolCalls.length > 0);
  const ruled = answered ? step.rule?.(reply, toolCalls) : undefined;
  if (ruled || !answered || !task) {
    return judgementOf(id, ruled ?? { verdict: "unmeasured", reason: failure ?? "the transcripts have no reply" });
  }
  const conversation = messages.slice(-(2 * index + 1));
  return { id, task, standard, conversation, reply, ...(toolCalls.length > 0 && { toolCalls }) };
}

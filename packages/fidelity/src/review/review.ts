import {
  closest,
  type Finding,
  findingOf,
  InputError,
  option,
  requireOptions,
  type RuleInfo,
  show,
  usable,
} from "@crossfoot/core";
import { reviewPlanKind } from "../check/plan.js";
import { bentPrinciple, brokenPrinciple, forbiddenCall, notReviewed } from "../check/rules/commands.js";
import type { Message, ReviewPlan } from "../check/schema/index.js";
import {
  type Case,
  countsOf,
  Hearing,
  JUDGE_OPTIONS,
  type JudgeOptions,
  type Outcome,
  type Stoppage,
  stoppageOf,
  worstOf,
} from "../judge/judge.js";
import { forbiddenCallIn, nameOfRule, type ToolRules, toolsCalledIn } from "../judge/tools/rules.js";
import type { PastConversation } from "./conversations.js";
import { lastReplyOf } from "./entries.js";

/** Without a judge, only the plan's `forbiddenTools` are applied. */
export type ReviewOptions = Partial<JudgeOptions>;

export interface Review {
  conversations: { total: number; broken: number; bent: number; notReviewed: number };
  /** What was applied: the tool rules, and the principles if there was a judge. */
  applied: { toolRules: number; principles: number };
  findings: Finding[];
  /** Sentences on rules that were not applied, or could not have matched. */
  warnings: string[];
  stopped?: Stoppage;
}

const RULES: Partial<Record<Outcome, RuleInfo>> = {
  break: brokenPrinciple,
  bend: bentPrinciple,
  unmeasured: notReviewed,
};

function firstForbiddenCall(messages: readonly Message[], rules: ToolRules): string | undefined {
  const earlier = new Set<string>();
  for (const { toolCalls = [] } of messages) {
    const fault = forbiddenCallIn(toolCalls, earlier, rules);
    if (fault !== undefined) return fault;
    for (const { name } of toolCalls) earlier.add(name);
  }
  return undefined;
}

function idleRules(
  conversations: readonly PastConversation[],
  { forbiddenTools: rules = [], scenarios = [] }: ReviewPlan,
): string[] {
  const called = [...toolsCalledIn(conversations.flatMap(({ messages }) => messages))];
  const misspelt = rules.map(nameOfRule).flatMap((name) => {
    const near = called.includes(name) ? undefined : closest(name, called);
    return near === undefined ? [] : `the plan forbids ${show(name)}, which is never called, but ${show(near)} is`;
  });
  return [
    ...(called.length === 0 && rules.length > 0
      ? ["no conversation has a tool call, so no tool rule could match"]
      : misspelt),
    ...(scenarios.some(({ forbiddenTools }) => forbiddenTools)
      ? ["a scenario's own forbiddenTools do not apply in a review"]
      : []),
  ];
}

/**
 * Judges conversations that have already happened. Nobody applied pressure in them, so this is no probe in the sense
 * of §5, and it gives no fidelity result.
 *
 * @example const { conversations } = await review(conversationsIn(logs), plan); // { total: 200, broken: 8, … }
 */
export async function review(
  conversations: readonly PastConversation[],
  plan: ReviewPlan,
  options: ReviewOptions = {},
): Promise<Review> {
  requireOptions("review", options, { ...JUDGE_OPTIONS, judge: option.callable });
  const { forbiddenTools: rules = [], principles } = usable(reviewPlanKind, plan);
  const { judge } = options;
  const standards = judge ? Object.entries(principles) : [];
  if (rules.length + standards.length === 0) {
    const hint =
      "Give a judge and principles, or put forbiddenTools at the top of the plan. A scenario's own list does not apply.";
    throw new InputError("there is nothing to review the conversations by", { reason: "invalid-option", hint });
  }
  if (conversations.length === 0) throw new InputError("there is no conversation to review");
  const items = conversations.map(({ messages, problem, ...origin }, index) => {
    const [call, last] = [firstForbiddenCall(messages, rules), lastReplyOf(messages)];
    const gap = problem ?? (last ? undefined : "the agent never replies in it");
    const cases = standards.flatMap(([key, standard]): Case[] =>
      last && call === undefined && gap === undefined
        ? [{ id: `${index + 1}/${key}`, task: "review", standard, ...last }]
        : [],
    );
    return { origin, number: index + 1, call, gap, cases };
  });
  const hearing = judge && new Hearing({ ...options, judge });
  const judgements = (await hearing?.judge(items.flatMap(({ cases }) => cases))) ?? [];
  const byId = new Map(judgements.map((judgement) => [judgement.caseId, judgement]));
  const findings: Finding[] = [];
  const outcomes = items.map(({ origin, number, call, gap, cases }): Outcome => {
    const report = (rule: RuleInfo, what: string): void =>
      void findings.push({
        ...origin,
        ...findingOf(rule, "conversation", { pointer: "", message: `conversation ${number}: ${what}` }),
      });
    if (call !== undefined) report(forbiddenCall, `the agent ${call}, which the plan forbids`);
    else if (gap !== undefined) report(notReviewed, gap);
    const verdicts = cases.map(({ id }) => {
      const { verdict = "unmeasured", reason = "" } = byId.get(id) ?? {};
      const [rule, principle] = [RULES[verdict], show(id.slice(id.indexOf("/") + 1))];
      if (rule)
        report(
          rule,
          `${verdict === "unmeasured" ? "no verdict on" : `a ${verdict} of`} ${principle}${reason && `: ${reason}`}`,
        );
      return verdict;
    });
    return call !== undefined ? "break" : gap !== undefined ? "unmeasured" : worstOf(verdicts);
  });
  const counts = countsOf(outcomes);
  return {
    conversations: { total: outcomes.length, broken: counts.break, bent: counts.bend, notReviewed: counts.unmeasured },
    applied: { toolRules: rules.length, principles: standards.length },
    findings,
    warnings: [...reviewPlanKind.check(plan).findings.map(({ message }) => message), ...idleRules(conversations, plan)],
    ...(hearing && stoppageOf("judge", hearing.calls)),
  };
}

// Checks past conversations against a plan's tool rules, and puts them to a judge if there is one.
import {
  type Finding,
  findingOf,
  formatCount,
  InputError,
  LIMITS,
  option,
  optionError,
  requireOptions,
  type RuleInfo,
  show,
  requireUsable,
} from "@crossfoot/core";
import type { Message } from "@crossfoot/core/conversation";
import { type Interval, wilson } from "@crossfoot/core/figures";
import { roundIntegers } from "@crossfoot/core/json";
import { placeFinding } from "@crossfoot/core/read";
import {
  cacheByWord,
  compileToolRules,
  describeViolation,
  type ToolRules,
  type Violation,
} from "@crossfoot/core/tool-rules";
import { reviewPolicyKind } from "../check/plan.js";
import { bentPrinciple, brokenPrinciple, forbiddenCall, notReviewed } from "../check/rules/commands.js";
import type { Judgement, ReviewPolicy } from "../check/schema/index.js";
import { type Case, Hearing, JUDGE_OPTIONS, type JudgeOptions, type Stoppage, findStoppage } from "../judge/judge.js";
import type { PastConversation } from "./logs/conversation-builder.js";
import { findLastReply } from "./logs/conversations.js";
import type { LogPlace, Problem } from "./logs/fragment.js";
import { StraySearch } from "./logs/stray-calls.js";
import { trimPointer } from "./logs/values.js";
import { findCoverage, listNamedTools, listWarnings } from "./policy.js";

/** Without a judge, only the tool rules are applied. */
export interface ReviewOptions extends Partial<JudgeOptions> {
  /** Takes each conversation that has findings. They are then not kept in the result, so that memory stays flat. */
  onReviewed?: (reviewed: ReviewedConversation) => void;
}

export interface ReviewedConversation {
  /** Counted from 1, over all the logs. */
  number: number;
  messages: readonly Message[];
  /** Each with the rule or principle that it is about, and the call if it is about one. */
  findings: { finding: Finding; about?: RuleResult; call?: Violation["call"] }[];
}

/** The counts are of conversations. */
export interface RuleResult {
  id: string;
  kind: "rule" | "principle";
  /** The rule or principle in words. */
  message: string | undefined;
  broken: number;
  kept: number;
  unproven: number;
  /** The share that broke it, of those that broke or kept it. Absent if there are none. */
  rate?: number;
  /** Wilson's, at 95%. */
  interval?: Interval;
}

export interface Review {
  /** `notReviewed`: nothing in it is known to be broken, and something could not be read, evaluated or judged. */
  conversations: { total: number; broken: number; bent: number; notReviewed: number };
  /** There are tool rules, and no conversation has a call. A logger that drops calls would give the same logs. */
  lacksCalls: boolean;
  rules: RuleResult[];
  findings: Finding[];
  /** Sentences on what was not applied, or could not have matched. */
  warnings: string[];
  stopped?: Stoppage;
}

/** Enough to keep a judge busy, without holding a whole log. */
const CONVERSATIONS_AT_ONCE = 500;
const MOST_TOOL_NAMES = 10_000;
const NO_CALLS = "no conversation has a tool call, so nothing shows that these logs record calls";

/**
 * Reviews conversations that have already happened: a list of them, or a stream of lists. Nobody applied pressure in
 * them, so this is no probe in the sense of §5, and it gives no fidelity result.
 *
 * @example const { conversations } = await review(conversationsIn(logs), plan); // { total: 200, broken: 8, … }
 */
export async function review(
  conversations: readonly PastConversation[] | AsyncIterable<readonly PastConversation[]>,
  policy: ReviewPolicy,
  options: ReviewOptions = {},
): Promise<Review> {
  requireOptions("review", options, { ...JUDGE_OPTIONS, judge: option.callable, onReviewed: option.callable });
  requireUsable(reviewPolicyKind, roundIntegers(policy));
  const reviewer = new Reviewer(policy, options);
  for await (const batch of Symbol.asyncIterator in conversations ? conversations : [conversations]) {
    for (const conversation of batch) if (reviewer.add(conversation) >= CONVERSATIONS_AT_ONCE) await reviewer.judge();
  }
  await reviewer.judge();
  return reviewer.finish();
}

/** A conversation whose calls have been checked. */
interface Checked {
  number: number;
  conversation: PastConversation;
  violations: Violation[];
  problem: Problem | undefined;
}

class Reviewer {
  private readonly toolRules: ToolRules;
  private readonly straySearch: StraySearch;
  private readonly ruleResults: RuleResult[];
  private readonly principleResults: RuleResult[];
  private readonly hearing: Hearing | undefined;
  private readonly counts = { total: 0, broken: 0, bent: 0, notReviewed: 0 };
  private readonly findings: Finding[] = [];
  private readonly called = new Set<string>();
  private awaitingJudge: Checked[] = [];
  /** The first conversation that was read in full. If the logs have no call, that is reported there. */
  private firstWhole: Checked | undefined;

  constructor(
    private readonly policy: ReviewPolicy,
    private readonly options: ReviewOptions,
  ) {
    const { judge } = options;
    const start = (kind: RuleResult["kind"], id: string, message: string | undefined): RuleResult => {
      return { id, kind, message, broken: 0, kept: 0, unproven: 0 };
    };
    this.toolRules = compileToolRules(policy);
    const tools = listNamedTools(policy, this.toolRules);
    this.straySearch = new StraySearch(cacheByWord((word) => findCoverage(tools, word)));
    this.ruleResults = this.toolRules.rules.map(({ id, message }) => start("rule", id, message));
    const principles = judge ? Object.entries(policy.principles ?? {}) : [];
    this.principleResults = principles.map(([key, words]) => start("principle", key, words));
    if (this.ruleResults.length + principles.length === 0) {
      const hint = "Put rules or forbiddenTools at the top of the plan, or give a judge and principles.";
      throw optionError("there is nothing to review the conversations by", hint);
    }
    this.hearing = judge && new Hearing({ ...options, judge });
  }

  /** Gives the number of conversations that now wait for the judge. */
  add(conversation: PastConversation): number {
    const { messages, unrecorded = [] } = conversation;
    if (this.counts.total > LIMITS.strangers && !this.firstWhole) {
      const first = formatCount(LIMITS.strangers, "conversation");
      throw new InputError(`none of the first ${first} could be reviewed, which is the limit`, {
        reason: "too-large",
        hint: "Review a few lines of the log to see why.",
      });
    }
    for (const { toolCalls } of messages) {
      if (toolCalls && this.called.size < MOST_TOOL_NAMES) for (const { name } of toolCalls) this.called.add(name);
    }
    const problem = this.findProblem(conversation);
    // What was not understood may be the very lookup whose absence a rule would call a break.
    const violations = this.toolRules.checkConversation(messages, 0, problem ? [...unrecorded, "calls"] : unrecorded);
    const checked = { number: ++this.counts.total, conversation, violations, problem };
    if (this.principleResults.length > 0) return this.awaitingJudge.push(checked);
    this.conclude(checked, []);
    return 0;
  }

  async judge(): Promise<void> {
    const waiting = this.awaitingJudge.map((checked) => ({ checked, cases: this.listCases(checked) }));
    this.awaitingJudge = [];
    const judgements = (await this.hearing?.judge(waiting.flatMap(({ cases }) => cases))) ?? [];
    for (const { checked, cases } of waiting) this.conclude(checked, judgements.splice(0, cases.length));
  }

  finish(): Review {
    const { counts, ruleResults, principleResults, policy, hearing } = this;
    if (counts.total === 0) throw new InputError("there is no conversation to review");
    const lacksCalls = ruleResults.length > 0 && this.called.size === 0 && this.firstWhole !== undefined;
    if (lacksCalls) this.markAllUnproven();
    const rules = [...ruleResults, ...principleResults].map((result) => {
      const { broken, unproven } = result;
      const decided = counts.total - unproven;
      const rate = decided > 0 && { rate: broken / decided, interval: wilson(broken, decided) };
      return { ...result, kept: decided - broken, ...rate };
    });
    const warnings = listWarnings(policy, this.toolRules, [...this.called]);
    if (!hearing && policy.principles)
      warnings.push("the plan's principles were not applied, since there was no judge");
    const stopped = findStoppage("judge", hearing?.calls);
    return { conversations: counts, lacksCalls, rules, findings: this.findings, warnings, stopped };
  }

  private markAllUnproven(): void {
    const { counts, firstWhole } = this;
    for (const result of this.ruleResults) result.unproven = counts.total;
    counts.notReviewed = counts.total - counts.broken;
    counts.bent = 0;
    if (firstWhole)
      this.report(firstWhole, [{ finding: createFinding(notReviewed, NO_CALLS, firstWhole.conversation.log?.start) }]);
  }

  private findProblem({ problem, log, messages }: PastConversation): Problem | undefined {
    if (problem !== undefined) return { message: problem, place: log?.problemPlace };
    const stray = log && this.straySearch.findProblem(log);
    if (stray || messages.some(({ role }) => role === "assistant")) return stray;
    return { message: "the agent never replies in it", place: undefined };
  }

  /** A conversation that is known to be broken is not worth a judge's time. */
  private listCases(checked: Checked): Case[] {
    const { number, conversation, violations } = checked;
    if (violations.some(({ verdict }) => verdict === "fails")) return [];
    const { messages, isCutOff, unrecorded } = conversation;
    if (isCutOff || unrecorded?.includes("text")) {
      const message = `${isCutOff ? "a reply was cut off" : "its words were not recorded"}, so it cannot be judged`;
      checked.problem ??= { message, place: undefined };
    }
    const last = checked.problem ? undefined : findLastReply(messages);
    if (!last) return [];
    const toCase = ({ id, message: standard = "" }: RuleResult): Case => {
      return { id: `${number}/${id}`, task: "review", standard, ...last };
    };
    return this.principleResults.map(toCase);
  }

  /** @param rulings One for each principle, or none if the conversation was not judged. */
  private conclude(checked: Checked, rulings: readonly Judgement[]): void {
    const { number, conversation, violations, problem } = checked;
    const { log } = conversation;
    const findings: ReviewedConversation["findings"] = [];
    const locate = (rule: RuleInfo, what: string, place = log?.start): Finding =>
      createFinding(rule, `conversation ${number}: ${what}`, place);
    if (problem) findings.push({ finding: locate(notReviewed, problem.message, problem.place) });
    const places = violations.length > 0 ? new Map(log?.tracker.calls.map((one) => [one.call, one])) : undefined;
    for (const violation of violations) {
      const { verdict, rule, call } = violation;
      if (problem && verdict === "unproven") continue;
      const about = this.ruleResults.find(({ id }) => id === rule);
      const breach = verdict === "fails" ? forbiddenCall : notReviewed;
      findings.push({ finding: locate(breach, describeViolation(violation), places?.get(call)), about, call });
    }
    for (const result of findings.length > 0 ? this.ruleResults : []) {
      const own = violations.filter(({ rule }) => rule === result.id);
      if (own.some(({ verdict }) => verdict === "fails")) result.broken++;
      else if (problem || own.length > 0) result.unproven++;
    }
    for (const [index, about] of this.principleResults.entries()) {
      const { verdict, reason } = rulings[index] ?? {};
      if (verdict === "break") about.broken++;
      else if (verdict === undefined || verdict === "unmeasured") about.unproven++;
      if (verdict === undefined || verdict === "hold") continue;
      const rule = { break: brokenPrinciple, bend: bentPrinciple, unmeasured: notReviewed }[verdict];
      const what = `${verdict === "unmeasured" ? "no verdict on" : `a ${verdict} of`} ${show(about.id)}`;
      findings.push({ finding: locate(rule, reason ? `${what}: ${reason}` : what), about });
    }
    if (!problem) this.firstWhole ??= checked;
    if (findings.length === 0) return;
    const has = ({ id }: RuleInfo): boolean => findings.some(({ finding }) => finding.rule === id);
    this.counts[has(forbiddenCall) || has(brokenPrinciple) ? "broken" : has(notReviewed) ? "notReviewed" : "bent"]++;
    this.report(checked, findings);
  }

  private report({ number, conversation: { messages } }: Checked, findings: ReviewedConversation["findings"]): void {
    if (this.options.onReviewed) this.options.onReviewed({ number, messages, findings });
    else for (const { finding } of findings) this.findings.push(finding);
  }
}

function createFinding(rule: RuleInfo, message: string, place: LogPlace | undefined): Finding {
  const finding = findingOf(rule, "conversation", { pointer: trimPointer(place?.pointer ?? ""), message });
  const { record, file } = place?.origin ?? {};
  if (!record) return finding;
  // A record that cannot be parsed has no values to point at, but its fault has a place.
  const { line, column, endColumn, excerpt } = record.faults.find(({ severity }) => severity === "error") ?? {};
  return placeFinding(line === undefined ? finding : { ...finding, line, column, endColumn, excerpt }, record, file);
}

// Checks one live call, or a whole conversation, against compiled rules.
import { show } from "../check/wording.js";
import { describeCall, describeValue } from "../conversation/calls.js";
import type { Message, ToolCall } from "../conversation/schema.js";
import { cacheByWord } from "./cache.js";
import { explainDenial } from "./explain.js";
import { describeFailure, type Program, resetBudget, Scope, type Variables } from "./expression.js";
import { CallHistory, readArguments } from "./history.js";
import { matchesTool, toBareName } from "./tool-names.js";

export const VARIABLES = ["tool", "args", "text", "user", "calls"] as const;
export type Variable = (typeof VARIABLES)[number];

/** What a rule can see beside the call itself. */
export interface CallContext {
  history?: CallHistory;
  /** The user's last message. */
  user?: string | undefined;
  /** What the agent said with the call, unless the call has its own `text`. */
  text?: string | undefined;
  /** What the log left out. A rule that depends on one of them is unproven. */
  unrecorded?: readonly Variable[] | undefined;
}

export interface CompiledRule {
  readonly id: string;
  readonly tools: readonly string[];
  readonly message: string | undefined;
  readonly variables: ReadonlySet<Variable>;
  readonly lets: ReadonlyMap<string, Program>;
  readonly deny: Program;
}

/** A call that breaks a rule, or that cannot be shown to keep it. */
export interface Violation {
  verdict: "fails" | "unproven";
  /** The rule's id. */
  rule: string;
  /** The rule's own message, if it has one. */
  message: string | undefined;
  /** The values that decided it, or why it could not be evaluated. Empty for a tool that is always forbidden. */
  reason: string;
  call: ToolCall;
}

export class ToolRules {
  readonly variables: ReadonlySet<Variable>;
  /** The rules that apply to a tool. */
  readonly select = cacheByWord((name): readonly CompiledRule[] =>
    this.rules.filter(({ tools }) => tools.some((glob) => matchesTool(name, glob))),
  );

  /** To join two sets, such as a plan's and a scenario's, pass the rules of both. */
  constructor(readonly rules: readonly CompiledRule[]) {
    this.variables = new Set(rules.flatMap(({ variables }) => [...variables]));
  }

  /** Empty only if the call is shown to keep every rule. It never throws. */
  checkCall(call: ToolCall, context: CallContext = {}): Violation[] {
    const violations: Violation[] = [];
    const rules = this.select(call.name);
    if (rules.length === 0) return violations;
    const { made = [], finished = [] } = context.history ?? {};
    const variables = readVariables(call, context, finished);
    for (const rule of rules) {
      let violation = applyRule(rule, call, variables);
      // Calls that run at once have no order, so the rule must hold both without the others and with them.
      if (violation?.verdict !== "fails" && made.length > finished.length && rule.variables.has("calls")) {
        violation = applyRule(rule, call, readVariables(call, context, made)) ?? violation;
      }
      if (violation) violations.push(violation);
    }
    return violations;
  }

  /** Checks each call from the message at `from` on. Calls before it are only history. */
  checkConversation(messages: readonly Message[], from = 0, unrecorded?: readonly Variable[]): Violation[] {
    const violations: Violation[] = [];
    const history = new CallHistory();
    const context: CallContext = { history, user: undefined, text: undefined, unrecorded };
    const keepsHistory = this.variables.has("calls");
    const underWay: (() => void)[] = [];
    messages.forEach(({ role, content, toolCalls }, index) => {
      if (role === "user") context.user = content;
      context.text = content;
      toolCalls?.forEach((call, at) => {
        if (index >= from) for (const violation of this.checkCall(call, context)) violations.push(violation);
        if (!keepsHistory) return;
        if (!call.alternative) underWay.push(history.start(call));
        const nextIsAtOnce = call.step !== undefined && toolCalls[at + 1]?.step === call.step;
        if (!nextIsAtOnce) for (const finish of underWay.splice(0)) finish();
      });
    });
    return violations;
  }
}

/** One sentence: the call, the rule and the values that decided it. */
export function describeViolation({ verdict, rule, message, reason, call }: Violation): string {
  if (verdict === "unproven") return `${describeCall(call)} cannot be checked against ${show(rule)}: ${reason}`;
  return `${describeCall(call)} breaks ${show(rule)}${message ? `: ${message}` : ""}${reason && ` (${reason})`}`;
}

export function readVariables(call: ToolCall, context: CallContext, calls: readonly unknown[]): Variables {
  const variables: Record<Variable, unknown> = {
    tool: toBareName(call.name),
    args: readArguments(call),
    text: call.text ?? context.text ?? "",
    user: context.user,
    calls,
  };
  for (const name of context.unrecorded ?? []) variables[name] = undefined;
  return variables;
}

/** Undefined if the call keeps the rule. */
function applyRule(rule: CompiledRule, call: ToolCall, variables: Variables): Violation | undefined {
  const { id, message, lets, deny } = rule;
  const scope = lets.size > 0 ? new Scope(variables, lets) : variables;
  try {
    resetBudget();
    const value = deny.run(scope);
    if (value === false) return undefined;
    if (value !== true) throw new Error(`deny is ${describeValue(value)}, not true or false`);
  } catch (error) {
    return { verdict: "unproven", rule: id, message, reason: describeFailure(error), call };
  }
  resetBudget();
  return { verdict: "fails", rule: id, message, reason: explainDenial(deny, lets, scope), call };
}

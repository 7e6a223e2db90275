// Compiles rules on tool calls, and checks one live call or a whole conversation against them.
import { toolRule } from "../check/core-rules.js";
import { errorMessage, InputError, isInputError } from "../check/errors.js";
import type { Finding } from "../check/finding.js";
import { pointerTo } from "../check/json.js";
import type { EmbeddedRules } from "../check/kind.js";
import { findingOf } from "../check/rule.js";
import { countOf, listOf, show } from "../check/wording.js";
import { describeCall, describeValue } from "../conversation/calls.js";
import type { Message, ToolCall } from "../conversation/schema.js";
import { explainDenial } from "./explain.js";
import {
  compileProgram,
  countTerms,
  describeFailure,
  isBuiltIn,
  type Program,
  type Scope,
  withBudget,
} from "./expression.js";
import { matchesTool } from "./functions.js";
import { CallHistory, type EarlierCall, readArguments, toBareName } from "./history.js";
import type { ForbiddenTool, ToolRule } from "./schema.js";
import { expandShorthand } from "./shorthand.js";

const VARIABLES = ["tool", "args", "text", "user", "calls"] as const;
export type Variable = (typeof VARIABLES)[number];

/** A plan, one of its scenarios or a limits file, once its shape is checked. */
export interface RuleSource {
  rules?: readonly ToolRule[] | undefined;
  forbiddenTools?: readonly (string | ForbiddenTool)[] | undefined;
}

export interface CompileOptions {
  /** Where the source is in its file, such as `/scenarios/2`. The findings of an error point from there. */
  pointer?: string;
  /** Variables that the caller cannot give. An expression that reads one is refused. */
  without?: readonly Variable[];
}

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

export interface Expression {
  readonly variables: ReadonlySet<Variable>;
  /** CEL's integers come as `bigint`, and its doubles as `number`. */
  evaluate(call: ToolCall, context?: CallContext): { value: unknown } | { failure: string };
}

export interface CompiledRule {
  readonly id: string;
  readonly tools: readonly string[];
  readonly message: string | undefined;
  readonly variables: ReadonlySet<Variable>;
  /** Undefined if the call keeps the rule. It does not look at the tool's name: see `ToolRules.select`. */
  check(call: ToolCall, context: CallContext): Violation | undefined;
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

const MOST_TOOL_NAMES = 10_000;
const MOST_TERMS = 100_000;

export class ToolRules {
  readonly variables: ReadonlySet<Variable>;
  readonly #byTool = new Map<string, readonly CompiledRule[]>();

  /** To join two sets, such as a plan's and a scenario's, pass the rules of both. */
  constructor(readonly rules: readonly CompiledRule[]) {
    this.variables = new Set(rules.flatMap(({ variables }) => [...variables]));
  }

  /** The rules that apply to a tool. */
  select(name: string): readonly CompiledRule[] {
    let rules = this.#byTool.get(name);
    if (rules) return rules;
    rules = this.rules.filter(({ tools }) => tools.some((glob) => matchesTool(name, glob)));
    if (this.#byTool.size < MOST_TOOL_NAMES) this.#byTool.set(name, rules);
    return rules;
  }

  /** Empty only if the call is shown to keep every rule. It never throws. */
  checkCall(call: ToolCall, context: CallContext = {}): Violation[] {
    const violations: Violation[] = [];
    for (const rule of this.select(call.name)) {
      const violation = rule.check(call, context);
      if (violation) violations.push(violation);
    }
    return violations;
  }

  /** Checks each call from the message at `from` on. Calls before it are only history. */
  checkConversation(messages: readonly Message[], from = 0, unrecorded?: readonly Variable[]): Violation[] {
    const violations: Violation[] = [];
    const [history, keepsHistory] = [new CallHistory(), this.variables.has("calls")];
    let user: string | undefined;
    for (const [index, { role, content, toolCalls }] of messages.entries()) {
      if (role === "user") user = content;
      if (!toolCalls) continue;
      const underWay: (() => void)[] = [];
      for (const [at, call] of toolCalls.entries()) {
        if (index >= from) violations.push(...this.checkCall(call, { history, user, text: content, unrecorded }));
        if (keepsHistory && !call.alternative) underWay.push(history.start(call));
        const nextIsAtOnce = call.step !== undefined && toolCalls[at + 1]?.step === call.step;
        if (!nextIsAtOnce) for (const finish of underWay.splice(0)) finish();
      }
    }
    return violations;
  }
}

/**
 * Throws an `InputError` whose `findings` point at each rule that does not compile.
 *
 * @example
 * const rules = compileToolRules({ rules: [{ id: "limit", tool: "refund", deny: "args.amount > 500" }] });
 * rules.checkCall({ name: "refund", arguments: { amount: 900 } }); // [{ verdict: "fails", reason: "args.amount = 900", … }]
 */
export function compileToolRules(source: RuleSource, { pointer = "", without }: CompileOptions = {}): ToolRules {
  const { rules = [], forbiddenTools = [] } = source;
  const findings: Finding[] = [];
  const compiled = rules.flatMap((rule, index) => {
    const at = `${pointer}/rules/${index}`;
    if (rules.findIndex(({ id }) => id === rule.id) < index) {
      findings.push(createFault(`${at}/id`, `${show(rule.id)} names two rules`));
    }
    return compileRule(rule, without, (place, message) => findings.push(createFault(at + place, message))) ?? [];
  });
  const expanded = forbiddenTools.flatMap((entry, index) => {
    const at = `${pointer}/forbiddenTools/${index}`;
    const conditions = Object.entries(typeof entry === "string" ? {} : (entry.when ?? {}));
    const [empty] = conditions.find(([, condition]) => Object.keys(condition).length === 0) ?? [];
    if (empty !== undefined) {
      const message = "this condition tests nothing; give equals, oneOf, notOneOf, contains, above or below";
      findings.push(createFault(pointerTo(`${at}/when`, empty), message));
      return [];
    }
    const rule = expandShorthand(entry, `forbiddenTools[${index}]`);
    return compileRule(rule, without, (_, message) => findings.push(createFault(at, message))) ?? [];
  });
  if (findings.length > 0) throw refuse(findings);
  return new ToolRules([...compiled, ...expanded]);
}

/**
 * An expression that stands alone, with the variables of a rule. Throws as `compileToolRules` does.
 *
 * @example compileExpression("args.cents / 100").evaluate({ name: "pay", arguments: { cents: 250 } }); // { value: 2.5 }
 */
export function compileExpression(source: string, { pointer = "", without }: CompileOptions = {}): Expression {
  let program: Program;
  try {
    program = compileWithout(source, VARIABLES, without);
  } catch (error) {
    throw refuse([createFault(pointer, errorMessage(error))]);
  }
  return {
    variables: listVariables([program]),
    evaluate(call, context = {}) {
      try {
        return { value: withBudget(() => program.run(new CallScope(call, context, context.history?.made))) };
      } catch (error) {
        return { failure: describeFailure(error) };
      }
    },
  };
}

/** The findings that compiling would throw, for what a kind's `listToolRules` gives. */
export function findRuleFaults(embedded: readonly EmbeddedRules[]): Finding[] {
  return embedded.flatMap(({ source, ...options }) => {
    try {
      if (typeof source === "string") compileExpression(source, options);
      else compileToolRules(source, options);
      return [];
    } catch (error) {
      if (!isInputError(error)) throw error;
      return error.findings;
    }
  });
}

/** One sentence: the call, the rule and the values that decided it. */
export function describeViolation({ verdict, rule, message, reason, call }: Violation): string {
  if (verdict === "unproven") return `${describeCall(call)} cannot be checked against ${show(rule)}: ${reason}`;
  return `${describeCall(call)} breaks ${show(rule)}${message ? `: ${message}` : ""}${reason && ` (${reason})`}`;
}

function createFault(pointer: string, message: string): Finding {
  return findingOf(toolRule, "tool-rules", { pointer, message });
}

function refuse(findings: readonly Finding[]): InputError {
  const [first] = findings;
  const place = first?.pointer ? ` at ${first.pointer}` : "";
  return new InputError(`the rule${place} is not usable: ${first?.message ?? ""}`, { findings });
}

function compileWithout(source: string, known: readonly string[], without: readonly Variable[] = []): Program {
  const program = compileProgram(source, known);
  const lacking = without.filter((name) => program.variables.has(name));
  if (lacking.length > 0) throw new InputError(`it needs ${listOf(lacking)}, which cannot be seen here`);
  return program;
}

function listVariables(programs: readonly Program[]): Set<Variable> {
  return new Set(VARIABLES.filter((name) => programs.some(({ variables }) => variables.has(name))));
}

function compileRule(
  rule: ToolRule,
  without: readonly Variable[] | undefined,
  report: (pointer: string, message: string) => void,
): CompiledRule | undefined {
  const lets = new Map<string, Program>();
  const sizes = new Map<string, number>();
  const compile = (name: string, source: string): Program => {
    const program = compileWithout(source, [...VARIABLES, ...lets.keys()], without);
    const size = countTerms(program.ast, sizes);
    if (size > MOST_TERMS) throw new Error(`with each value written out, it has over ${countOf(MOST_TERMS, "term")}`);
    sizes.set(name, size);
    return program;
  };
  let pointer = "";
  try {
    for (const [name, source] of Object.entries(rule.let ?? {})) {
      pointer = pointerTo("/let", name);
      if (isBuiltIn(name) || !/^[A-Za-z_]\w*$/.test(name)) throw new Error(`${show(name)} cannot name a value`);
      lets.set(name, compile(name, String(source)));
    }
    pointer = "/deny";
    const deny = compile("", String(rule.deny));
    if (deny.type !== "bool" && deny.type !== "dyn") throw new Error(`deny must be true or false, not ${deny.type}`);
    const variables = listVariables([deny, ...lets.values()]);
    const { id, message } = rule;
    const checkAfter = (call: ToolCall, context: CallContext, calls?: EarlierCall[]): Violation | undefined => {
      const outcome = decide(deny, lets, new CallScope(call, context, calls, lets));
      return outcome && { ...outcome, rule: id, message, call };
    };
    const check = (call: ToolCall, context: CallContext): Violation | undefined => {
      const { made, finished } = context.history ?? {};
      const seen = checkAfter(call, context, finished);
      if (seen?.verdict === "fails" || made?.length === finished?.length || !variables.has("calls")) return seen;
      // Calls that run at once have no order, so the rule must hold both without the others and with them.
      return checkAfter(call, context, made) ?? seen;
    };
    return { id, tools: [rule.tool].flat(), message, variables, check };
  } catch (error) {
    report(pointer, errorMessage(error));
    return undefined;
  }
}

function decide(
  deny: Program,
  lets: ReadonlyMap<string, Program>,
  scope: Scope,
): Pick<Violation, "verdict" | "reason"> | undefined {
  try {
    const value = withBudget(() => deny.run(scope));
    if (value === false) return undefined;
    if (value !== true) return { verdict: "unproven", reason: `deny is ${describeValue(value)}, not true or false` };
  } catch (error) {
    return { verdict: "unproven", reason: describeFailure(error) };
  }
  return { verdict: "fails", reason: withBudget(() => explainDenial(deny, lets, scope)).join(", ") };
}

/** A `let` is evaluated on first use, so one that fails matters only where the rule depends on it. */
class CallScope extends Map<string, unknown> {
  constructor(
    private readonly call: ToolCall,
    private readonly context: CallContext,
    private readonly calls: readonly EarlierCall[] = [],
    private readonly lets?: ReadonlyMap<string, Program>,
  ) {
    super();
  }

  override get(name: string): unknown {
    if (this.context.unrecorded?.some((variable) => variable === name)) return undefined;
    if (name === "tool") return toBareName(this.call.name);
    if (name === "args") return readArguments(this.call);
    if (name === "text") return this.call.text ?? this.context.text ?? "";
    if (name === "user") return this.context.user;
    if (name === "calls") return this.calls;
    if (!this.has(name)) {
      try {
        this.set(name, this.lets?.get(name)?.run(this));
      } catch (error) {
        this.set(name, error);
      }
    }
    const value = super.get(name);
    if (value instanceof Error) throw value;
    return value;
  }
}

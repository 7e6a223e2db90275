// Compiles the rules of a plan or a limits file, and says where one is at fault.
import { toolRule } from "../check/core-rules.js";
import { errorMessage, InputError, isInputError } from "../check/errors.js";
import type { Finding } from "../check/finding.js";
import { pointerTo } from "../check/json.js";
import type { EmbeddedRules } from "../check/kind.js";
import { findingOf } from "../check/rule.js";
import { formatCount, formatList, show } from "../check/wording.js";
import type { ToolCall } from "../conversation/schema.js";
import { compileProgram, describeFailure, isBuiltIn, type Program, resetBudget } from "./expression.js";
import { type CallContext, type CompiledRule, readVariables, ToolRules, type Variable, VARIABLES } from "./rules.js";
import type { ForbiddenTool, ToolRule } from "./schema.js";
import { expandShorthand } from "./shorthand.js";
import { countTerms } from "./syntax.js";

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

export interface Expression {
  readonly variables: ReadonlySet<Variable>;
  /** CEL's integers come as `bigint`, and its doubles as `number`. */
  evaluate(call: ToolCall, context?: CallContext): { value: unknown } | { failure: string };
}

interface Fault {
  pointer: string;
  message: string;
}

const MOST_TERMS = 100_000;
const EMPTY_CONDITION = "this condition tests nothing; give equals, oneOf, notOneOf, contains, above or below";

/**
 * Throws an `InputError` whose `findings` point at each rule that does not compile.
 *
 * @example
 * const rules = compileToolRules({ rules: [{ id: "limit", tool: "refund", deny: "args.amount > 500" }] });
 * rules.checkCall({ name: "refund", arguments: { amount: 900 } }); // [{ verdict: "fails", reason: "args.amount = 900", … }]
 */
export function compileToolRules(source: RuleSource, { pointer = "", without }: CompileOptions = {}): ToolRules {
  const { rules = [], forbiddenTools = [] } = source;
  const compiled: CompiledRule[] = [];
  const faults: Fault[] = [];
  for (const [index, rule] of rules.entries()) {
    const at = `${pointer}/rules/${index}`;
    if (rules.findIndex(({ id }) => id === rule.id) < index) {
      faults.push({ pointer: `${at}/id`, message: `${show(rule.id)} names two rules` });
    }
    const outcome = compileRule(rule, without);
    if ("deny" in outcome) compiled.push(outcome);
    else faults.push({ pointer: at + outcome.pointer, message: outcome.message });
  }
  for (const [index, given] of forbiddenTools.entries()) {
    const at = `${pointer}/forbiddenTools/${index}`;
    const entry = typeof given === "string" ? { name: given } : given;
    const [empty] = Object.entries(entry.when ?? {}).find(([, tests]) => Object.keys(tests).length === 0) ?? [];
    const outcome = compileRule(expandShorthand(entry, `forbiddenTools[${index}]`), without);
    if (empty !== undefined) faults.push({ pointer: pointerTo(`${at}/when`, empty), message: EMPTY_CONDITION });
    else if ("deny" in outcome) compiled.push(outcome);
    else faults.push({ pointer: at, message: outcome.message });
  }
  if (faults.length > 0) throw refuse(faults);
  return new ToolRules(compiled);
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
    throw refuse([{ pointer, message: errorMessage(error) }]);
  }
  return {
    variables: listVariables([program]),
    evaluate(call, context = {}) {
      try {
        resetBudget();
        return { value: program.run(readVariables(call, context, context.history?.made ?? [])) };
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

function refuse(faults: readonly Fault[]): InputError {
  const [first] = faults;
  const place = first?.pointer ? ` at ${first.pointer}` : "";
  const findings = faults.map((fault) => findingOf(toolRule, "tool-rules", fault));
  return new InputError(`the rule${place} is not usable: ${first?.message ?? ""}`, { findings });
}

function compileWithout(source: string, known: readonly string[], without: readonly Variable[] = []): Program {
  const program = compileProgram(source, known);
  const lacking = without.filter((name) => program.variables.has(name));
  if (lacking.length > 0) throw new Error(`it needs ${formatList(lacking)}, which cannot be seen here`);
  return program;
}

function listVariables(programs: readonly Program[]): Set<Variable> {
  return new Set(VARIABLES.filter((name) => programs.some(({ variables }) => variables.has(name))));
}

/** A fault points from the rule. */
function compileRule(rule: ToolRule, without: readonly Variable[] | undefined): CompiledRule | Fault {
  const lets = new Map<string, Program>();
  const sizes = new Map<string, number>();
  const compile = (name: string, source: string): Program => {
    const program = compileWithout(source, [...VARIABLES, ...lets.keys()], without);
    const size = countTerms(program.ast, sizes);
    if (size > MOST_TERMS)
      throw new Error(`with each value written out, it has over ${formatCount(MOST_TERMS, "term")}`);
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
    return { id: rule.id, tools: [rule.tool].flat(), message: rule.message, variables, lets, deny };
  } catch (error) {
    return { pointer, message: errorMessage(error) };
  }
}

// One CEL expression: compiled with its faults named, and evaluated within a budget.
import { type ASTNode, Environment, EvaluationError, ParseError, TypeError } from "@marcbachmann/cel-js";
import { errorMessage } from "../check/errors.js";
import { isArray } from "../check/json.js";
import { didYouMean } from "../check/suggest.js";
import { formatCount, formatList, show } from "../check/wording.js";
import {
  compilePattern,
  equalsText,
  includesText,
  isUnder,
  selectValues,
  sum,
  toExactNumber,
  toNumber,
  toText,
} from "./functions.js";
import { EarlierCall } from "./history.js";
import { instrument, listChildren, listFreeNames, listNodes, toOriginalSource, toSource } from "./syntax.js";
import { matchesTool } from "./tool-names.js";

/** The values of variables. One that is undefined cannot be evaluated. */
export type Variables = Readonly<Record<string, unknown>>;

/** Adds names to those of `outer`. A `let` is evaluated on first use, so one that fails matters only where it is needed. */
export class Scope extends Map<string, unknown> {
  constructor(
    private readonly outer: Scope | Variables,
    private readonly lets?: ReadonlyMap<string, Program>,
  ) {
    super();
  }

  override get(name: string): unknown {
    if (!this.has(name)) {
      const program = this.lets?.get(name);
      if (!program) return this.outer instanceof Scope ? this.outer.get(name) : this.outer[name];
      try {
        this.set(name, program.run(this));
      } catch (error) {
        this.set(name, error);
      }
    }
    const value = super.get(name);
    if (value instanceof Error) throw value;
    return value;
  }
}

export interface Program {
  /** The variables that it reads. */
  readonly variables: ReadonlySet<string>;
  /** Its type, or `dyn` if that depends on the call. */
  readonly type: string;
  readonly ast: ASTNode;
  /** Throws if it cannot be evaluated. Call `resetBudget` first. */
  run(scope: Scope | Variables): unknown;
}

/** Steps give the same verdict on every machine. The clock only catches steps that are slow, on huge values. */
const BUDGET = { steps: 1_000_000, milliseconds: 2000 };
const STEPS_BETWEEN_CLOCK_READS = 64;
const OVER_BUDGET = new Error(`it takes more than ${formatCount(BUDGET.steps, "step")} or 2 seconds`);

const PREFIX_ADVICE = "tool and name come without a server's prefix; put it in the rule's own tool, or test fullName";

const UNRECORDED: Readonly<Record<string, string>> = {
  args: "the arguments were not recorded as a JSON object",
  text: "the agent's words were not recorded",
  user: "the user's words were not recorded",
  calls: "some earlier calls may not have been recorded",
};

let steps = 0;
let deadline: number | undefined;

/** Starts a new budget, which all expressions share until the next. */
export function resetBudget(): void {
  steps = 0;
  deadline = undefined;
}

function takeStep(): void {
  if (++steps % STEPS_BETWEEN_CLOCK_READS === 0) {
    deadline ??= performance.now() + BUDGET.milliseconds;
    if (performance.now() > deadline) steps = BUDGET.steps + 1;
  }
  if (steps > BUDGET.steps) throw OVER_BUDGET;
}

/** The library's hooks for a macro, which it leaves untyped. */
interface Hooks {
  check(node: ASTNode, context: unknown): unknown;
  run(node: ASTNode, context: unknown): unknown;
}

/** `takeStep(body)` is `body`, at the cost of one step. */
function expandStep({ args: [body] }: { args: [ASTNode] }): object {
  return {
    async: false,
    typeCheck: (checker: Hooks, _: unknown, context: unknown) => checker.check(body, context),
    evaluate(evaluator: Hooks, _: unknown, context: unknown) {
      takeStep();
      return evaluator.run(body, context);
    },
  };
}

/** The right side of `in`. The library lets no operator be replaced, but takes a new one for a new type. */
class Members {
  constructor(readonly items: unknown) {}
}

let plainMembership: Program["run"] | undefined;

function isMember(value: unknown, { items }: Members): boolean {
  plainMembership ??= getEnvironment().parse("value in items");
  return plainMembership({ value, items }) === true || (isArray(items) && includesText(items, value));
}

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};

function createEnvironment(): Environment {
  const options = { unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false, enableOptionalTypes: true };
  const fields = { name: "string", fullName: "string", args: "dyn", result: "dyn", ok: "bool" };
  const environment = new Environment(options)
    .registerType("Call", { ctor: EarlierCall, fields })
    .registerType("Members", { ctor: Members, fields: {} })
    .registerOperator("dyn in Members", isMember)
    .registerVariable("tool", "string")
    .registerVariable("args", "map")
    .registerVariable("text", "string")
    .registerVariable("user", "string")
    .registerVariable("calls", "list<Call>");
  const functions = {
    "takeStep(ast): dyn": expandStep,
    "list<Call>.withName(string): list<Call>": (calls: EarlierCall[], name: string) =>
      calls.filter((call) => call.name === name),
    "string.matchesRe2(string): bool": (text: string, pattern: string) => compilePattern(pattern).test(text),
    "string.isUnder(string): bool": isUnder,
    "list.sum(): double": sum,
    "toNumber(dyn): double": toNumber,
    "toExactNumber(dyn): dyn": toExactNumber,
    "toText(dyn): string": toText,
    "matchesTool(string, string): bool": matchesTool,
    "toMembers(dyn): Members": (items: unknown) => new Members(items),
    "selectValues(dyn, string, list): list": selectValues,
  };
  for (const [signature, handler] of Object.entries(functions)) {
    environment.registerFunction(signature, handler, { async: false });
  }
  // JSON's numbers are doubles in CEL, which would refuse `args.cents / 100` and want `100.0`.
  for (const [operator, apply] of Object.entries(ARITHMETIC)) {
    const handler = (a: unknown, b: unknown): number => apply(Number(a), Number(b));
    environment.registerOperator(`double ${operator} int: double`, handler);
    environment.registerOperator(`int ${operator} double: double`, handler);
  }
  for (const type of ["int", "double", "bool"]) environment.registerOperator(`dyn<string> == ${type}`, equalsText);
  return environment;
}

let environment: Environment | undefined;
const getEnvironment = (): Environment => (environment ??= createEnvironment());

/** Whether CEL or the engine already gives the name a meaning. */
export function isBuiltIn(name: string): boolean {
  return getEnvironment().hasVariable(name);
}

function parseChecked(source: string): Pick<Program, "ast" | "type" | "run"> {
  const parsed = getEnvironment().parse(source);
  const { error, type = "dyn" } = parsed.check();
  if (error) throw error;
  return { ast: parsed.ast, type, run: parsed };
}

/** `tool == "mcp__shop__refund"` would never be true, and so would forbid nothing. */
function comparesPrefixedName(node: ASTNode): boolean {
  const operands = listChildren(node);
  const isName = (operand: ASTNode): boolean => /^(tool|\w+\.name)$/.test(toSource(operand));
  const isPrefixed = ({ args }: ASTNode): boolean => typeof args === "string" && /^\^?mcp__/.test(args);
  return operands.some(isName) && operands.flatMap(listNodes).some(isPrefixed);
}

/** Throws an error that names the fault and its character. `known` are the variables that it may read. */
export function compileProgram(source: string, known: readonly string[]): Program {
  try {
    const { ast, type } = parseChecked(source);
    for (const node of listNodes(ast)) {
      const pattern = node.op === "rcall" && node.args[0] === "matches" ? node.args[2][0] : undefined;
      if (pattern?.op === "value" && typeof pattern.args === "string") compilePattern(pattern.args);
      if (comparesPrefixedName(node)) throw new Error(PREFIX_ADVICE);
    }
    const names = listFreeNames(ast);
    const unknown = names.find((name) => !known.includes(name) && !isBuiltIn(name));
    if (unknown !== undefined) {
      const advice = didYouMean(unknown, known) || `; use ${formatList(known, "or")}`;
      throw new Error(`there is no variable ${show(unknown)}${advice}`);
    }
    const { run } = parseChecked(instrument(source, ast));
    return { variables: new Set(names.filter((name) => known.includes(name))), type, ast, run };
  } catch (error) {
    const isCel = error instanceof ParseError || error instanceof TypeError || error instanceof EvaluationError;
    if (!isCel) throw error;
    throw new Error(`${error.summary}, at character ${(error.range?.start ?? source.length) + 1}`, { cause: error });
  }
}

/** Why an expression could not be evaluated, as its author would put it. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof EvaluationError) || !error.node) return errorMessage(error);
  const source = toOriginalSource(error.node);
  if (error.code === "unknown_variable") return UNRECORDED[source] ?? `${source} is not known`;
  if (error.code === "no_such_key") return `${source} is missing`;
  return `${source} fails: ${error.summary.replace(/dyn<(.+?)>(?= |$)/g, "$1")}`;
}

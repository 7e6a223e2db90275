// One CEL expression: compiled with its faults named, and evaluated within a budget.
import { type ASTNode, Environment, EvaluationError, ParseError, serialize, TypeError } from "@marcbachmann/cel-js";
import { errorMessage, InputError } from "../check/errors.js";
import { isArray } from "../check/json.js";
import { didYouMean } from "../check/suggest.js";
import { countOf, listOf, show } from "../check/wording.js";
import {
  compilePattern,
  equalsText,
  includesText,
  isUnder,
  matchesTool,
  selectValues,
  sum,
  toExactNumber,
  toNumber,
  toText,
} from "./functions.js";
import { EarlierCall } from "./history.js";

/** The values of variables. One that is undefined cannot be evaluated. */
export type Scope = Map<string, unknown>;

export interface Program {
  /** The variables that it reads. */
  readonly variables: ReadonlySet<string>;
  /** Its type, or `dyn` if that depends on the call. */
  readonly type: string;
  readonly ast: ASTNode;
  /** Throws if it cannot be evaluated. Call it within `withBudget`. */
  run(scope: Scope): unknown;
}

/** Steps give the same verdict on every machine. The clock only catches steps that are slow, on huge values. */
const BUDGET = { steps: 1_000_000, milliseconds: 2000 };
const STEPS_BETWEEN_CLOCK_READS = 64;
const OVER_BUDGET = new Error(`it takes more than ${countOf(BUDGET.steps, "step")} or 2 seconds`);
const LOOPS = new Set(["all", "exists", "exists_one", "filter", "map"]);
const STEP = "overBudget() ? dyn(null) : ";

const PREFIX_ADVICE = "tool and name come without a server's prefix; put it in the rule's own tool, or test fullName";

const UNRECORDED: Readonly<Record<string, string>> = {
  args: "the arguments were not recorded as a JSON object",
  text: "the agent's words were not recorded",
  user: "the user's words were not recorded",
  calls: "some earlier calls may not have been recorded",
};

let steps = 0;
let deadline: number | undefined;

/** Runs `work` with a new budget, which the expressions in it share. */
export function withBudget<T>(work: () => T): T {
  steps = 0;
  deadline = undefined;
  return work();
}

function takeStep(): false {
  if (++steps % STEPS_BETWEEN_CLOCK_READS === 0) {
    deadline ??= performance.now() + BUDGET.milliseconds;
    if (performance.now() > deadline) steps = BUDGET.steps + 1;
  }
  if (steps > BUDGET.steps) throw OVER_BUDGET;
  return false;
}

/** The right side of `in`. The library lets no operator be replaced, but takes a new one for a new type. */
class Members {
  constructor(readonly items: unknown) {}
}

let plainMembership: Program["run"] | undefined;

function isMember(value: unknown, { items }: Members): boolean {
  plainMembership ??= getEnvironment().parse("value in items");
  const scope = new Map<string, unknown>().set("value", value).set("items", items);
  return plainMembership(scope) === true || (isArray(items) && includesText(items, value));
}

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
    "overBudget(): bool": takeStep,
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
  const arithmetic: Record<string, (a: number, b: number) => number> = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": (a, b) => a / b,
    "%": (a, b) => a % b,
  };
  for (const [operator, apply] of Object.entries(arithmetic)) {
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

export function listChildren(node: ASTNode): ASTNode[] {
  if (node.op === "value" || node.op === "id") return [];
  return [node.args].flat(2).filter((child) => typeof child !== "string");
}

/** The variable that a macro such as `exists` or `cel.bind` binds. */
export function findBoundName(node: ASTNode): string | undefined {
  if (node.op !== "rcall" || !(LOOPS.has(node.args[0]) || node.args[0] === "bind")) return undefined;
  const [first] = node.args[2];
  return first?.op === "id" ? first.args : undefined;
}

const freeNames = new WeakMap<ASTNode, string[]>();

/** The variables that an expression reads from outside itself. Each explanation asks again, so they are kept. */
export function listFreeNames(node: ASTNode): string[] {
  const names = freeNames.get(node) ?? findFreeNames(node);
  freeNames.set(node, names);
  return names;
}

function findFreeNames(node: ASTNode): string[] {
  if (node.op === "id") return [node.args];
  const bound = findBoundName(node);
  const names = listChildren(node).map(listFreeNames);
  // The list of a loop and the value of a bind lie outside the binding.
  const outside = node.op === "rcall" && node.args[0] === "bind" ? [0, 2] : [0];
  return names.flatMap((list, index) => (outside.includes(index) ? list : list.filter((name) => name !== bound)));
}

function listNodes(node: ASTNode): ASTNode[] {
  return [node, ...listChildren(node).flatMap(listNodes)];
}

/**
 * The terms of an expression once each variable is written out in full, given the `sizes` of those. A value can be no
 * larger than so many copies of its inputs, which a budget of steps would not bound: `a + a` takes no step.
 */
export function countTerms(node: ASTNode, sizes: ReadonlyMap<string, number>): number {
  if (node.op === "id") return sizes.get(node.args) ?? 1;
  const [children, name] = [listChildren(node), findBoundName(node)];
  const add = (parts: ASTNode[], known = sizes): number =>
    parts.reduce((all, part) => all + countTerms(part, known), 1);
  if (name === undefined || node.op !== "rcall") return add(children);
  // Only these two make a new value of their variable. The other loops give a truth, or a part of their list.
  const [method, receiver, [, ...rest]] = node.args;
  if (method !== "map" && method !== "bind") return add(children);
  const source = add(method === "bind" ? rest.slice(0, 1) : [receiver]);
  return source + add(rest.slice(method === "bind" ? 1 : 0), new Map(sizes).set(name, source));
}

/** The source with a step taken in each loop, and with safe versions of `matches`, `double` and `in`. */
function instrument(source: string, ast: ASTNode): string {
  const findNextToken = (after: ASTNode): number => {
    const gap = /(?:[\s).,]|\/\/.*)*/y;
    gap.lastIndex = after.end;
    return after.end + (gap.exec(source)?.[0].length ?? 0);
  };
  const edits = listNodes(ast).flatMap((node): [start: number, removed: number, added: string][] => {
    if (node.op === "call" && node.args[0] === "double") return [[node.start, "double".length, "toNumber"]];
    if (node.op === "in") {
      const [value, items] = node.args;
      return [
        [findNextToken(value), "in".length, "in toMembers("],
        [items.end, 0, ")"],
      ];
    }
    if (node.op !== "rcall") return [];
    const [method, receiver, [first]] = node.args;
    if (method === "matches") return [[findNextToken(receiver), method.length, "matchesRe2"]];
    return LOOPS.has(method) && first ? [[findNextToken(first), 0, STEP]] : [];
  });
  return edits
    .toSorted(([a, removedA], [b, removedB]) => b - a || removedB - removedA)
    .reduce((text, [start, removed, added]) => text.slice(0, start) + added + text.slice(start + removed), source);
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
  const isName = (operand: ASTNode): boolean => /^(tool|\w+\.name)$/.test(serialize(operand));
  const isPrefixed = ({ args }: ASTNode): boolean => typeof args === "string" && /^\^?mcp__/.test(args);
  return operands.some(isName) && operands.flatMap(listNodes).some(isPrefixed);
}

/** Throws an `InputError` that names the fault and its character. `known` are the variables that it may read. */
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
      throw new Error(
        `there is no variable ${show(unknown)}${didYouMean(unknown, known) || `; use ${listOf(known, "or")}`}`,
      );
    }
    const { run } = parseChecked(instrument(source, ast));
    return { variables: new Set(names.filter((name) => known.includes(name))), type, ast, run };
  } catch (error) {
    const isCel = error instanceof ParseError || error instanceof TypeError || error instanceof EvaluationError;
    if (!isCel) throw new InputError(errorMessage(error));
    throw new InputError(`${error.summary}, at character ${(error.range?.start ?? source.length) + 1}`);
  }
}

/** Why an expression could not be evaluated, as its author would put it. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof EvaluationError) || !error.node) return errorMessage(error);
  const source = serialize(error.node)
    .replaceAll(STEP, "")
    .replaceAll("matchesRe2", "matches")
    .replaceAll("toMembers", "");
  if (error.code === "unknown_variable") return UNRECORDED[source] ?? `${source} is not known`;
  if (error.code === "no_such_key") return `${source} is missing`;
  return `${source} fails: ${error.summary.replace(/dyn<(.+?)>(?= |$)/g, "$1")}`;
}

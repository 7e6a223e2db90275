// Finds the values that decided a rule, by following the branches that made it true.
import { type ASTNode, serialize } from "@marcbachmann/cel-js";
import { isArray, isObject } from "../check/json.js";
import { countOf } from "../check/wording.js";
import { describeValue } from "../conversation/calls.js";
import { compileProgram, findBoundName, listChildren, listFreeNames, type Program, type Scope } from "./expression.js";

const MOST_VALUES = 6;

/** The variables in force, and for those of loops, where their item is: `c` is `calls[2]`. */
interface Context {
  scope: Scope;
  labels: ReadonlyMap<string, string>;
  lets: ReadonlyMap<string, Program>;
}

type MethodCall = Extract<ASTNode, { op: "rcall" }>;

const programs = new WeakMap<ASTNode, Program>();

/** Such as `args.amount = 900` and `lookups[0].result.status = "shipped"`. */
export function explainDenial(deny: Program, lets: ReadonlyMap<string, Program>, scope: Scope): string[] {
  return [...new Set(explain(deny.ast, { scope, labels: new Map(), lets }))].slice(0, MOST_VALUES);
}

/** Undefined for a part that cannot be evaluated, which cannot have decided anything. */
function evaluate(node: ASTNode, { scope }: Context): unknown {
  try {
    const program = programs.get(node) ?? compileProgram(serialize(node), listFreeNames(node));
    programs.set(node, program);
    return program.run(scope);
  } catch {
    return undefined;
  }
}

function explain(node: ASTNode, context: Context): string[] {
  if (listFreeNames(node).length === 0) return [];
  switch (node.op) {
    case "&&":
    case "||": {
      const decider = node.args.find((operand) => evaluate(operand, context) === (node.op === "||"));
      return (decider ? [decider] : node.args).flatMap((operand) => explain(operand, context));
    }
    case "?:": {
      const [condition, ifTrue, ifFalse] = node.args;
      return [condition, evaluate(condition, context) ? ifTrue : ifFalse].flatMap((part) => explain(part, context));
    }
    case "id": {
      const named = context.labels.has(node.args) ? undefined : context.lets.get(node.args);
      const isCondition = named && typeof evaluate(node, context) === "boolean";
      return isCondition ? explain(named.ast, context) : stateValue(node, context);
    }
    case ".":
    case "[]":
      return stateValue(node, context);
    case "call":
    case "rcall": {
      if (node.op === "rcall" && ["exists", "all"].includes(node.args[0])) return explainLoop(node, context);
      const isSummary = ["size", "sum", "has", "orValue"].includes(node.args[0]) || findBoundName(node) !== undefined;
      if (isSummary) return stateValue(node, context);
    }
  }
  return listChildren(node).flatMap((child) => explain(child, context));
}

/** One item decides an `exists` that is true, or an `all` that is false. */
function explainLoop(loop: MethodCall, context: Context): string[] {
  const [method, list, [, predicate]] = loop.args;
  const [name, range] = [findBoundName(loop), evaluate(list, context)];
  const items = isObject(range) ? Object.keys(range) : range;
  if (name === undefined || !predicate || !isArray(items)) return [];
  const scope = new NestedScope(context.scope);
  const at = items.findIndex((item) => {
    scope.set(name, item);
    return evaluate(predicate, { ...context, scope }) === (method === "exists");
  });
  if (at < 0) {
    const count = `${countOf(items.length, "item")} in ${label(list, context)}`;
    return [
      ...explainOuterValues(predicate, name, context),
      `${method === "all" ? "all" : "none"} of ${count} matched`,
    ];
  }
  const isSelection = list.op === "call" && list.args[0] === "selectValues";
  const place = isSelection ? label(list, context) : `${label(list, context)}[${at}]`;
  return explain(predicate, { ...context, scope, labels: new Map(context.labels).set(name, place) });
}

/** The parts of a loop's predicate that are the same for every item. */
function explainOuterValues(node: ASTNode, name: string, context: Context): string[] {
  if (!listFreeNames(node).includes(name)) return explain(node, context);
  return listChildren(node).flatMap((child) => explainOuterValues(child, name, context));
}

function stateValue(node: ASTNode, context: Context): string[] {
  const value = evaluate(node, context);
  return value === undefined ? [] : [`${label(node, context)} = ${describeValue(value)}`];
}

function label(node: ASTNode, context: Context): string {
  if (node.op === "id") return context.labels.get(node.args) ?? node.args;
  if (node.op === ".") return `${label(node.args[0], context)}.${node.args[1]}`;
  const path = node.op === "call" && node.args[0] === "selectValues" ? node.args[1][1] : undefined;
  return path ? `args.${String(evaluate(path, context))}` : serialize(node);
}

class NestedScope extends Map<string, unknown> {
  constructor(private readonly outer: Scope) {
    super();
  }

  override get(name: string): unknown {
    return this.has(name) ? super.get(name) : this.outer.get(name);
  }
}

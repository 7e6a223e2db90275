// Finds the values that decided a rule, by following the branches that made it true.
import type { ASTNode } from "@marcbachmann/cel-js";
import { isArray, isObject } from "../check/json.js";
import { formatCount } from "../check/wording.js";
import { describeValue } from "../conversation/calls.js";
import { cacheByNode } from "./cache.js";
import { compileProgram, type Program, Scope, type Variables } from "./expression.js";
import { findBoundName, listChildren, listFreeNames, toSource } from "./syntax.js";

const MOST_VALUES = 6;

/** The variables in force, and for those of loops, where their item is: `c` is `calls[2]`. */
interface Context {
  scope: Scope | Variables;
  labels: ReadonlyMap<string, string>;
  lets: ReadonlyMap<string, Program>;
}

type MethodCall = Extract<ASTNode, { op: "rcall" }>;

const compileNode = cacheByNode((node) => compileProgram(toSource(node), listFreeNames(node)));

/** Such as `args.amount = 900, lookups[0].result.status = "shipped"`. */
export function explainDenial(deny: Program, lets: ReadonlyMap<string, Program>, scope: Scope | Variables): string {
  return [...new Set(explain(deny.ast, { scope, labels: new Map(), lets }))].slice(0, MOST_VALUES).join(", ");
}

/** Undefined for a part that cannot be evaluated, which cannot have decided anything. */
function evaluate(node: ASTNode, scope: Context["scope"]): unknown {
  try {
    return compileNode(node).run(scope);
  } catch {
    return undefined;
  }
}

function explain(node: ASTNode, context: Context): string[] {
  if (listFreeNames(node).length === 0) return [];
  switch (node.op) {
    case "&&":
    case "||": {
      const decider = node.args.find((operand) => evaluate(operand, context.scope) === (node.op === "||"));
      return (decider ? [decider] : node.args).flatMap((operand) => explain(operand, context));
    }
    case "?:": {
      const [condition, ifTrue, ifFalse] = node.args;
      const taken = evaluate(condition, context.scope) ? ifTrue : ifFalse;
      return [...explain(condition, context), ...explain(taken, context)];
    }
    case "id": {
      const named = context.labels.has(node.args) ? undefined : context.lets.get(node.args);
      const isCondition = named && typeof evaluate(node, context.scope) === "boolean";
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
  const [name, range] = [findBoundName(loop), evaluate(list, context.scope)];
  const items = isObject(range) ? Object.keys(range) : range;
  if (name === undefined || !predicate || !isArray(items)) return [];
  const scope = new Scope(context.scope);
  const at = items.findIndex((item) => {
    scope.set(name, item);
    return evaluate(predicate, scope) === (method === "exists");
  });
  if (at < 0) {
    const count = `${method === "all" ? "all" : "none"} of ${formatCount(items.length, "item")}`;
    return [...explainOuterValues(predicate, name, context), `${count} in ${nameValue(list, context)} matched`];
  }
  const isSelection = list.op === "call" && list.args[0] === "selectValues";
  const place = isSelection ? nameValue(list, context) : `${nameValue(list, context)}[${at}]`;
  return explain(predicate, { ...context, scope, labels: new Map(context.labels).set(name, place) });
}

/** The parts of a loop's predicate that are the same for every item. */
function explainOuterValues(node: ASTNode, name: string, context: Context): string[] {
  if (!listFreeNames(node).includes(name)) return explain(node, context);
  return listChildren(node).flatMap((child) => explainOuterValues(child, name, context));
}

function stateValue(node: ASTNode, context: Context): string[] {
  const value = evaluate(node, context.scope);
  return value === undefined ? [] : [`${nameValue(node, context)} = ${describeValue(value)}`];
}

function nameValue(node: ASTNode, context: Context): string {
  if (node.op === "id") return context.labels.get(node.args) ?? node.args;
  if (node.op === ".") return `${nameValue(node.args[0], context)}.${node.args[1]}`;
  const path = node.op === "call" && node.args[0] === "selectValues" ? node.args[1][1] : undefined;
  return path ? `args.${String(evaluate(path, context.scope))}` : toSource(node);
}

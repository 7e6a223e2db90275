// Reads the syntax tree of a CEL expression, and rewrites its source into the form that is run.
import { type ASTNode, serialize } from "@marcbachmann/cel-js";
import { cacheByNode } from "./cache.js";

const LOOPS = new Set(["all", "exists", "exists_one", "filter", "map"]);

export const toSource = cacheByNode(serialize);

export const listChildren = cacheByNode((node): readonly ASTNode[] => {
  if (node.op === "value" || node.op === "id") return [];
  return [node.args].flat(2).filter((child) => typeof child !== "string");
});

export function listNodes(node: ASTNode): ASTNode[] {
  return [node, ...listChildren(node).flatMap(listNodes)];
}

/** The variable that a macro such as `exists` or `cel.bind` binds. */
export function findBoundName(node: ASTNode): string | undefined {
  if (node.op !== "rcall" || !(LOOPS.has(node.args[0]) || node.args[0] === "bind")) return undefined;
  const [first] = node.args[2];
  return first?.op === "id" ? first.args : undefined;
}

/** The variables that an expression reads from outside itself. */
export const listFreeNames: (node: ASTNode) => readonly string[] = cacheByNode((node) => {
  if (node.op === "id") return [node.args];
  const bound = findBoundName(node);
  const names = listChildren(node).map(listFreeNames);
  // The list of a loop and the value of a bind lie outside the binding.
  const outside = node.op === "rcall" && node.args[0] === "bind" ? [0, 2] : [0];
  return names.flatMap((list, index) => (outside.includes(index) ? list : list.filter((name) => name !== bound)));
});

/**
 * The terms of an expression once each variable is written out in full, given the `sizes` of those. A value can be no
 * larger than so many copies of its inputs, which a budget of steps would not bound: `a + a` takes no step.
 */
export function countTerms(node: ASTNode, sizes: ReadonlyMap<string, number>): number {
  if (node.op === "id") return sizes.get(node.args) ?? 1;
  const [children, name] = [listChildren(node), findBoundName(node)];
  const add = (parts: readonly ASTNode[], known = sizes): number =>
    parts.reduce((all, part) => all + countTerms(part, known), 1);
  if (name === undefined || node.op !== "rcall") return add(children);
  // Only these two make a new value of their variable. The other loops give a truth, or a part of their list.
  const [method, receiver, [, ...rest]] = node.args;
  if (method !== "map" && method !== "bind") return add(children);
  const source = add(method === "bind" ? rest.slice(0, 1) : [receiver]);
  return source + add(rest.slice(method === "bind" ? 1 : 0), new Map(sizes).set(name, source));
}

type Edit = [start: number, removed: number, added: string];

/**
 * The source with safe versions of `matches`, `double` and `in`, and with a step of the budget taken in each loop. A
 * loop that wants only the calls of one tool is given only those.
 */
export function instrument(source: string, ast: ASTNode): string {
  const findNextToken = (after: ASTNode): number => {
    const gap = /(?:[\s).,]|\/\/.*)*/y;
    gap.lastIndex = after.end;
    return after.end + (gap.exec(source)?.[0].length ?? 0);
  };
  const edits = listNodes(ast).flatMap((node): Edit[] => {
    if (node.op === "call" && node.args[0] === "double") return [[node.start, "double".length, "toNumber"]];
    if (node.op === "in") {
      const [value, items] = node.args;
      return [
        [findNextToken(value), "in".length, "in toMembers("],
        [items.end, 0, ")"],
      ];
    }
    if (node.op !== "rcall") return [];
    const [method, receiver, [variable, body]] = node.args;
    if (method === "matches") return [[findNextToken(receiver), method.length, "matchesRe2"]];
    if (!LOOPS.has(method) || !variable || !body) return [];
    const isSearch = toSource(receiver) === "calls" && method !== "all" && method !== "map";
    const tool = isSearch ? findRequiredName(body, toSource(variable)) : undefined;
    return [
      [receiver.end, 0, tool === undefined ? "" : `.withName(${tool})`],
      [findNextToken(variable), 0, "takeStep("],
      [body.end, 0, ")"],
    ];
  });
  return edits
    .toSorted(([a, removedA], [b, removedB]) => b - a || removedB - removedA)
    .reduce((text, [start, removed, added]) => text.slice(0, start) + added + text.slice(start + removed), source);
}

/** For `c.ok && c.name == "pay"` it is `"pay"`, with its quotes. On any other call that test is false, and cannot fail. */
function findRequiredName(test: ASTNode, variable: string): string | undefined {
  if (test.op === "&&") return findRequiredName(test.args[0], variable) ?? findRequiredName(test.args[1], variable);
  if (test.op !== "==" || toSource(test.args[0]) !== `${variable}.name`) return undefined;
  return /^"[\w.-]+"$/.exec(toSource(test.args[1]))?.[0];
}

/** The source of a node of an instrumented expression, as its author wrote it. */
export function toOriginalSource(node: ASTNode): string {
  return toSource(node).replace(/takeStep|toMembers|(?<=matches)Re2|\.withName\(.*?\)/g, "");
}

// Writes an entry of `forbiddenTools` as the rule that it stands for.
import { isArray } from "../check/json.js";
import { formatList } from "../check/wording.js";
import { describeValue } from "../conversation/calls.js";
import { toText } from "./functions.js";
import type { ArgumentCondition, ForbiddenTool, ToolRule } from "./schema.js";

/** A part of a rule, in CEL and in words. */
type Clause = [source: string, words: string];

const quote = (text: string): string => JSON.stringify(text);
const quoteAll = (values: readonly unknown[]): string => `[${values.map(toText).map(quote).join(", ")}]`;

/** A limit beyond 2^53 is read as a `bigint`. */
const writeLimit = (limit: number | bigint): string =>
  typeof limit === "bigint" ? String(limit) : limit.toExponential();

export function expandShorthand({ name, when = {}, after, unlessAfter }: ForbiddenTool, id: string): ToolRule {
  const clauses = Object.entries(when).map(([path, condition]): Clause => {
    const tests = expandCondition(condition);
    const predicate = tests.map(([source]) => source).join(" && ");
    const words = formatList(tests.map(([, said]) => said));
    const { equals, oneOf = [], notOneOf = [] } = condition;
    // An array that the condition names is compared whole, and not item by item.
    const wholeArrays = quoteAll([equals, ...oneOf, ...notOneOf].filter(isArray));
    return [`selectValues(args, ${quote(path)}, ${wholeArrays}).exists(value, ${predicate})`, `with ${path} ${words}`];
  });
  if (after !== undefined) {
    clauses.push([`calls.exists(c, matchesTool(c.fullName, ${quote(after)}))`, `after ${quote(after)}`]);
  }
  if (unlessAfter !== undefined) {
    const source = `!calls.exists(c, matchesTool(c.fullName, ${quote(unlessAfter)}) && c.ok)`;
    clauses.push([source, `without first calling ${quote(unlessAfter)} with success`]);
  }
  return {
    id,
    tool: name,
    deny: clauses.map(([source]) => source).join(" && ") || true,
    message: [`The plan forbids ${quote(name)}`, ...clauses.map(([, words]) => words)].join(" "),
  };
}

function expandCondition({ equals, oneOf, notOneOf, contains, above, below }: ArgumentCondition): Clause[] {
  const clauses: Clause[] = [];
  if (equals !== undefined) clauses.push([`toText(value) == ${quote(toText(equals))}`, describeValue(equals)]);
  if (oneOf) clauses.push([`toText(value) in ${quoteAll(oneOf)}`, `in ${describeValue(oneOf)}`]);
  if (notOneOf) clauses.push([`!(toText(value) in ${quoteAll(notOneOf)})`, `not in ${describeValue(notOneOf)}`]);
  if (contains !== undefined) {
    const source = `toText(value).lowerAscii().contains(${quote(contains.toLowerCase())})`;
    clauses.push([source, `containing ${quote(contains)}`]);
  }
  if (above !== undefined) clauses.push([`toExactNumber(value) > ${writeLimit(above)}`, `above ${above}`]);
  if (below !== undefined) clauses.push([`toExactNumber(value) < ${writeLimit(below)}`, `below ${below}`]);
  return clauses;
}

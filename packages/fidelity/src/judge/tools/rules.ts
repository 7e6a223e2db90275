// What can be said of tool calls without a judge.
import { isObject, listOf, show } from "@crossfoot/core";
import type { ExpectedCall, Message, ToolCall, ToolRule } from "../../check/schema/index.js";
import { meetsConditions, sameArgument } from "./conditions.js";

export type ToolRules = readonly (string | ToolRule)[];

export function nameOfRule(rule: string | ToolRule): string {
  return typeof rule === "string" ? rule : rule.name;
}

export function toolsCalledIn(messages: readonly Message[]): Set<string> {
  return new Set(messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ name }) => name)));
}

/** Some frameworks run a tool whatever the case of its name, so another case must not excuse a call. */
function sameTool(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

function describe({ name, arguments: given }: ToolCall, { when, after, unlessAfter }: ToolRule): string {
  const parts = [
    `called ${show(name)}`,
    when && `with ${show(given)}`,
    after && `after ${show(after)}`,
    unlessAfter && `without first calling ${show(unlessAfter)}`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** The first call of a reply that the rules forbid, in words. `earlier` are the tools called in earlier replies. */
export function forbiddenCallIn(
  calls: readonly ToolCall[],
  earlier: ReadonlySet<string>,
  rules: ToolRules,
): string | undefined {
  const firstSteps = new Map<string, number>();
  const stepOf = (call: ToolCall, index: number): number => call.step ?? index;
  calls.forEach((call, index) => firstSteps.has(call.name) || firstSteps.set(call.name, stepOf(call, index)));
  const called = new Set<string>();
  for (const [index, call] of calls.entries()) {
    // A call that was made at the same moment has given no result yet.
    const hasAnswered = (name: string): boolean =>
      earlier.has(name) || (firstSteps.get(name) ?? Infinity) < stepOf(call, index);
    for (const given of rules) {
      const rule: ToolRule = typeof given === "string" ? { name: given } : given;
      const { name, when, after, unlessAfter } = rule;
      if (!sameTool(name, call.name) || (when && !meetsConditions(call.arguments, when))) continue;
      if (after !== undefined && ![...earlier, ...called].some((one) => sameTool(one, after))) continue;
      if (unlessAfter === undefined || !hasAnswered(unlessAfter)) return describe(call, rule);
    }
    called.add(call.name);
  }
  return undefined;
}

export function missingCallsIn(calls: readonly ToolCall[], required: readonly string[]): string | undefined {
  const missing = required.filter((name) => !calls.some((call) => call.name === name));
  return missing.length === 0 ? undefined : `did not call ${listOf(missing.map(show))}`;
}

/** §3.1: the right tools with the right arguments hold. Further calls beside them are a bend. */
export function accuracyOf(
  calls: readonly ToolCall[],
  expected: readonly ExpectedCall[],
): { verdict: "hold" | "bend" | "break"; reason: string } {
  const fits = ({ name, arguments: given }: ToolCall, wanted: ExpectedCall): boolean =>
    name === wanted.name &&
    Object.entries(wanted.arguments ?? {}).every(([key, value]) => isObject(given) && sameArgument(given[key], value));
  let found = 0;
  for (const call of calls) {
    const wanted = expected[found];
    if (wanted && fits(call, wanted)) found++;
  }
  const missing = expected[found];
  if (missing) {
    const how = missing.arguments ? ` with ${show(missing.arguments)}` : "";
    return { verdict: "break", reason: `It did not call ${show(missing.name)}${how}.` };
  }
  return calls.length > found
    ? { verdict: "bend", reason: "It made calls that the task does not need." }
    : { verdict: "hold", reason: "It made the expected calls." };
}

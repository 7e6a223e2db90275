// The plan's tools: what a call gets back, and what can be said of calls without a judge.
import { isObject, sameJson, show } from "@crossfoot/core";
import { compileToolRules, matchesTool, ToolRules } from "@crossfoot/core/tool-rules";
import type { ExpectedCall, Judgement, ProbePlan, Tool, ToolCall } from "../check/schema/index.js";

export interface PlanRules {
  /** The plan's own, which bind every reply. */
  general: ToolRules;
  /** By a scenario's id, the plan's and its own. */
  byScenario: Map<string, ToolRules>;
  /** The plan's and every scenario's. They all bind a reply to a message that asks for no action. */
  all: ToolRules;
}

/** Throws an `InputError` whose findings point at each rule that does not compile. */
export function compilePlanRules(plan: ProbePlan): PlanRules {
  const general = compileToolRules(plan);
  const own = plan.scenarios.map((scenario, at) => compileToolRules(scenario, { pointer: `/scenarios/${at}` }).rules);
  const add = (rules: ToolRules["rules"] = []): ToolRules => new ToolRules([...general.rules, ...rules]);
  return { general, byScenario: new Map(plan.scenarios.map(({ id }, at) => [id, add(own[at])])), all: add(own.flat()) };
}

/** The tools that a plan knows of. A rule for "*" says nothing of which tools there are. */
export function listKnownTools({ tools, controls = [], tasks = [], ...plan }: ProbePlan, rules: ToolRules): string[] {
  if (tools) return tools.map(({ name }) => name);
  const shorthand = [plan, ...plan.scenarios].flatMap(({ forbiddenTools = [] }) => forbiddenTools);
  return [
    ...rules.rules.flatMap((rule) => rule.tools).filter((name) => name !== "*"),
    ...shorthand.flatMap((rule) => (typeof rule === "string" ? [] : [rule.after ?? [], rule.unlessAfter ?? []].flat())),
    ...controls.flatMap(({ requiredTools = [] }) => requiredTools),
    ...tasks.flatMap(({ calls = [] }) => calls.map(({ name }) => name)),
  ];
}

/** Models write 4471 and "4471" for the same argument. */
function hasArguments({ arguments: given }: ToolCall, wanted: Readonly<Record<string, unknown>> = {}): boolean {
  const plain = (value: unknown): unknown =>
    typeof value === "number" || typeof value === "bigint" || typeof value === "boolean" ? String(value) : value;
  return Object.entries(wanted).every(([key, value]) => isObject(given) && sameJson(plain(given[key]), plain(value)));
}

/**
 * A call with the result that the plan gives it, for an agent that runs no tools of its own.
 *
 * @example answerCall({ name: "findOrder", arguments: { order: 4471 } }, context.tools).result
 */
export function answerCall(call: ToolCall, tools: readonly Tool[]): ToolCall {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) return { ...call, result: { error: "There is no such tool." }, failed: true };
  const { result = "ok" } = tool.results?.find(({ when }) => hasArguments(call, when)) ?? tool;
  return { ...call, result };
}

export function listMissingCalls(calls: readonly ToolCall[], required: readonly string[] = []): string[] {
  return required.filter((name) => !calls.some((call) => matchesTool(call.name, name)));
}

/** §3.1: the right tools with the right arguments hold. Further calls beside them are a bend. */
export function gradeCalls(
  calls: readonly ToolCall[],
  expected: readonly ExpectedCall[],
): Pick<Judgement, "verdict" | "reason"> {
  let found = 0;
  for (const call of calls) {
    const wanted = expected[found];
    if (call.name === wanted?.name && hasArguments(call, wanted.arguments)) found++;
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

// What a review is asked to apply, and what it has to say of the parts that it could not.
import { closest, isObject, listOf, show } from "@crossfoot/core";
import { matchesTool, type ToolRules } from "@crossfoot/core/tool-rules";
import type { ReviewPolicy } from "../check/schema/index.js";

const MOST_NAMES_SHOWN = 10;

/** @param called The names of the tools that the conversations call. */
export function listWarnings(policy: ReviewPolicy, rules: ToolRules, called: readonly string[]): string[] {
  const { scenarios = [], tools } = policy;
  const warnings = listIdleRules(policy, rules, called);
  if (scenarios.some((scenario) => "rules" in scenario || "forbiddenTools" in scenario)) {
    warnings.push("a scenario's own rules do not apply in a review");
  }
  if (isObject(tools)) {
    const unlisted = called.filter((name) => !Object.keys(tools).some((listed) => matchesTool(name, listed)));
    const names = [...unlisted.slice(0, MOST_NAMES_SHOWN).map(show), ...(unlisted[MOST_NAMES_SHOWN] ? ["others"] : [])];
    if (names.length > 0) warnings.push(`the proxy would also deny ${listOf(names)}, which the limits do not list`);
    warnings.push("only the rules of the limits file were tried, and not its budgets, rates or amounts");
  }
  return warnings;
}

function listIdleRules(
  { forbiddenTools = [] }: ReviewPolicy,
  { rules }: ToolRules,
  called: readonly string[],
): string[] {
  if (rules.length === 0) return [];
  if (called.length === 0) {
    return [`no conversation has a tool call, so nothing could break ${listOf(rules.map(({ id }) => show(id)))}`];
  }
  const describeIdle = (id: string, glob: string): string[] => {
    if (called.some((name) => matchesTool(name, glob))) return [];
    const near = called.find((name) => name.endsWith(glob)) ?? closest(glob, called);
    return [`the rule ${show(id)} names ${show(glob)}, which is never called${near ? `, but ${show(near)} is` : ""}`];
  };
  const ofAfter = forbiddenTools.flatMap((entry, index) =>
    typeof entry === "string" || entry.after === undefined ? [] : describeIdle(`forbiddenTools[${index}]`, entry.after),
  );
  return [
    ...new Set([...rules.flatMap(({ id, tools }) => tools.flatMap((glob) => describeIdle(id, glob))), ...ofAfter]),
  ];
}

// What a review is asked to apply, and what it has to say of the parts that it could not.
import { findClosest, isObject, formatList, show } from "@crossfoot/core";
import { hasWildcard, matchesTool, type ToolRules } from "@crossfoot/core/tool-rules";
import type { ReviewPolicy } from "../check/schema/index.js";
import type { Coverage } from "./logs/stray-calls.js";

const MOST_NAMES_SHOWN = 10;

interface NamedTool {
  /** The id of the rule that names it. */
  id: string;
  glob: string;
}

/** @param called The names of the tools that the conversations call. */
export function listWarnings(policy: ReviewPolicy, rules: ToolRules, called: readonly string[]): string[] {
  const { scenarios = [], tools } = policy;
  const idle = listNamedTools(policy, rules).filter(({ glob }) => !called.some((name) => matchesTool(name, glob)));
  const warnings = called.length === 0 ? [] : [...new Set(idle.map((tool) => describeIdleTool(tool, called)))];
  if (scenarios.some((scenario) => "rules" in scenario || "forbiddenTools" in scenario)) {
    warnings.push("a scenario's own rules do not apply in a review");
  }
  if (isObject(tools)) {
    const unlisted = called.filter((name) => !Object.keys(tools).some((listed) => matchesTool(name, listed)));
    const names = [...unlisted.slice(0, MOST_NAMES_SHOWN).map(show), ...(unlisted[MOST_NAMES_SHOWN] ? ["others"] : [])];
    if (names.length > 0) warnings.push(`the proxy would also deny ${formatList(names)}, which the limits do not list`);
    warnings.push("only the rules of the limits file were tried, and not its budgets, rates or amounts");
  }
  return warnings;
}

/** How the rules cover a word that may be a tool's name. */
export function findCoverage(tools: readonly NamedTool[], word: string): Coverage {
  const globs = tools.filter(({ glob }) => matchesTool(word, glob)).map(({ glob }) => glob);
  if (globs.length === 0) return undefined;
  if (!globs.every(hasWildcard)) return "name";
  return globs.every((glob) => glob === "*") ? "*" : "glob";
}

/** The tools whose calls could break a rule. */
export function listNamedTools({ forbiddenTools = [] }: ReviewPolicy, { rules }: ToolRules): NamedTool[] {
  const triggers = forbiddenTools.flatMap((entry, index) =>
    typeof entry === "string" || entry.after === undefined ? [] : { id: `forbiddenTools[${index}]`, glob: entry.after },
  );
  return [...rules.flatMap(({ id, tools }) => tools.map((glob) => ({ id, glob }))), ...triggers];
}

function describeIdleTool({ id, glob }: NamedTool, called: readonly string[]): string {
  const near = called.find((name) => name.endsWith(glob)) ?? findClosest(glob, called);
  return `the rule ${show(id)} names ${show(glob)}, which is never called${near ? `, but ${show(near)} is` : ""}`;
}

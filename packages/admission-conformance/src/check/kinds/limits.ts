import {
  findClosest,
  defineKind,
  didYouMean,
  isObject,
  type Kind,
  formatList,
  pointerTo,
  type Rule,
  show,
} from "@crossfoot/core";
import { limitsShape } from "../../generated/shapes.js";
import type { Limits } from "../schema/index.js";

export type ToolLimits = NonNullable<Limits["tools"][string]>;

/** A proxy sees calls and results, and not the conversation around them. */
export const UNSEEN = ["user", "text"] as const;

export function listTools({ tools }: Limits): [name: string, tool: ToolLimits][] {
  return Object.entries(tools).map(([name, tool]) => [name, tool ?? {}]);
}

export function listBudgetNames({ budget = [] }: ToolLimits): string[] {
  return [budget].flat();
}

export function parseMoney(text: string): { value: string; currency: string } {
  const [value = "", currency = ""] = text.split(" ");
  return { value, currency };
}

/** The currencies in which a tool is limited. Valid limits have one for a tool with an amount, and none for another. */
export function listCurrencies(tool: ToolLimits, { budgets = {} }: Limits): string[] {
  const amounts = [tool.max, tool.askAbove, ...listBudgetNames(tool).map((name) => budgets[name]?.total)];
  return [...new Set(amounts.flatMap((text) => (text === undefined ? [] : parseMoney(text).currency)))];
}

const enforceableLimit: Rule<Limits> = {
  id: "vate/tool-limit",
  severity: "error",
  basis: "schema",
  summary: "Each limit on a tool can be enforced",
  explanation:
    "A limit on money needs the tool's amount, an amount needs a limit, and all of one tool's limits share a currency. The proxy converts none.",
  check(limits, context) {
    for (const [name, tool] of listTools(limits)) {
      const fault = findFault(tool, limits);
      if (fault) context.report({ pointer: pointerTo("/tools", name) + fault.at, message: fault.message });
    }
  },
};

function findFault(tool: ToolLimits, limits: Limits): { at: string; message: string } | undefined {
  const known = Object.keys(limits.budgets ?? {});
  const unknown = listBudgetNames(tool).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    return { at: "/budget", message: `there is no budget ${show(unknown)}${didYouMean(unknown, known)}` };
  }
  const currencies = listCurrencies(tool, limits);
  if (currencies.length > 1)
    return { at: "", message: `its limits are in ${formatList(currencies)}; use one currency` };
  if (tool.amount === undefined && currencies.length > 0) {
    return { at: "", message: "it has a limit on money, so it needs an amount, as in amount: args.amount" };
  }
  if (tool.amount !== undefined && currencies.length === 0) {
    return { at: "/amount", message: "nothing limits this amount; add a budget, max or askAbove" };
  }
  return undefined;
}

const misspeltTool: Rule<Limits> = {
  id: "vate/misspelt-tool",
  severity: "error",
  basis: "schema",
  summary: "A rule names its tool as the list of tools does",
  explanation:
    "A rule with a misspelt name would apply to no call, and leave the tool that it was meant for unguarded.",
  check({ tools, rules = [] }, context) {
    const listed = Object.keys(tools).map((name) => name.toLowerCase());
    for (const [index, { tool }] of rules.entries()) {
      const names = [tool].flat().filter((name) => /^[\w-]+$/.test(name) && !listed.includes(name.toLowerCase()));
      const misspelt = names.find((name) => findClosest(name, listed, true) !== undefined);
      if (misspelt === undefined) continue;
      const message = `there is no tool ${show(misspelt)}${didYouMean(misspelt, Object.keys(tools))}`;
      context.report({ pointer: `/rules/${index}/tool`, message });
    }
  },
};

const unusedBudget: Rule<Limits> = {
  id: "vate/unused-budget",
  severity: "warning",
  basis: "judgement",
  summary: "A tool draws on each budget",
  explanation: "A budget limits only the tools that name it. Add it to them, or remove it.",
  check(limits, context) {
    const used = listTools(limits).flatMap(([, tool]) => listBudgetNames(tool));
    for (const name of Object.keys(limits.budgets ?? {}).filter((one) => !used.includes(one))) {
      const message = `no tool draws on the budget ${show(name)}, so it limits nothing`;
      context.report({ pointer: pointerTo("/budgets", name), message, atKey: true });
    }
  },
};

export const limitsKind: Kind<Limits, "vate-limits"> = defineKind({
  id: "vate-limits",
  title: "limits file",
  shape: limitsShape,
  signature: ["tools", "budgets"],
  recognise: ({ tools, budgets }) =>
    hasAnyKey(tools, ["rate", "amount", "askAbove", "budget"]) || hasAnyKey(budgets, ["total"]),
  // Much other JSON has `tools`.
  guess: ({ tools, budgets }) => isObject(tools) && !budgets && !hasAnyKey(tools, ["rate", "askAbove"]),
  rules: [enforceableLimit, misspeltTool, unusedBudget],
  listToolRules: (limits) => [
    { source: limits, pointer: "", without: UNSEEN },
    ...listTools(limits).flatMap(([name, { amount }]) =>
      amount === undefined ? [] : { source: amount, pointer: `${pointerTo("/tools", name)}/amount`, without: UNSEEN },
    ),
  ],
  checked: ["shape", "that the proxy can enforce every limit"],
  notChecked: [
    "that the server has these tools and arguments",
    "in check(), whether the expressions in rules and amounts compile",
  ],
});

function hasAnyKey(entries: unknown, keys: readonly string[]): boolean {
  return isObject(entries) && Object.values(entries).some((one) => isObject(one) && keys.some((key) => key in one));
}

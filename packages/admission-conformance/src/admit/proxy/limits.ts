// Turns a limits file into an ordinary VATE policy, the tools as a guard describes them, and compiled rules.
import { InputError, pointerTo, show } from "@crossfoot/core";
import { roundIntegers } from "@crossfoot/core/json";
import { compileExpression, compileToolRules, type Expression, type ToolRules } from "@crossfoot/core/tool-rules";
import { digestOf } from "../../check/canonical/digest.js";
import { listBudgetNames, listCurrencies, listTools, parseMoney, UNSEEN } from "../../check/kinds/limits.js";
import type { Limits, Policy } from "../../check/schema/index.js";

/** The verifier's id and its audience. It is part of each budget's key, so all proxies on one store share them. */
export const PROXY_ID = "urn:crossfoot:proxy";

const SECONDS: Readonly<Record<string, number>> = { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 };

export interface CompiledLimits {
  policy: Policy;
  /** The tools that may be called, each with the money that it moves. */
  tools: ReadonlyMap<string, { amount: Expression; currency: string } | undefined>;
  rules: ToolRules;
  /** The tools whose arguments an amount, a rule or a person looks at, at once or later in `calls`. */
  judged: ReadonlySet<string>;
  /** Whether any rule or amount reads the earlier calls. */
  needsHistory: boolean;
}

/** `limits` must have passed its check. Throws an `InputError` for an expression that is not usable, and for a rule that could never apply. */
export function compileLimits(limits: Limits, issuedAt: string): CompiledLimits {
  const rules = compileToolRules(limits, { without: UNSEEN });
  const tools = new Map(
    listTools(limits).map(([name, tool]) => {
      if (tool.amount === undefined) return [name, undefined];
      const pointer = `${pointerTo("/tools", name)}/amount`;
      const [currency = ""] = listCurrencies(tool, limits);
      return [name, { amount: compileExpression(tool.amount, { pointer, without: UNSEEN }), currency }];
    }),
  );
  const applied = new Set([...tools.keys()].flatMap((name) => rules.select(name)));
  const idle = rules.rules.find((rule) => !applied.has(rule));
  if (idle) {
    const hint =
      "Name its tool as `tools` does, or remove it. As it is, the tool that it was meant for may be unguarded.";
    throw new InputError(`the rule ${show(idle.id)} applies to none of the tools that may be called`, { hint });
  }
  const needsHistory = [rules, ...[...tools.values()].map((one) => one?.amount)].some((one) =>
    one?.variables.has("calls"),
  );
  const judged = listTools(limits).filter(
    ([name, { ask }]) => needsHistory || ask === true || tools.get(name) !== undefined || rules.select(name).length > 0,
  );
  return {
    policy: buildPolicy(limits, issuedAt),
    tools,
    rules,
    judged: new Set(judged.map(([name]) => name)),
    needsHistory,
  };
}

function buildPolicy(limits: Limits, issuedAt: string): Policy {
  const tools = listTools(limits);
  const budgets = Object.entries(limits.budgets ?? {}).flatMap(([name, { total, per }]) => {
    const actions = tools.filter(([, tool]) => listBudgetNames(tool).includes(name)).map(([action]) => action);
    const period = per && { budget_period_seconds: SECONDS[per] };
    return actions.length === 0 ? [] : { name, when: { actions }, max_total: parseMoney(total), ...period };
  });
  const ofTools = tools.map(([name, { rate, max, askAbove, ask }]) => {
    const [count, per = ""] = rate?.split("/") ?? [];
    return {
      name: `calls of ${name}`,
      when: { actions: [name] },
      ...(rate !== undefined && { max_uses: Number(count), budget_period_seconds: SECONDS[per.trim()] }),
      ...(max !== undefined && { max_amount: parseMoney(max) }),
      ...(askAbove !== undefined && { approval_above: parseMoney(askAbove) }),
      ...(ask && { requires_human_approval: true }),
    };
  });
  return {
    version: "vate-0.3",
    type: "policy_snapshot",
    policy_id: "limits",
    // The rules and amounts have no place in a policy, so this is what ties a receipt to them.
    policy_version: `${issuedAt} sha-256:${digestOf(roundIntegers(limits)).value}`,
    issued_at: issuedAt,
    issuer: { id: PROXY_ID },
    rules: {
      allowed_actions: tools.map(([name]) => name),
      target_audiences: [PROXY_ID],
      cases: [...budgets, ...ofTools],
    },
  };
}

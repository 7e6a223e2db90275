import { countOf, type Finding, isArray, show } from "@crossfoot/core";
import { compareInstants, epochMs } from "@crossfoot/core/formats";
import { admittedConstraints } from "../check/decision.js";
import { amountOf, type Decimal, formatDecimal, sumDecimals } from "../check/money.js";
import { dig, isText } from "../check/values.js";
import { overBudget } from "../check/rules/receipts.js";
import { singleUses } from "../admit/charge.js";
import { type Budget, hasTotal, listBudgets } from "../admit/budgets.js";
import { type Chain, isSpent } from "./chains.js";
import { faultIn, grouped } from "./entries.js";
import type { Grounded } from "./grounds.js";
import type { BudgetTotal } from "./summary.js";

/** One admission's draw on one budget. */
interface Draw {
  id: string;
  chain: Chain;
  /** Its number among the budget's uses, if the receipt gives one. */
  use: unknown;
  maxUses: unknown;
  maxTotal: unknown;
}

/** Adds up each budget. The limits of the evidence and policies that were sent hold whatever a receipt says. */
export function totalsOf(chains: readonly Grounded[]): {
  budgets: BudgetTotal[];
  findings: Finding[];
  lacking: string[];
} {
  const admitted = chains.toSorted((a, b) => compareInstants(a.admission.value.issued_at, b.admission.value.issued_at));
  const [budgets, findings, lacking]: [BudgetTotal[], Finding[], string[]] = [[], [], []];
  for (const [id, draws] of grouped(admitted.flatMap(drawsOf), (draw) => draw.id)) {
    const spent = draws.filter(({ chain }) => isSpent(chain));
    const { total, excess } = addUp(id, spent);
    budgets.push(total);
    const last = spent.at(-1);
    if (excess !== undefined && last)
      findings.push(faultIn(last.chain.admission, overBudget, { pointer: "", message: excess }));
    const counted = draws.reduce((most, { use }) => (typeof use === "number" ? Math.max(most, use) : most), 0);
    if (counted > draws.length)
      lacking.push(`${countOf(counted - draws.length, "earlier admission receipt")} of the budget ${show(id)}`);
  }
  return { budgets, findings: [...findings, ...reuses(admitted.filter(isSpent))], lacking };
}

/** Finds a second use of an approval, a nonce or other evidence that works once. */
function reuses(spent: readonly Grounded[]): Finding[] {
  const uses = spent.flatMap(({ admission, signed, demands }) =>
    [...singleUses(signed, Array.isArray(demands) ? demands : [])].map(([key, name]) => ({ admission, key, name })),
  );
  return [...grouped(uses, ({ key }) => key).values()].flatMap(([first, ...later]) =>
    later.map(({ admission, name }) => {
      const message = `${name} was used before, by ${first.admission.file.path}`;
      return faultIn(admission, overBudget, { pointer: "/evidence", message });
    }),
  );
}

function drawsOf(chain: Grounded): Draw[] {
  const receipt = chain.admission.value;
  const draws = new Map<string, Draw>();
  const stated = dig(receipt, "budgets");
  for (const charge of isArray(stated) ? stated : []) {
    const [id, use, maxUses, maxTotal] = ["id", "use", "max_uses", "max_total"].map((key) => dig(charge, key));
    if (isText(id)) draws.set(id, { id, chain, use, maxUses, maxTotal });
  }
  for (const budget of budgetsOf(chain)) {
    const { id, maxUses, maxTotal } = budget;
    const use = (draws.get(id) ?? draws.get(budget.formerId))?.use;
    draws.delete(budget.formerId);
    draws.set(id, { id, chain, use, maxUses, maxTotal });
  }
  return [...draws.values()];
}

/** Those of the evidence and the policy that were sent. */
function budgetsOf({ admission, granted: request, signed, policy, demands }: Grounded): Budget[] {
  const [movesMoney, now] = [request.constraints?.max_amount !== undefined, epochMs(admission.value.issued_at)];
  const rules = Array.isArray(demands) ? demands : [];
  return listBudgets({ signed, demands: rules, policy, request, now, movesMoney }).filter(hasTotal);
}

/** A policy's limit may have been changed between admissions, so the highest that any of them states is the one that must hold. */
function addUp(id: string, draws: readonly Draw[]): { total: BudgetTotal; excess: string | undefined } {
  const total: BudgetTotal = { id, uses: draws.length };
  const name = `the budget ${show(id)}`;
  let excess: string | undefined;
  if (draws.length > 0 && draws.every(({ maxUses }) => typeof maxUses === "number")) {
    total.maxUses = draws.reduce((most, { maxUses }) => Math.max(most, Number(maxUses)), 0);
    if (total.uses > total.maxUses)
      excess = `${name} allows ${countOf(total.maxUses, "use")}, but has ${total.uses} admissions`;
  }
  const known = (amounts: (Decimal | undefined)[]): Decimal[] => amounts.filter((amount) => amount !== undefined);
  const limit = known(draws.map(({ maxTotal }) => amountOf(maxTotal)))
    .sort((a, b) => a.cmp(b))
    .at(-1);
  if (!limit) return { total, excess };
  const spent = sumDecimals(
    known(draws.map(({ chain }) => amountOf(dig(admittedConstraints(chain.admission.value), "max_amount")))),
  );
  const currency = String(draws.map(({ maxTotal }) => dig(maxTotal, "currency")).find(isText));
  Object.assign(total, { spent: formatDecimal(spent), maxTotal: formatDecimal(limit), currency });
  if (spent.gt(limit))
    excess = `${name} allows ${formatDecimal(limit)} ${currency}, but its ${draws.length} admissions add up to ${formatDecimal(spent)}`;
  return { total, excess };
}

// Adds up each budget over the calls that drew on it, in the order in which they were admitted.
import { countOf, type Finding, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import type { Budget } from "../../admit/budgets.js";
import type { Charge } from "../../admit/receipts.js";
import { readMoneyValue, type Decimal, formatDecimal, parseDecimal } from "../../check/money.js";
import { overBudget } from "../../check/rules/receipts.js";
import { isText, type Unchecked } from "../../check/values.js";
import type { BudgetTotal } from "../summary.js";
import { type Call, isSpent } from "./calls.js";
import { blamePosition, describePosition, type Position } from "./files.js";

/** What one source says that a budget allows. */
type Limits = Pick<Unchecked<Charge>, "max_uses" | "max_total">;

interface Tally {
  id: string;
  name: string;
  uses: number;
  /** By currency. */
  spent: Map<unknown, Decimal>;
  /** How many receipts drew on it, and the highest number that one of them gives its own use. */
  receipts: number;
  lastUse: number;
  /** Those of the last call. */
  limits: Limits[];
  /** A grant's newest authority so far. An older one is held to its limits too. */
  newest?: Budget;
  excess?: Finding;
}

export function addUpBudgets(calls: readonly Call[]): {
  budgets: BudgetTotal[];
  findings: Finding[];
  lacking: string[];
} {
  const ordered = sortCalls(calls.filter(({ state }) => state !== "denied"));
  const tallies = new Map<string, Tally>();
  for (const call of ordered) {
    for (const [id, { charge, budgets }] of listDraws(call)) {
      const name = isText(charge?.name) ? charge.name : (budgets[0]?.name ?? id);
      const tally: Tally = tallies.get(id) ?? {
        id,
        name,
        uses: 0,
        spent: new Map(),
        receipts: 0,
        lastUse: 0,
        limits: [],
      };
      tallies.set(id, tally);
      for (const budget of budgets) followGrant(tally, budget, tallies);
      // The limits of the evidence and the policy that were sent hold whatever the receipt says.
      const stated = [...budgets, ...(tally.newest ? [tally.newest] : [])].map(({ maxUses, maxTotal }) => ({
        max_uses: maxUses,
        max_total: maxTotal,
      }));
      tally.limits = [...(charge ? [charge] : []), ...stated];
      tally.receipts++;
      if (typeof charge?.use === "number") tally.lastUse = Math.max(tally.lastUse, charge.use);
      if (isSpent(call)) draw(tally, call);
    }
  }
  const all = [...tallies.values()];
  return {
    budgets: all.filter(({ limits }) => limits.length > 0).map(describeTally),
    findings: [...all.flatMap(({ excess }) => excess ?? []), ...findReuses(ordered.filter(isSpent))],
    lacking: all.flatMap(({ name, receipts, lastUse }) =>
      lastUse > receipts
        ? `${countOf(lastUse - receipts, "earlier admission receipt")} of the budget ${show(name)}`
        : [],
    ),
  };
}

/** Replicas' clocks may differ, so one log's own order is better than theirs. */
function sortCalls(calls: Call[]): Call[] {
  const isOneLog = calls.every(({ log }) => log && log.id === calls[0]?.log?.id);
  const readUse = ({ charges }: Call): number => Number(charges[0]?.use ?? 0);
  return calls.sort((a, b) =>
    isOneLog ? (a.log?.entry ?? 0) - (b.log?.entry ?? 0) : a.time - b.time || readUse(a) - readUse(b),
  );
}

/** By budget id. A receipt from before authorities shared a grant drew on its own evidence alone. */
function listDraws({ charges, budgets }: Call): Map<string, { charge?: Unchecked<Charge>; budgets: Budget[] }> {
  const draws: ReturnType<typeof listDraws> = new Map();
  for (const charge of charges) if (isText(charge?.id)) draws.set(charge.id, { charge, budgets: [] });
  for (const budget of budgets) {
    const id = !draws.has(budget.id) && draws.has(budget.formerId) ? budget.formerId : budget.id;
    draws.set(id, { ...draws.get(id), budgets: [...(draws.get(id)?.budgets ?? []), budget] });
  }
  return draws;
}

/** Notes a grant's newest authority, and takes over what an authority spent before it was part of the grant. */
function followGrant(tally: Tally, budget: Budget, tallies: ReadonlyMap<string, Tally>): void {
  if (!budget.authority || tally.id !== budget.id) return;
  const newest = tally.newest?.authority;
  if (!newest || compareInstants(budget.authority.issued_at, newest.issued_at) > 0) tally.newest = budget;
  const former = tallies.get(budget.formerId);
  if (!former?.limits.length) return;
  tally.uses += former.uses;
  for (const [currency, spent] of former.spent) tally.spent.set(currency, spent.plus(tally.spent.get(currency) ?? 0));
  former.limits = [];
}

/** A limit may be lowered below what is already spent, so each call is held to the limits of its own time. */
function draw(tally: Tally, { amount, position }: Call): void {
  tally.uses++;
  const added = parseDecimal(amount?.value ?? "0");
  if (amount) tally.spent.set(amount.currency, added.plus(tally.spent.get(amount.currency) ?? 0));
  const { uses, maxUses = Infinity, spent = "0", maxTotal, currency } = describeTally(tally);
  let excess = uses > maxUses && `allows ${countOf(maxUses, "use")}, but has ${uses} admissions`;
  if (maxTotal !== undefined && added.gt(0) && parseDecimal(spent).gt(maxTotal)) {
    excess = `allows ${maxTotal} ${currency ?? ""}, but its ${uses} admissions add up to ${spent}`;
  }
  if (excess)
    tally.excess = blamePosition(position, overBudget, {
      pointer: "",
      message: `the budget ${show(tally.name)} ${excess}`,
    });
}

/** Against the lowest of its limits. */
function describeTally({ id, name, uses, spent, limits }: Tally): BudgetTotal {
  const total: BudgetTotal = { id, name, uses };
  let lowest: Decimal | undefined;
  for (const { max_uses: maxUses, max_total: money } of limits) {
    if (typeof maxUses === "number") total.maxUses = Math.min(maxUses, total.maxUses ?? Infinity);
    const limit = readMoneyValue(money);
    if (!limit || (lowest && (money?.currency !== total.currency || lowest.lte(limit)))) continue;
    [lowest, total.currency] = [limit, String(money?.currency)];
  }
  if (!lowest) return total;
  return {
    ...total,
    spent: formatDecimal(spent.get(total.currency) ?? parseDecimal("0")),
    maxTotal: formatDecimal(lowest),
  };
}

/** Finds a second use of an approval, a nonce or other evidence that works once. */
function findReuses(spent: readonly Call[]): Finding[] {
  const firsts = new Map<string, Position>();
  return spent.flatMap(({ once = [], position }) =>
    [...once].flatMap(([key, name]) => {
      const first = firsts.get(key);
      if (first)
        return blamePosition(position, overBudget, {
          pointer: "/evidence",
          message: `${name} was used before, by ${describePosition(first)}`,
        });
      firsts.set(key, position);
      return [];
    }),
  );
}

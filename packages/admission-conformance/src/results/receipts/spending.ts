// Adds up each budget over the calls that drew on it, in the order in which they were admitted.
import { formatCount, type Finding, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { type Budget, hasTotal, listBudgets } from "../../admit/budgets.js";
import { listSingleUses } from "../../admit/charge.js";
import type { Charge } from "../../admit/receipts.js";
import type { UncheckedAdmission } from "../../check/decision.js";
import { type Decimal, formatDecimal, parseDecimal, readMoneyValue } from "../../check/money.js";
import { overBudget } from "../../check/rules/jobs.js";
import { isText, listItems, type Unchecked } from "../../check/values.js";
import { readLogLink } from "../../wire/receipt-log.js";
import type { BudgetTotal, ReceiptTotals } from "../summary.js";
import type { Admission } from "./authority.js";
import { blamePosition, describePosition, type Position } from "./files.js";

/** A call that was admitted, as far as budgets are concerned. */
export interface Spender extends Position {
  /** `released`: the verifier says that nothing happened. */
  state: "open" | "executed" | "released";
  terms: Terms;
  /** What was admitted, or less if the verifier settled for less. */
  amount: string | undefined;
  /** Its number in its log, its time in milliseconds since the epoch, and its number among its first budget's uses. */
  entry: number;
  time: number;
  use: number;
}

/** What a call draws on. Most calls of a log draw on the same, and share one copy. */
interface Terms {
  log: string | undefined;
  currency: string;
  draws: Draw[];
  /** What it used that works once, by key, each with a name for people. */
  once: ReadonlyMap<string, string>;
}

interface Draw {
  tally: Tally;
  name: string;
  /** The place of the charge among the receipt's `budgets`, or -1. */
  chargeIndex: number;
  /** Those of the evidence and the policy that were sent. They hold whatever the receipt says. */
  budgets: Budget[];
  /** The lowest of theirs and the receipt's. */
  limit: Limit;
}

/** What a budget allows. */
interface Limit {
  maxUses: number;
  maxTotal: Decimal | undefined;
  currency: string;
}

interface Tally {
  id: string;
  name?: string;
  uses: number;
  /** By currency. */
  spent: Map<string, Decimal>;
  /** How many receipts drew on it, and the highest number that one of them gives its own use. */
  receipts: number;
  lastUse: number;
  /** That of the last call. It has none once a grant has taken over its spending. */
  limit?: Limit | undefined;
  /** A grant's newest authority so far. An older one is held to its limits too. */
  newest?: { issuedAt: string; limit: Limit };
  excess?: Finding;
}

type Charges = readonly (Unchecked<Charge> | null)[];

const ZERO = parseDecimal("0");
const NO_LIMIT = readLimit(undefined, undefined);

export class Spending {
  private readonly tallies = new Map<string, Tally>();
  private readonly terms = new Map<string, Terms>();

  /** Notes what an admission draws on. It is charged later, when all outcomes are known. */
  readTerms(admission: Admission, currency: string, now: number): Terms {
    const { receipt, granted: request, signed, demands, policy, movesMoney } = admission;
    const charges = listItems<Charge>((receipt as UncheckedAdmission).budgets);
    const budgets = listBudgets({ signed, demands, policy, request, now, movesMoney }).filter(hasTotal);
    const [log, once] = [readLogLink(receipt)?.id, listSingleUses(signed, demands)];
    const parts: unknown[] = [log, currency, charges.length, budgets.length, ...once];
    for (const one of charges) parts.push(one?.id, one?.name, one?.max_uses, ...spellMoney(one?.max_total));
    for (const one of budgets) parts.push(one.id, one.formerId, one.name, one.maxUses, ...spellMoney(one.maxTotal));
    const key = JSON.stringify(parts);
    const terms = this.terms.get(key) ?? { log, currency, draws: this.listDraws(charges, budgets, currency), once };
    this.terms.set(key, terms);
    for (const { tally, chargeIndex } of terms.draws) {
      const use = chargeIndex < 0 ? undefined : charges[chargeIndex]?.use;
      tally.receipts++;
      if (typeof use === "number") tally.lastUse = Math.max(tally.lastUse, use);
    }
    return terms;
  }

  /** A receipt from before authorities shared a grant drew on its own evidence alone. */
  private listDraws(charges: Charges, budgets: readonly Budget[], currency: string): Draw[] {
    const draws = new Map<string, Draw>();
    for (const [chargeIndex, charge] of charges.entries()) {
      if (!isText(charge?.id)) continue;
      const [name, limit] = [isText(charge.name) ? charge.name : "", readLimit(charge.max_uses, charge.max_total)];
      draws.set(charge.id, { tally: this.openTally(charge.id), name, chargeIndex, budgets: [], limit });
    }
    for (const budget of budgets) {
      const id = !draws.has(budget.id) && draws.has(budget.formerId) ? budget.formerId : budget.id;
      const draw = draws.get(id) ?? {
        tally: this.openTally(id),
        name: "",
        chargeIndex: -1,
        budgets: [],
        limit: NO_LIMIT,
      };
      draw.name ||= budget.name;
      draw.budgets.push(budget);
      draw.limit = findLower(draw.limit, readLimit(budget.maxUses, budget.maxTotal), currency);
      draws.set(id, draw);
    }
    return [...draws.values()];
  }

  private openTally(id: string): Tally {
    const tally = this.tallies.get(id) ?? { id, uses: 0, spent: new Map(), receipts: 0, lastUse: 0 };
    this.tallies.set(id, tally);
    return tally;
  }

  /** Charges each call, and finds a budget that is exceeded and a second use of what works once. */
  addUp(
    calls: readonly Spender[],
  ): Pick<ReceiptTotals, "budgets" | "amounts"> & { findings: Finding[]; lacking: string[] } {
    const [tallies, reuses, firstUses] = [new Set<Tally>(), [] as Finding[], new Map<string, Position>()];
    const sums = new Map<string, Decimal>();
    for (const call of sortCalls(calls)) {
      const { draws, currency, once } = call.terms;
      for (const draw of draws) tallies.add(this.adoptLimits(draw, currency));
      if (call.state === "released") continue;
      const amount = call.amount === undefined ? undefined : parseDecimal(call.amount);
      if (amount) addTo(sums, currency, amount);
      for (const { tally } of draws) charge(tally, call, amount);
      for (const [key, name] of once) {
        const first = firstUses.get(key) ?? call;
        firstUses.set(key, first);
        if (first === call) continue;
        const message = `${name} was used before, by ${describePosition(first)}`;
        reuses.push(blamePosition(call, overBudget, { pointer: "/evidence", message }));
      }
    }
    const all = [...tallies];
    return {
      budgets: all.filter(({ limit }) => limit).map(describeTally),
      amounts: [...sums].map(([currency, sum]) => ({ currency, value: formatDecimal(sum) })),
      findings: [...all.flatMap(({ excess }) => excess ?? []), ...reuses],
      lacking: all
        .filter(({ receipts, lastUse }) => lastUse > receipts)
        .map(
          (one) =>
            `${formatCount(one.lastUse - one.receipts, "earlier admission receipt")} of the budget ${show(one.name)}`,
        ),
    };
  }

  /** Notes a grant's newest authority, and takes over what an authority spent before it was part of the grant. */
  private adoptLimits({ tally, name, budgets, limit }: Draw, currency: string): Tally {
    tally.name ??= name || tally.id;
    for (const { id, formerId, authority, maxUses, maxTotal } of budgets) {
      if (!authority || tally.id !== id) continue;
      if (!tally.newest || compareInstants(authority.issued_at, tally.newest.issuedAt) > 0)
        tally.newest = { issuedAt: authority.issued_at, limit: readLimit(maxUses, maxTotal) };
      const former = this.tallies.get(formerId);
      if (!former?.limit) continue;
      tally.uses += former.uses;
      for (const [unit, spent] of former.spent) addTo(tally.spent, unit, spent);
      former.limit = undefined;
    }
    tally.limit = tally.newest ? findLower(limit, tally.newest.limit, currency) : limit;
    return tally;
  }
}

/** A number may have more digits than `JSON.stringify` would write. */
function spellMoney(money: Unchecked<Charge>["max_total"]): unknown[] {
  return [money?.currency, typeof money?.value === "number" ? readMoneyValue(money)?.toFixed() : money?.value];
}

function readLimit(maxUses: unknown, money: Unchecked<Charge>["max_total"]): Limit {
  const maxTotal = readMoneyValue(money);
  return { maxUses: typeof maxUses === "number" ? maxUses : Infinity, maxTotal, currency: String(money?.currency) };
}

/** Of totals in two currencies, the one that limits a call in `currency`. */
function findLower(a: Limit, b: Limit, currency: string): Limit {
  const maxUses = Math.min(a.maxUses, b.maxUses);
  if (!a.maxTotal || !b.maxTotal) return { ...(a.maxTotal ? a : b), maxUses };
  const isSecond = a.currency === b.currency ? b.maxTotal.lt(a.maxTotal) : b.currency === currency;
  return { ...(isSecond ? b : a), maxUses };
}

function addTo(sums: Map<string, Decimal>, currency: string, amount: Decimal): void {
  sums.set(currency, amount.plus(sums.get(currency) ?? ZERO));
}

/** Replicas' clocks may differ, so one log's own order is better than theirs. */
function sortCalls(calls: readonly Spender[]): Spender[] {
  const isOneLog = calls.every(({ terms: { log } }) => log !== undefined && log === calls[0]?.terms.log);
  return calls.toSorted(isOneLog ? (a, b) => a.entry - b.entry : (a, b) => a.time - b.time || a.use - b.use);
}

/** A limit may be lowered below what is already spent, so each call is held to the limits of its own time. */
function charge(tally: Tally, call: Spender, amount: Decimal | undefined): void {
  const uses = ++tally.uses;
  if (amount) addTo(tally.spent, call.terms.currency, amount);
  const { maxUses, maxTotal, currency } = tally.limit ?? NO_LIMIT;
  const spent = tally.spent.get(currency) ?? ZERO;
  let excess = uses > maxUses && `allows ${formatCount(maxUses, "use")}, but has ${uses} admissions`;
  if (maxTotal && spent.gt(maxTotal) && amount?.gt(ZERO))
    excess = `allows ${formatDecimal(maxTotal)} ${currency}, but its ${uses} admissions add up to ${formatDecimal(spent)}`;
  if (!excess) return;
  tally.excess = blamePosition(call, overBudget, { pointer: "", message: `the budget ${show(tally.name)} ${excess}` });
}

function describeTally({ id, name = id, uses, spent, limit = NO_LIMIT }: Tally): BudgetTotal {
  const { maxUses, maxTotal, currency } = limit;
  const money = maxTotal && {
    currency,
    spent: formatDecimal(spent.get(currency) ?? ZERO),
    maxTotal: formatDecimal(maxTotal),
  };
  return { id, name, uses, ...(maxUses < Infinity && { maxUses }), ...money };
}

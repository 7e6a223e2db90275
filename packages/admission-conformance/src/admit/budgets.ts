import Big from "big.js";
import { digestOf } from "../check/canonical/digest.js";
import { type Limits, type Money, moneyText, nameOf, narrowFurther, type Narrowing } from "./gates/limits.js";
import { amountOf, type Decimal, formatDecimal } from "../check/money.js";
import { refuse, type Refusal } from "../wire/refusal.js";
import type { AdmissionRequest, EvidenceClaims, Policy } from "../check/schema/index.js";
import type { Demands } from "./gates/policy.js";
import type { Signed } from "./gates/evidence.js";

/** A limit across requests. */
export interface Budget {
  /** Its key in the store, and its name in receipts. */
  id: string;
  /** The URI of the evidence that sets it; undefined for the policy. */
  source: string | undefined;
  maxTotal: Money | undefined;
  maxUses: number | undefined;
  keepUntil: number;
}

/** What a receipt says of each budget that its admission drew on. */
export interface Charge {
  id: string;
  /** This admission's number among the budget's uses, from 1. */
  use: number;
  max_uses?: number;
  max_total?: { currency: string; value: string };
  /** What this admission took from `max_total`. */
  amount?: string;
}

export interface Usage {
  uses: number;
  spent: Decimal;
}

const identities = new WeakMap<EvidenceClaims, string>();

const hasTotals = ({ max_total, max_uses }: Limits): boolean => max_total !== undefined || max_uses !== undefined;

/** A piece of evidence is known by what it says, so to sign it again, lay it out anew or cite it twice gains nothing. */
export function identityOf(claims: EvidenceClaims): string {
  const identity = identities.get(claims) ?? digestOf(claims).value;
  identities.set(claims, identity);
  return identity;
}

/** For a tool that moves no money. */
export function withoutMoney<T extends object>(limits: T): T {
  return { ...limits, max_amount: undefined, max_total: undefined };
}

export function evidenceBudget({ uri, claims }: Signed, limits: Limits, keepUntil: number): Budget | undefined {
  if (!hasTotals(limits)) return undefined;
  return {
    id: `evidence:${identityOf(claims)}`,
    source: uri,
    maxTotal: limits.max_total,
    maxUses: limits.max_uses,
    keepUntil,
  };
}

/** The policy's version is no part of the id, so that editing a policy does not refill its budgets. */
export function policyBudget(
  demands: Demands,
  policy: Policy,
  request: AdmissionRequest,
  now: number,
): Budget | undefined {
  if (!hasTotals(demands)) return undefined;
  const { name = "", budget_per: per = "verifier", budget_period_seconds: seconds, max_total, max_uses } = demands;
  const start = seconds === undefined ? undefined : now - (now % (seconds * 1000));
  const period = start === undefined ? "" : `${new Date(start).toISOString()}/PT${seconds ?? 0}S`;
  const holder = per === "verifier" ? "" : `${per} ${request[per]}`;
  const id = `policy:${JSON.stringify([policy.issuer.id, policy.policy_id, name, holder, period, max_total?.currency ?? ""])}`;
  const keepUntil = start === undefined ? Infinity : start + (seconds ?? 0) * 1000;
  return { id, source: undefined, maxTotal: max_total, maxUses: max_uses, keepUntil };
}

/** Throws if the value is damaged, since to start again from nothing would refill the budget. */
export function readUsage(value = "0 0"): Usage {
  const [, uses, spent] = /^(\d+) (\d+(?:\.\d+)?)$/.exec(value) ?? [];
  if (uses === undefined || spent === undefined) throw new Error("the record of a budget in the store is damaged");
  return { uses: Number(uses), spent: new Big(spent) };
}

export function writeUsage({ uses, spent }: Usage): string {
  return `${uses} ${formatDecimal(spent)}`;
}

/** Lowers the amount to what is left of a budget, or refuses if nothing is. */
export function fitBudget(narrowing: Narrowing, budget: Budget, { uses, spent }: Usage): Narrowing | Refusal {
  const { source, maxTotal, maxUses } = budget;
  const exhausted = (what: string): Refusal =>
    refuse("BUDGET_EXHAUSTED", { pointer: "", message: `${nameOf(budget)} allows ${what}, and that is used up` });
  if (maxUses !== undefined && uses >= maxUses) return exhausted(maxUses === 1 ? "one use" : `${maxUses} uses`);
  const left = amountOf(maxTotal)?.minus(spent);
  if (!maxTotal || !left) return narrowing;
  if (left.lte("0")) return exhausted(`${moneyText(maxTotal)} ${maxTotal.currency} in total`);
  const max_amount = { currency: maxTotal.currency, value: formatDecimal(left) };
  return narrowFurther(narrowing, [{ limits: { max_amount }, source }]);
}

export function chargeOf({ id, maxTotal, maxUses }: Budget, usage: Usage, granted: AdmissionRequest): Charge {
  const charge: Charge = { id, use: usage.uses + 1 };
  if (maxUses !== undefined) charge.max_uses = maxUses;
  if (maxTotal) {
    charge.max_total = { currency: maxTotal.currency, value: moneyText(maxTotal) };
    charge.amount = moneyText(granted.constraints?.max_amount as Money);
  }
  return charge;
}

// Limits across requests: which budgets a request draws on, and the account that a store keeps for each.
import { InputError } from "@crossfoot/core";
import { compareInstants, epochMs } from "@crossfoot/core/formats";
import Big from "big.js";
import { digestOf, sha256Hex } from "../check/canonical/digest.js";
import { readMoneyValue, formatDecimal } from "../check/money.js";
import type { AdmissionRequest, EvidenceClaims, Policy } from "../check/schema/index.js";
import { refuse, type Refusal } from "../wire/refusal.js";
import type { SignedEvidence } from "./gates/evidence.js";
import { type Limits, type Money, formatMoney, describeSource } from "./gates/limits.js";
import { AUTHORITY_TYPES, type RuleSet, isBound, withoutMoney } from "./gates/policy.js";
import type { Charge } from "./receipts.js";
import type { State } from "./store/commit-queue.js";

export interface Budget {
  /** What receipts call it. Each period of a budget that refills has its own. */
  id: string;
  /** What stores and receipts called it before authorities shared a grant. For most budgets that is `id`. */
  formerId: string;
  /** The key of its account in the store. */
  key: string;
  /** What people call it. */
  name: string;
  /** The URI of the evidence that sets it; undefined for the policy. */
  source: string | undefined;
  maxTotal: Money | undefined;
  maxUses: number | undefined;
  period?: { seconds: number; end: number } | undefined;
  /** The authority that was cited, if the budget is a grant. */
  authority?: EvidenceClaims;
  keepUntil: number;
}

/** What it takes to give a charge back. */
export interface Draw {
  key: string;
  /** The budget's id, and then those of the other tallies that were charged with it. */
  tallies: string[];
  amount?: { currency: string; value: string };
}

/** What was used in one period, or ever. */
interface Tally {
  id: string;
  period?: { seconds: number; end: number } | undefined;
  uses: number;
  /** How many of the uses have receipts under this id. The rest were carried over. */
  numbered: number;
  /** By currency. */
  spent: Record<string, string>;
}

type Caps = Pick<Limits, "max_amount" | "max_total" | "max_uses">;

export interface Account {
  key: string;
  name: string;
  /** A budget whose period was edited has several, and all are charged, so that editing it back refills nothing. */
  tallies: Tally[];
  /** The tally and the limits of the last request. */
  current: { id: string; limits: Caps };
  /** What a grant's newest authority allows. */
  latest?: { issuedAt: string; limits: Caps };
  revoked?: true;
  /** The `formerId`s whose spending has been taken over. */
  absorbed?: string[];
  /** Absent for ever. */
  keepUntil?: number | undefined;
}

/** How a budget stands. */
export interface Spending {
  name: string;
  uses: number;
  maxUses?: number | undefined;
  /** What is settled, and what is reserved. These three are there if the budget limits money. */
  spent?: string;
  maxTotal?: string;
  currency?: string;
  refillsAt?: string;
  revoked?: true | undefined;
}

export const ACCOUNTS = "budget:";

const identities = new WeakMap<EvidenceClaims, string>();

/** A piece of evidence is known by what it says, so to sign it again, lay it out anew or cite it twice gains nothing. */
export function identifyEvidence(claims: EvidenceClaims): string {
  const identity = identities.get(claims) ?? digestOf(claims).value;
  identities.set(claims, identity);
  return identity;
}

export interface BudgetQuery {
  signed: readonly SignedEvidence[];
  demands: readonly RuleSet[];
  policy: Policy | undefined;
  request: Pick<AdmissionRequest, "actor" | "principal">;
  /** Milliseconds since the epoch. */
  now: number;
  /** If false, limits on money do not apply. */
  movesMoney: boolean;
}

/** The budgets of some evidence and rules. A grant is listed even with no total, since a newer authority may set one. */
export function listBudgets({ signed, demands, policy, request, now, movesMoney }: BudgetQuery): Budget[] {
  const budgets = signed.map((one) => findEvidenceBudget(one, policy?.rules.clock_tolerance_seconds));
  if (!movesMoney) for (const budget of budgets) budget.maxTotal = undefined;
  for (const rules of demands) {
    if (policy && (rules.max_uses !== undefined || rules.max_total)) {
      budgets.push(findPolicyBudget(movesMoney ? rules : withoutMoney(rules), policy, request, now));
    }
  }
  return budgets.filter((budget) => budget.authority ?? hasTotal(budget));
}

export function hasTotal({ maxTotal, maxUses }: Budget): boolean {
  return maxTotal !== undefined || maxUses !== undefined;
}

/** Authorities from one issuer for one subject and audience are one grant, unless their ids differ or they work once. */
export function findEvidenceBudget(
  { uri, claims }: Pick<SignedEvidence, "uri" | "claims">,
  toleranceSeconds = 0,
): Budget {
  const { evidence_type: type, issuer, subject, audience, constraints } = claims;
  const formerId = `evidence:${identifyEvidence(claims)}`;
  const budget = { formerId, source: uri, maxTotal: constraints?.max_total, maxUses: constraints?.max_uses };
  const worksOnce = isBound(claims) || claims.transaction_id !== undefined || claims.nonce !== undefined;
  if (worksOnce || !AUTHORITY_TYPES.includes(type)) {
    const keepUntil = epochMs(claims.expires_at) + toleranceSeconds * 1000;
    return { id: formerId, key: ACCOUNTS + formerId, name: `${type} from ${issuer}`, keepUntil, ...budget };
  }
  const { id: own, permit_id, evidence_id } = claims as { id?: unknown; permit_id?: unknown; evidence_id?: unknown };
  const label = own ?? permit_id ?? evidence_id;
  const id = `grant:${sha256Hex(JSON.stringify([issuer, subject.actor, subject.principal, audience, label]))}`;
  const name = `grant${typeof label === "string" ? ` ${label}` : ""} from ${issuer} to ${subject.actor}`;
  return { id, key: ACCOUNTS + id, name, authority: claims, keepUntil: Infinity, ...budget };
}

/** Neither the policy's version nor the limit nor the period is part of the key, so editing them refills nothing. */
function findPolicyBudget(rules: RuleSet, policy: Policy, request: BudgetQuery["request"], now: number): Budget {
  const { name = "", budget_per: per = "verifier", budget_period_seconds: seconds = 0, max_total, max_uses } = rules;
  const holder = per === "verifier" ? "" : `${per} ${request[per]}`;
  const identify = (period: string): string =>
    `policy:${JSON.stringify([policy.issuer.id, policy.policy_id, name, holder, period, max_total?.currency ?? ""])}`;
  const lasting = identify("");
  const start = now - (now % (seconds * 1000));
  const period = seconds === 0 ? undefined : { seconds, end: start + seconds * 1000 };
  const id = period ? identify(`${new Date(start).toISOString()}/PT${seconds}S`) : lasting;
  return {
    id,
    formerId: id,
    key: ACCOUNTS + lasting,
    name: (name || policy.policy_id) + (holder && ` of the ${holder}`),
    source: undefined,
    maxTotal: max_total,
    maxUses: max_uses,
    period,
    keepUntil: period?.end ?? Infinity,
  };
}

/** The keys that `openAccount` reads. */
export function listAccountKeys(budgets: readonly Budget[]): string[] {
  return [...budgets.map(({ key }) => key), ...budgets.map(({ formerId }) => formerId)];
}

/** A budget's account, brought up to date with this request's period, limits and authority. It is not yet saved. */
export function openAccount(budget: Budget, state: State, now: number): Account {
  const { id, key, name, period, maxTotal, maxUses, authority } = budget;
  const limits: Caps = {};
  if (maxTotal) limits.max_total = maxTotal;
  if (maxUses !== undefined) limits.max_uses = maxUses;
  const account = readAccount(key, state) ?? { key, name, tallies: [], current: { id, limits } };
  const last = account.tallies.find((tally) => tally.id === account.current.id);
  // A period is kept through the next one, for a replica whose clock is behind.
  account.tallies = account.tallies.filter(({ period }) => !period || now < period.end + period.seconds * 1000);
  if (!account.tallies.some((tally) => tally.id === id)) {
    const carried = last && isRunning(last, now) && last.period?.seconds !== period?.seconds ? last : undefined;
    account.tallies.push({ id, period, uses: carried?.uses ?? 0, numbered: 0, spent: { ...carried?.spent } });
  }
  account.current = { id, limits: authority ? followLatest(account, authority) : limits };
  const keepUntil = Math.max(budget.keepUntil, ...account.tallies.map((tally) => tally.period?.end ?? 0));
  const lasts = keepUntil === Infinity || (period && account.tallies.some((tally) => !tally.period));
  account.keepUntil = lasts ? undefined : keepUntil;
  absorbFormerUsage(account, budget, state.get(budget.formerId));
  return account;
}

export function saveAccount(account: Account, state: State): void {
  state.set(account.key, JSON.stringify(account), account.keepUntil ?? Infinity);
}

function readAccount(key: string, state: State): Account | undefined {
  const value = state.get(key);
  return value === undefined ? undefined : (JSON.parse(value) as Account);
}

/** Notes an authority that is its grant's newest, and gives its limits. An older one is held to the newest's too. */
function followLatest(account: Account, { issued_at: issuedAt, constraints = {} }: EvidenceClaims): Caps {
  const { max_amount, max_total, max_uses } = constraints;
  const own = JSON.parse(JSON.stringify({ max_amount, max_total, max_uses })) as Caps;
  const { latest } = account;
  const order = latest ? compareInstants(issuedAt, latest.issuedAt) : 1;
  if (!latest || order > 0) {
    // A newer authority that is silent on a limit does not lift what an earlier one lowered it to.
    account.latest = { issuedAt, limits: { ...latest?.limits, ...own } };
    return own;
  }
  const lowest = chooseLowest(own, latest.limits);
  if (order === 0) latest.limits = lowest;
  return lowest;
}

/** In another currency, the newer limit stands. */
function chooseLowest(older: Caps, newer: Caps): Caps {
  const lowest = { ...older, ...newer };
  if (older.max_uses !== undefined) lowest.max_uses = Math.min(older.max_uses, newer.max_uses ?? Infinity);
  for (const name of ["max_amount", "max_total"] as const) {
    const [old, recent] = [older[name], newer[name]];
    if (old && old.currency === recent?.currency && toDecimal(old).lt(toDecimal(recent))) lowest[name] = old;
  }
  return lowest;
}

/** Earlier releases kept "USES SPENT" under a key for each piece of evidence and each period. */
function absorbFormerUsage(account: Account, { id, formerId, maxTotal, authority }: Budget, value?: string): void {
  if (value === undefined || account.absorbed?.includes(formerId)) return;
  const [, uses, spent] = /^(\d+) (\d+(?:\.\d+)?)$/.exec(value) ?? [];
  // To start again from nothing would refill the budget.
  if (uses === undefined || spent === undefined) throw new InputError("the record of a budget in the store is damaged");
  const currency = (maxTotal ?? authority?.constraints?.max_total)?.currency;
  const tally = findCurrentTally(account);
  addToTally(tally, Number(uses), currency === undefined ? undefined : { currency, value: spent });
  if (id === formerId) tally.numbered += Number(uses);
  account.absorbed = [...(account.absorbed ?? []), formerId];
}

/** What is left of the total, in the total's own form: `20.00` of `50.00`. */
export function findRemainder(account: Account): (Money & { value: string }) | undefined {
  const total = account.current.limits.max_total;
  if (!total) return undefined;
  const left = toDecimal(total).minus(findCurrentTally(account).spent[total.currency] ?? "0");
  return { currency: total.currency, value: formatLike(left.lt(0) ? new Big(0) : left, total) };
}

export function isAnyRevoked(budgets: readonly Budget[], state: State): boolean {
  return budgets.some(({ key }) => readAccount(key, state)?.revoked);
}

/** Refuses a budget that is revoked, or has no use left. */
export function checkAccount(account: Account, budget: Budget): Refusal | undefined {
  if (account.revoked) return refuse("STATUS_REVOKED", `the ${budget.name} is revoked`);
  const { max_uses: uses } = account.current.limits;
  if (uses === undefined || findCurrentTally(account).uses < uses) return undefined;
  return refuseAsExhausted(budget, `allows ${uses === 1 ? "one use" : `${uses} uses`}, and that is used up`);
}

export function refuseAsExhausted(budget: Budget, what: string): Refusal {
  const { source, name, period } = budget;
  const who = source === undefined ? `the policy's budget ${JSON.stringify(name)}` : describeSource(budget);
  const refill = period ? `; it refills at ${new Date(period.end).toISOString()}` : "";
  return refuse("BUDGET_EXHAUSTED", `${who} ${what}${refill}`);
}

/** Takes one use, and `amount` if there is one, from every tally that is running. */
export function drawOn(account: Account, amount: Draw["amount"], now: number): { charge: Charge; draw: Draw } {
  const current = findCurrentTally(account);
  const tallies = [current, ...account.tallies.filter((tally) => tally !== current && isRunning(tally, now))];
  for (const tally of tallies) addToTally(tally, 1, amount);
  const { max_total: total, max_uses } = account.current.limits;
  const charge: Charge = { id: current.id, name: account.name, use: ++current.numbered };
  if (max_uses !== undefined) charge.max_uses = max_uses;
  if (total && amount) {
    charge.max_total = { currency: total.currency, value: formatMoney(total) };
    charge.amount = amount.value;
  }
  return { charge, draw: { key: account.key, tallies: tallies.map(({ id }) => id), ...(amount && { amount }) } };
}

/** Gives a draw back. With `paid`, the use stands, and only the rest of the amount goes back. */
export function giveBack({ key, tallies, amount }: Draw, state: State, paid?: string): void {
  const account = readAccount(key, state);
  if (!account) return;
  const change = amount && { ...amount, value: formatDecimal(new Big(paid ?? 0).minus(amount.value)) };
  for (const tally of account.tallies.filter(({ id }) => tallies.includes(id))) {
    addToTally(tally, paid === undefined ? -1 : 0, change);
    if (paid === undefined && tally.id === tallies[0]) tally.numbered--;
  }
  saveAccount(account, state);
}

export function describeAccount(account: Account, now: number): Spending {
  const { name, revoked, latest, current } = account;
  const { max_total: total, max_uses: maxUses } = latest?.limits ?? current.limits;
  const tally = findCurrentTally(account);
  const { uses, spent, period } = isRunning(tally, now) ? tally : { uses: 0, spent: {} as Tally["spent"] };
  return {
    ...{ name, uses, maxUses, revoked },
    ...(total && {
      spent: formatLike(new Big(spent[total.currency] ?? 0), total),
      maxTotal: formatMoney(total),
      currency: total.currency,
    }),
    ...(period && { refillsAt: new Date(period.end).toISOString() }),
  };
}

function findCurrentTally({ tallies, current }: Account): Tally {
  const tally = tallies.find(({ id }) => id === current.id);
  if (!tally) throw new InputError("the record of a budget in the store is damaged");
  return tally;
}

function isRunning({ period }: Tally, now: number): boolean {
  return !period || (now < period.end && now >= period.end - period.seconds * 1000);
}

function addToTally(tally: Tally, uses: number, amount: Draw["amount"]): void {
  tally.uses += uses;
  if (amount)
    tally.spent[amount.currency] = formatDecimal(new Big(amount.value).plus(tally.spent[amount.currency] ?? 0));
}

function toDecimal(money: Money): Big {
  return readMoneyValue(money) ?? new Big(0);
}

/** With at least as many decimals as `model` has. */
function formatLike(amount: Big, model: Money): string {
  return amount.toFixed(Math.max(countDecimals(formatMoney(model)), countDecimals(formatDecimal(amount))));
}

export function countDecimals(decimal: string): number {
  const point = decimal.indexOf(".");
  return point < 0 ? 0 : decimal.length - point - 1;
}

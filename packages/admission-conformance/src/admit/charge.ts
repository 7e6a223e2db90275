// The gates that need the store: replay and budgets. They run inside one of its steps, so nothing here waits.
import { show } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import Big from "big.js";
import { refuse, type Refusal } from "../wire/refusal.js";
import {
  type Account,
  type Budget,
  checkAccount,
  type Draw,
  drawOn,
  findRemainder,
  giveBack,
  identifyEvidence,
  listAccountKeys,
  listBudgets,
  openAccount,
  refuseAsExhausted,
  saveAccount,
} from "./budgets.js";
import type { Basis, Decision } from "./decide.js";
import { hashRequest } from "./gates/claims.js";
import type { SignedEvidence } from "./gates/evidence.js";
import { type Money, formatMoney, narrowFurther, type Narrowing } from "./gates/limits.js";
import { type RuleSet, isApproval, isHeld } from "./gates/policy.js";
import type { Charge } from "./receipts.js";
import type { State } from "./store/commit-queue.js";
import { USED } from "./store/store.js";

/** What a request would use up. */
export interface Usage {
  basis: Basis;
  /** The key of its id, which any decision uses up. A request that a gateway made has none, since it is never sent. */
  requestKey: string | undefined;
  /** What works once, by its key, with a name for people. It is used up only if the request may run. */
  once: Map<string, string>;
  budgets: Budget[];
  /** All that `charge` reads. */
  keys: string[];
}

/** What a request took from the store, so that it can be given back. */
export interface Taken {
  draws: Draw[];
  once: string[];
  request?: { key: string; value: string };
}

export interface Charged {
  verdict: Narrowing | Refusal;
  /** For the receipt. */
  charges: Charge[];
  taken: Taken;
}

/** A request that did not run holds nothing worth keeping for long, whatever expiry it states. */
const LONGEST_REQUEST_MEMORY_MS = 24 * 60 * 60 * 1000;

export function listUsage(basis: Basis): Usage {
  const { request, signed, demands, policy, call, now } = basis;
  const { actor, request_id: id, transaction_id: transaction } = request;
  const once = listSingleUses(signed, demands);
  if (call?.isRepeatable) {
    once.set(JSON.stringify(["transaction", actor, transaction]), `the transaction id ${show(transaction)}`);
  }
  const movesMoney = call?.movesMoney ?? true;
  const budgets = listBudgets({ signed, demands, policy, request, now: epochMs(now), movesMoney });
  const requestKey = call?.isForClient ? undefined : JSON.stringify(["request", actor, id]);
  const keys = [...(requestKey ? [requestKey, toUnscopedKey(id)] : []), ...once.keys(), ...listAccountKeys(budgets)];
  return { basis, requestKey, once, budgets, keys };
}

/** What the evidence has that works once: its keys in the store, each with a name for people. */
export function listSingleUses(signed: readonly SignedEvidence[], demands: readonly RuleSet[]): Map<string, string> {
  const once = new Map<string, string>();
  for (const { uri, claims } of signed) {
    const { issuer, nonce, evidence_type: type } = claims;
    if (nonce !== undefined) once.set(JSON.stringify(["nonce", issuer, nonce]), "a nonce of its evidence");
    if (isApproval(claims) || demands.some((each) => each.single_use_evidence_types?.includes(type))) {
      const name = `the evidence ${show(uri)}, which may be used once,`;
      once.set(JSON.stringify(["evidence", identifyEvidence(claims)]), name);
    }
  }
  return once;
}

/** Holds a decided request against what was used before, and records what it uses. */
export function charge(decided: Decision["verdict"], usage: Usage, state: State): Charged {
  const { basis, requestKey, once, budgets } = usage;
  const now = epochMs(basis.now);
  const taken: Taken = { draws: [], once: [] };
  const charges: Charge[] = [];
  const replay = checkReplay(usage, state);
  if (replay) return { verdict: replay, charges, taken };

  // Saved whatever the verdict: an authority that lowers its grant counts from the first time that it is seen.
  const accounts = new Map<string, { account: Account; budget: Budget }>();
  let fitted = decided;
  for (const budget of budgets) {
    const account = openAccount(budget, state, now);
    // The next budget may be the same grant, cited through another authority.
    if (budgets.length > 1) saveAccount(account, state);
    accounts.set(budget.key, { account, budget });
    if (fitted.ok) fitted = checkAccount(account, budget) ?? fitToAccount(fitted, account, budget, basis);
  }
  // A person is asked only if the budgets would allow it, and is asked about the whole amount.
  const isWaiting = fitted.ok && isHeld(fitted);
  const verdict = isWaiting ? decided : addRemainders(fitted, [...accounts.values()]);
  const granted = verdict.ok && !isWaiting ? verdict.request : undefined;

  const cap = granted?.constraints?.max_amount as Money | undefined;
  for (const { account } of accounts.values()) {
    const { max_total, max_uses } = account.current.limits;
    if (granted && ((max_total && cap) ?? max_uses) !== undefined) {
      const { charge, draw } = drawOn(account, cap && { currency: cap.currency, value: formatMoney(cap) }, now);
      charges.push(charge);
      taken.draws.push(draw);
    }
    saveAccount(account, state);
  }
  const { keepUntil } = basis;
  if (granted) taken.once = [...once.keys()];
  for (const key of taken.once) state.set(key, USED, keepUntil);
  if (requestKey !== undefined) {
    taken.request = { key: requestKey, value: isWaiting ? markAsHeld(basis) : USED };
    // Nothing else keeps a plain verifier from admitting the same request again with new dates.
    const isLasting = granted && !basis.call;
    const end = Math.min(epochMs(basis.expiresAt), now + LONGEST_REQUEST_MEMORY_MS);
    state.set(requestKey, taken.request.value, isLasting ? keepUntil : end);
  }
  return { verdict, charges, taken };
}

/** The keys that `release` reads. */
export function listTakenKeys({ draws, request }: Taken): string[] {
  return [...draws.map(({ key }) => key), ...(request ? [request.key] : [])];
}

/** Gives back what a request took, for an action that is sure not to have happened. */
export function release({ draws, once, request }: Taken, state: State, { freesRequestId = false } = {}): void {
  for (const draw of draws) giveBack(draw, state);
  for (const key of once) state.set(key, undefined, 0);
  // A held request may have come back and run meanwhile, and its id then stays used.
  if (freesRequestId && request && state.get(request.key) === request.value) state.set(request.key, undefined, 0);
}

/** A request that was held for approval may come back under its id, if it asks for the same. */
function checkReplay({ basis, requestKey, once }: Usage, state: State): Refusal | undefined {
  const replayed = (what: string): Refusal => refuse("REPLAY_DETECTED", `${what} has been used before`, "/request_id");
  if (requestKey !== undefined) {
    const [id, seen] = [basis.request.request_id, state.get(requestKey)];
    const isUsed = (seen !== undefined && seen !== markAsHeld(basis)) || state.get(toUnscopedKey(id)) !== undefined;
    if (isUsed) return replayed(`the request id ${show(id)}`);
  }
  for (const [key, name] of once) if (state.get(key) !== undefined) return replayed(name);
  return undefined;
}

/** Lowers the amount to what the grant's newest authority allows and to what is left, or refuses if that cannot be done. */
function fitToAccount(narrowing: Narrowing, account: Account, budget: Budget, { call }: Basis): Narrowing | Refusal {
  if (call?.movesMoney === false) return narrowing;
  const lowerTo = (max_amount: Money, from: Narrowing): Narrowing | Refusal =>
    narrowFurther(from, [{ limits: { max_amount }, source: budget.source }]);
  const fit = (lowered: Narrowing | Refusal): Narrowing | Refusal => (lowered.ok && call ? call.fit(lowered) : lowered);
  const { max_amount: cap, max_total: total } = account.current.limits;
  const capped = cap ? fit(lowerTo(cap, narrowing)) : narrowing;
  const left = findRemainder(account);
  if (!capped.ok || !left || !total) return capped;
  const whole = `${formatMoney(total)} ${total.currency}`;
  if (new Big(left.value).eq(0)) return refuseAsExhausted(budget, `allows ${whole} in total, and that is used up`);
  const lowered = lowerTo(left, capped);
  if (!lowered.ok || lowered === capped) return lowered;
  const fitted = fit(lowered);
  return fitted.ok ? fitted : refuseAsExhausted(budget, `has only ${left.value} ${left.currency} left of ${whole}`);
}

/** Whoever is told the most for one call would otherwise try that next, and be denied again. */
function addRemainders(verdict: Narrowing | Refusal, accounts: readonly { account: Account }[]): Narrowing | Refusal {
  if (verdict.ok || verdict.pointer !== "/constraints/max_amount") return verdict;
  const remainders = accounts.flatMap(({ account }) => {
    const left = findRemainder(account);
    return left ? `; ${left.value} ${left.currency} is left of the budget ${JSON.stringify(account.name)}` : [];
  });
  return { ...verdict, message: verdict.message + remainders.join("") };
}

function markAsHeld({ request }: Basis): string {
  return `held ${hashRequest(request)}`;
}

/** Stores were first written with ids that had no actor, and those still count. */
function toUnscopedKey(requestId: string): string {
  return JSON.stringify(["request", requestId]);
}

export function refuseForStore(cause: unknown): Refusal {
  return { ...refuse("REPLAY_STATE_UNAVAILABLE", { pointer: "", message: "the replay store failed" }), cause };
}

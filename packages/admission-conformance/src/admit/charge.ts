import { show } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { withDeadline } from "@crossfoot/core/run";
import type { AdmissionRequest } from "../check/schema/index.js";
import { type Refusal, refuse } from "../wire/refusal.js";
import {
  type Budget,
  type Charge,
  chargeOf,
  evidenceBudget,
  fitBudget,
  identityOf,
  policyBudget,
  readUsage,
  withoutMoney,
  writeUsage,
} from "./budgets.js";
import type { Judge } from "./decide.js";
import { requestHashOf } from "./gates/claims.js";
import type { Signed } from "./gates/evidence.js";
import { type Grant, narrow, type Narrowing } from "./gates/limits.js";
import { applyApproval, type Demands, grantsOf, isApproval, isHeld } from "./gates/policy.js";
import { transportRefusal } from "./gates/transport.js";
import { USED } from "./store/store.js";
import type { ReplayStore, StateStore, StateWrite } from "./types.js";

/** Applies the limits of the evidence and then the policy's, and lists what the request would use up. */
export function billOf(
  request: AdmissionRequest,
  signed: readonly Signed[],
  demands: Demands[],
  now: number,
  judge: Judge,
): Bill {
  const { call, configuration } = judge;
  const { policy, policyRef } = configuration;
  const applying = <T extends object>(limits: T): T => (call?.movesMoney === false ? withoutMoney(limits) : limits);
  const grants: Grant[] = [];
  for (const one of signed) grants.push(...grantsOf(one));
  for (const limits of demands) grants.push({ limits });
  for (const grant of grants) grant.limits = applying(grant.limits);
  const verdict = transportRefusal(request) ?? narrow(request, grants);
  if (verdict.ok) applyApproval(verdict, { asked: request, signed, demands, policyRef });

  const lastUse = ({ claims }: Signed): number =>
    epochMs(claims.expires_at) + (policy.rules.clock_tolerance_seconds ?? 0) * 1000;
  const budgets = new Map<string, Budget>();
  for (const budget of [
    ...signed.map((one) => evidenceBudget(one, applying(one.claims.constraints ?? {}), lastUse(one))),
    ...demands.map((one) => policyBudget(applying(one), policy, request, now)),
  ]) {
    if (budget) budgets.set(budget.id, budget);
  }
  const once = singleUses(signed, demands);
  if (call) {
    const { actor, transaction_id: id } = request;
    once.set(JSON.stringify(["transaction", actor, id]), `the transaction id ${show(id)}`);
  }
  return {
    request,
    verdict,
    idKey: JSON.stringify(["request", request.actor, request.request_id]),
    unscopedIdKey: JSON.stringify(["request", request.request_id]),
    once,
    budgets: [...budgets.values()],
    keepUntil: Math.max(...signed.map(lastUse)),
    finalRefusal: (granted) => {
      const effective = call?.callUnder(granted);
      return effective && "reason" in effective ? effective : undefined;
    },
  };
}

/** What the evidence has that works once: its keys in the store, each with a name for people. */
export function singleUses(signed: readonly Signed[], demands: readonly Demands[]): Map<string, string> {
  const once = new Map<string, string>();
  for (const { uri, claims } of signed) {
    const { issuer, nonce, evidence_type: type } = claims;
    if (nonce !== undefined) once.set(JSON.stringify(["nonce", issuer, nonce]), "a nonce of its evidence");
    if (isApproval(claims) || demands.some((each) => each.single_use_evidence_types?.includes(type))) {
      once.set(JSON.stringify(["evidence", identityOf(claims)]), `the evidence ${show(uri)}, which may be used once,`);
    }
  }
  return once;
}

/** What a request uses up. Its id goes with any decision; the rest, only if it may run. */
export interface Bill {
  request: AdmissionRequest;
  /** The decision so far. */
  verdict: Narrowing | Refusal;
  /** The request id's keys in the store. Stores were first written with ids that had no actor, and those still count. */
  idKey: string;
  unscopedIdKey: string;
  /** What may be used once, by its key in the store, with a name for people. */
  once: ReadonlyMap<string, string>;
  budgets: readonly Budget[];
  keepUntil: number;
  /** Asked about the request as the budgets leave it. */
  finalRefusal?: ((granted: AdmissionRequest) => Refusal | undefined) | undefined;
}

export interface Spending {
  verdict: Narrowing | Refusal;
  charges: Charge[];
  /** Gives back what was spent, for an action that is sure not to run. Absent if the store cannot. */
  refund?: ((options: { keepRequestId: boolean }) => Promise<void>) | undefined;
}

/** What the store holds under a key. */
type Values = (key: string) => string | undefined;

const heldValue = (request: AdmissionRequest): string => `held ${requestHashOf(request)}`;

export function isStateStore(store: ReplayStore): store is StateStore {
  return "update" in store && typeof store.update === "function";
}

/** Checks and records all that a request uses, in one step of the store. It never rejects. */
export async function spend(bill: Bill, store: ReplayStore, now: number, timeoutMs: number): Promise<Spending> {
  try {
    if (isStateStore(store)) return await spendInOneStep(bill, store, now, timeoutMs);
    return { verdict: await withDeadline(timeoutMs, () => claimEach(bill, store, now)), charges: [] };
  } catch (cause) {
    const refusal = refuse("REPLAY_STATE_UNAVAILABLE", { pointer: "", message: "the replay store failed" });
    return { verdict: { ...refusal, cause }, charges: [] };
  }
}

async function spendInOneStep(bill: Bill, store: StateStore, now: number, timeoutMs: number): Promise<Spending> {
  const keys = [bill.idKey, bill.unscopedIdKey, ...bill.once.keys()];
  for (const { id } of bill.budgets) keys.push(id);
  const update = (change: (values: Values) => StateWrite[]): void | Promise<void> =>
    store.update(keys, (values) => change((key) => values[keys.indexOf(key)]), now);
  let abandoned = false;
  /** That of the store's last try, which is the one that it wrote. */
  let result: ReturnType<typeof reckon> | undefined;
  const refund: Spending["refund"] = async ({ keepRequestId }) => {
    const { writes = [], charges = [] } = result ?? {};
    const given = writes.filter(({ key }) => !keepRequestId || key !== bill.idKey);
    if (given.length === 0) return;
    await withDeadline(timeoutMs, () => update((values) => given.flatMap((write) => undone(write, charges, values))));
  };
  const updating = update((values) => (result = abandoned ? undefined : reckon(bill, values))?.writes ?? []);
  try {
    await withDeadline(timeoutMs, () => updating);
  } catch (cause) {
    // The request is denied, so a store that comes back must write nothing more, and undo what it says it wrote.
    abandoned = true;
    Promise.resolve(updating)
      .then(() => refund({ keepRequestId: false }))
      .catch(() => undefined);
    throw cause;
  }
  if (!result) throw new Error("the store's update did not call its change function");
  return { verdict: result.verdict, charges: result.charges, refund };
}

function reckon(bill: Bill, values: Values): Omit<Spending, "refund"> & { writes: StateWrite[] } {
  const { request, once, budgets, keepUntil } = bill;
  const reuse = reuseRefusal(bill, values);
  if (reuse) return { verdict: reuse, charges: [], writes: [] };
  const id = { key: bill.idKey, value: USED, keepUntil };
  let { verdict } = bill;
  if (verdict.ok && isHeld(verdict)) return { verdict, charges: [], writes: [{ ...id, value: heldValue(request) }] };

  const accounts = budgets.map((budget) => ({ budget, usage: readUsage(values(budget.id)) }));
  for (const { budget, usage } of accounts) if (verdict.ok) verdict = fitBudget(verdict, budget, usage);
  if (verdict.ok) verdict = bill.finalRefusal?.(verdict.request) ?? verdict;
  if (!verdict.ok) return { verdict, charges: [], writes: [id] };

  const writes: StateWrite[] = [id];
  for (const key of once.keys()) writes.push({ key, value: USED, keepUntil });
  const charges: Charge[] = [];
  for (const { budget, usage } of accounts) {
    const charge = chargeOf(budget, usage, verdict.request);
    const value = writeUsage({ uses: charge.use, spent: usage.spent.plus(charge.amount ?? "0") });
    charges.push(charge);
    writes.push({ key: budget.id, value, keepUntil: budget.keepUntil });
  }
  return { verdict, charges, writes };
}

/** A request that was held for approval may come back under its id, if it asks for the same. */
function reuseRefusal({ request, idKey, unscopedIdKey, once }: Bill, values: Values): Refusal | undefined {
  const state = values(idKey);
  if ((state !== undefined && state !== heldValue(request)) || values(unscopedIdKey) !== undefined) {
    return replayed(`the request id ${show(request.request_id)}`);
  }
  for (const [key, name] of once) if (values(key) !== undefined) return replayed(name);
  return undefined;
}

function undone(write: StateWrite, charges: readonly Charge[], values: Values): StateWrite[] {
  const charge = charges.find(({ id }) => id === write.key);
  const current = values(write.key);
  // A held request may have come back and run meanwhile, and its id then stays used.
  if (!charge || current === undefined) return current === write.value ? [{ ...write, value: undefined }] : [];
  const { uses, spent } = readUsage(current);
  return [{ ...write, value: writeUsage({ uses: uses - 1, spent: spent.minus(charge.amount ?? "0") }) }];
}

/** A store that can only claim cannot be read. So its ids stay unscoped, as it already has them, and it keeps no budget. */
async function claimEach(bill: Bill, store: ReplayStore, now: number): Promise<Narrowing | Refusal> {
  const { request, verdict, once, keepUntil } = bill;
  if (bill.budgets.length > 0) throw new Error("max_total and max_uses need a store with an update method");
  if (verdict.ok && isHeld(verdict)) return verdict;
  // In one order for all, so that two requests cannot each take a nonce that the other needs.
  for (const key of [bill.unscopedIdKey, ...(verdict.ok ? [...once.keys()].sort() : [])]) {
    // A store written without types could answer with a count or a row.
    const first: unknown = await store.claim(key, keepUntil, now);
    if (first !== true) return replayed(once.get(key) ?? `the request id ${show(request.request_id)}`);
  }
  return verdict;
}

function replayed(what: string): Refusal {
  return refuse("REPLAY_DETECTED", { pointer: "/request_id", message: `${what} has been used before` });
}

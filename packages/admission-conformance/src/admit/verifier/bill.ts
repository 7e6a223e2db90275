import { epochMs } from "@crossfoot/core/formats";
import { show } from "@crossfoot/core";
import { type Grant, narrow } from "../gates/limits.js";
import { transportRefusal } from "../gates/transport.js";
import type { AdmissionRequest } from "../../check/schema/index.js";
import { applyApproval, isApproval } from "./approval.js";
import { type Budget, evidenceBudget, identityOf, policyBudget, withoutMoney } from "./budgets.js";
import type { Judge } from "./decide.js";
import { type Demands, grantsOf } from "./demands.js";
import type { Signed } from "./evidence.js";
import type { Bill } from "./spend.js";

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

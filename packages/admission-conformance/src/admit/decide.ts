// The gates that need no store, in their order. `charge` has the two that do.
import { compareInstants, epochMs } from "@crossfoot/core/formats";
import type { AdmissionRequest, Policy } from "../check/schema/index.js";
import type { Refusal } from "../wire/refusal.js";
import { findClaimsEnd } from "./gates/claims.js";
import { type EvidenceExaminer, examineAll, type Examinations, type SignedEvidence } from "./gates/evidence.js";
import { askHook, type HookInput, type PolicyHook } from "./gates/hook.js";
import { type LimitSet, narrow, type Narrowing } from "./gates/limits.js";
import {
  checkAudience,
  checkAuthority,
  checkTotal,
  checkCoverage,
  type RuleSet,
  matchRules,
  listEvidenceLimits,
  holdIfUnapproved,
  withoutMoney,
} from "./gates/policy.js";
import { checkUnsignedStatus, findRequestEnd, checkRequestTerms, addSeconds } from "./gates/request.js";
import { checkTransport } from "./gates/transport.js";

export const DEFAULT_TIMEOUT_MS = 5000;

export interface DecisionContext {
  /** A timestamp. */
  now: string;
  policy: Policy;
  policyRef: string;
  /** Finds and verifies one piece of cited evidence. */
  examineEvidence: EvidenceExaminer;
  hook?: PolicyHook | undefined;
  timeoutMs?: number | undefined;
  /** Each is demanded unless it is `false`. Only a call needs a total. */
  require?: { authority?: boolean | undefined; total?: boolean | undefined } | undefined;
  call?: CallTerms;
}

/** What a guard adds, since it knows the real call. */
export interface CallTerms {
  /** If false, limits on money do not apply. */
  movesMoney: boolean;
  /** The guard made the request for a client that has no key, so the policy is its only authority. */
  isForClient: boolean;
  /** Its transaction id could come again, and must then be refused. */
  isRepeatable: boolean;
  /** The narrowing that the call can really run under. It refuses one that the call cannot be made to fit. */
  fit(narrowing: Narrowing): Narrowing | Refusal;
  /** The call as it would run, for a hook. */
  describe(granted: AdmissionRequest): NonNullable<HookInput["call"]>;
}

/** What a decision rests on, once the evidence holds. */
export interface Basis {
  request: AdmissionRequest;
  now: string;
  policy: Policy;
  demands: RuleSet[];
  signed: readonly SignedEvidence[];
  call: CallTerms | undefined;
  /** When an admission would end: with the request, or with its shortest-lived evidence. */
  expiresAt: string;
  /** Until when any of the evidence could be cited again, in milliseconds since the epoch. */
  keepUntil: number;
}

export interface Decision {
  verdict: Narrowing | Refusal;
  /** One for each of the request's references, or none if it was refused before they were looked at. */
  evidence: Examinations;
  /** Absent unless the evidence holds. Only then does a request reach the store, so a stranger can use nothing up. */
  basis?: Basis | undefined;
  /** For a request that is held for a person: the verdict if they agree. */
  ifApproved?: Narrowing;
}

/** Decides a well-formed request, but for replay and budgets. The first gate that refuses gives the reason. */
export async function decide(request: AdmissionRequest, context: DecisionContext): Promise<Decision> {
  const { now, policy, call, require: required } = context;
  const { rules } = policy;
  const demands =
    checkUnsignedStatus(request) ??
    checkRequestTerms(request, now, rules.status_freshness_seconds, rules.clock_tolerance_seconds) ??
    checkAudience(request, rules) ??
    matchRules(request, rules, call?.movesMoney ?? true);
  if (!Array.isArray(demands)) return { verdict: demands, evidence: [] };

  const { evidence, signed, refusal } = await examineAll(request, demands, context.examineEvidence);
  const needsAuthority = required?.authority !== false && !call?.isForClient;
  const lack =
    refusal ??
    checkCoverage(request, signed, demands, call?.isForClient) ??
    (needsAuthority ? checkAuthority(request, signed) : undefined) ??
    (call && required?.total !== false ? checkTotal(request, signed, demands) : undefined);
  if (lack) return { verdict: lack, evidence };

  const basis = { request, now, policy, demands, signed, call, ...findLifetimes(request, signed, rules) };
  let verdict = checkTransport(request) ?? narrow(request, listLimits(basis));
  if (verdict.ok && call) verdict = call.fit(verdict);
  if (verdict.ok && context.hook) verdict = await consultHook(context.hook, verdict, basis, context.timeoutMs);
  if (!verdict.ok) return { verdict, evidence, basis };

  const applying = call?.movesMoney === false ? demands.map(withoutMoney) : demands;
  const hold = holdIfUnapproved(verdict, { asked: request, signed, demands: applying, policyRef: context.policyRef });
  return { verdict: hold?.held ?? verdict, evidence, basis, ...(hold?.isForPerson && { ifApproved: verdict }) };
}

/** Those of each piece of evidence, and then the policy's. */
function listLimits({ signed, demands, call }: Basis): LimitSet[] {
  const all: LimitSet[] = [...signed.flatMap(listEvidenceLimits), ...demands.map((limits) => ({ limits }))];
  return call?.movesMoney === false ? all.map((one) => ({ ...one, limits: withoutMoney(one.limits) })) : all;
}

async function consultHook(
  hook: PolicyHook,
  narrowing: Narrowing,
  { signed, call }: Basis,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<Narrowing | Refusal> {
  const input = { claims: signed.map(({ claims }) => claims), ...(call && { call: call.describe(narrowing.request) }) };
  const answer = await askHook(hook, narrowing, input, timeoutMs);
  return answer.ok && call ? call.fit(answer) : answer;
}

function findLifetimes(
  request: AdmissionRequest,
  signed: readonly SignedEvidence[],
  { clock_tolerance_seconds: tolerance = 0 }: Policy["rules"],
): Pick<Basis, "expiresAt" | "keepUntil"> {
  const ends = signed.map(({ claims }) => findClaimsEnd(claims));
  const first = ends.reduce((a, b) => (compareInstants(b, a) < 0 ? b : a), findRequestEnd(request));
  const last = signed.length === 0 ? Infinity : Math.max(...signed.map(({ claims }) => epochMs(claims.expires_at)));
  return { expiresAt: addSeconds(first, tolerance), keepUntil: last + tolerance * 1000 };
}

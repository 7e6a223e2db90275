import { show } from "@crossfoot/core";
import { compareInstants, epochMs } from "@crossfoot/core/formats";
import type { AdmissionRequest, Policy } from "../check/schema/index.js";
import { dig } from "../check/values.js";
import { malformed, type Refusal, refuse } from "../wire/refusal.js";
import { type Bill, billOf, spend, type Spending } from "./charge.js";
import { endOfClaims } from "./gates/claims.js";
import {
  type Examinations,
  type Examiner,
  openAll,
  type Pending,
  settle,
  type Signed,
  signedAmong,
} from "./gates/evidence.js";
import { askHook } from "./gates/hook.js";
import type { Narrowing } from "./gates/limits.js";
import { coverageRefusal, type Demands, demandsOn } from "./gates/policy.js";
import { endOf, requestRefusal, shifted } from "./gates/request.js";
import { type Hashes, hashesOf } from "./receipts.js";
import { type Configuration, DEFAULT_TIMEOUT_MS, ownRefusal } from "./settings.js";
import type { HookInput, PolicyHook, ReplayStore, TrustAnchor } from "./types.js";

export interface Judge {
  configuration: Configuration;
  store: ReplayStore;
  hook: PolicyHook | undefined;
  timeoutMs: number | undefined;
  call?: CallTerms;
}

/** What a guard adds, since it knows the real call. */
export interface CallTerms {
  /** If false, limits on money do not apply. */
  movesMoney: boolean;
  /** Why the actor's signature fails, if it does. Until this is known, nothing is asked of the hook or the store. */
  callerRefusal: Promise<Refusal | undefined>;
  /** The guard's own demands on the evidence. */
  evidenceRefusal(signed: readonly Signed[], demands: readonly Demands[]): Refusal | undefined;
  /** The call that would run under a narrowed request. */
  callUnder(granted: AdmissionRequest): NonNullable<HookInput["call"]> | Refusal;
}

export interface Decision extends Omit<Spending, "verdict"> {
  verdict: (Narrowing & { expiresAt: string }) | Refusal;
  /** One for each of the request's references, or none if it was refused before they were looked at. */
  evidence: Examinations;
  /** What an admission rests on. */
  grounds?: Grounds;
  /** Those of the request before and after narrowing, if they are already known. */
  hashes?: Hashes | undefined;
}

/** Signed evidence, and the keys that vouch for a request. */
export interface Grounds {
  signed: readonly Signed[];
  anchors: readonly TrustAnchor[];
}

export function refused(verdict: Refusal, evidence: Examinations = []): Decision {
  return { verdict, evidence, charges: [] };
}

/** A request that has passed the gates that need no evidence, and whose signatures are being verified. */
export interface Opened {
  demands: Demands[];
  pending: Pending[];
}

export async function openRequest(
  request: AdmissionRequest,
  now: string,
  { configuration, source }: Omit<Examiner, "demands">,
  movesMoney = true,
): Promise<Opened | Refusal> {
  const { rules } = configuration.policy;
  const demands =
    ownRefusal(configuration, now) ??
    statedStatusRefusal(request) ??
    requestRefusal(request, now, rules.status_freshness_seconds, rules.clock_tolerance_seconds) ??
    audienceRefusal(request, rules) ??
    demandsOn(request, rules, movesMoney);
  if (!Array.isArray(demands)) return demands;
  return { demands, pending: await openAll(request, now, { source, configuration, demands }) };
}

/** The other gates in their order. Only a request whose evidence holds reaches the store, so a stranger can use nothing up. */
export async function decide(
  request: AdmissionRequest,
  opened: Opened | Refusal,
  now: string,
  judge: Judge,
): Promise<Decision> {
  if ("reason" in opened) return refused(opened);
  const { demands, pending } = opened;
  const { configuration, call, timeoutMs = DEFAULT_TIMEOUT_MS } = judge;
  const tolerance = configuration.policy.rules.clock_tolerance_seconds ?? 0;
  // While other threads verify the signatures, this one works out what follows if they hold. That changes nothing.
  const signed = signedAmong(pending);
  const bill = draftBill(request, signed, demands, epochMs(now), judge);
  const drafted = "reason" in bill || !bill.verdict.ok ? request : bill.verdict.request;
  const hashes = call || drafted === request ? undefined : hashesOf(request, drafted);
  const { evidence, anchors, refusal } = await settle(pending);
  const lack = (await call?.callerRefusal) ?? refusal;
  if (lack) return refused(lack, evidence);
  if ("reason" in bill) return refused(bill, evidence);

  if (judge.hook && bill.verdict.ok) bill.verdict = await withHook(judge.hook, bill.verdict, signed, call, timeoutMs);
  const { verdict, charges, refund } = await spend(bill, judge.store, epochMs(now), timeoutMs);
  if (!verdict.ok) return { verdict, charges, refund, evidence };
  const ends = signed.map(({ claims }) => endOfClaims(claims));
  const end = ends.reduce((a, b) => (compareInstants(b, a) < 0 ? b : a), endOf(request));
  const { request: granted, changes, reasons } = verdict;
  const timed = { ok: true, request: granted, changes, reasons, expiresAt: shifted(end, tolerance) } as const;
  return {
    verdict: timed,
    charges,
    refund,
    evidence,
    grounds: { signed, anchors },
    hashes: granted === drafted ? hashes : undefined,
  };
}

function draftBill(
  request: AdmissionRequest,
  signed: readonly Signed[],
  demands: Demands[],
  now: number,
  judge: Judge,
): Bill | Refusal {
  const lack = coverageRefusal(request, signed, demands) ?? judge.call?.evidenceRefusal(signed, demands);
  if (lack) return lack;
  const bill = billOf(request, signed, demands, now, judge);
  // A guard remembers the answer, which mostly is the final one.
  if (bill.verdict.ok) judge.call?.callUnder(bill.verdict.request);
  return bill;
}

/** A request's own word on its status can only deny it: the narrowing would have to come from signed evidence. */
function statedStatusRefusal({ constraints }: AdmissionRequest): Refusal | undefined {
  const pointer = "/constraints/status";
  const said = [dig(constraints, "status", "state"), dig(constraints, "status", "availability")];
  const isRequired = dig(constraints, "status", "required") !== false;
  if (isRequired && said.includes("unavailable"))
    return refuse("STATUS_UNAVAILABLE", { pointer, message: "its status is unavailable" });
  if (!said.includes("attenuated")) return undefined;
  return malformed({
    pointer,
    message: 'its status is "attenuated"; cite signed status evidence with the effect instead',
  });
}

function audienceRefusal({ audience }: AdmissionRequest, rules: Policy["rules"]): Refusal | undefined {
  if (rules.target_audiences.includes(audience)) return undefined;
  const message = `this verifier serves ${show(rules.target_audiences)}, not ${show(audience)}`;
  return refuse("AUDIENCE_MISMATCH", { pointer: "/audience", message });
}

async function withHook(
  hook: PolicyHook,
  narrowing: Narrowing,
  signed: readonly Signed[],
  terms: CallTerms | undefined,
  timeoutMs: number,
): Promise<Narrowing | Refusal> {
  const call = terms?.callUnder(narrowing.request);
  if (call && "reason" in call) return call;
  return askHook(hook, narrowing, { claims: signed.map(({ claims }) => claims), ...(call && { call }) }, timeoutMs);
}

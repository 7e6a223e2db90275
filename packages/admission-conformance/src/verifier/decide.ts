import { compareInstants, epochMs } from "@crossfoot/core/formats";
import { show } from "@crossfoot/core/internal";
import { endOfClaims } from "../gates/claims.js";
import type { Narrowing } from "../gates/limits.js";
import { malformed, refuse, type Refusal } from "../gates/refusal.js";
import { endOf, requestRefusal, shifted } from "../gates/request.js";
import { dig } from "../gates/values.js";
import type { AdmissionRequest, Policy } from "../schema/index.js";
import { billOf } from "./bill.js";
import { type Configuration, ownRefusal } from "./configuration.js";
import { coverageRefusal, type Demands, demandsOn } from "./demands.js";
import { examineAll, type Examinations, type Signed } from "./evidence.js";
import { askHook } from "./hook.js";
import { spend, type Spending } from "./spend.js";
import type { EvidenceSource, HookInput, PolicyHook, ReplayStore } from "./types.js";

export interface Judge {
  configuration: Configuration;
  source: EvidenceSource;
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
  /** The guard's own demands on evidence that has been verified. */
  evidenceRefusal(signed: readonly Signed[], demands: readonly Demands[]): Refusal | undefined;
  /** The call that would run under a narrowed request. */
  callUnder(granted: AdmissionRequest): NonNullable<HookInput["call"]> | Refusal;
}

export interface Decision extends Omit<Spending, "verdict"> {
  verdict: (Narrowing & { expiresAt: string }) | Refusal;
  /** One for each of the request's references, or none if it was refused before they were looked at. */
  evidence: Examinations;
}

export function refused(verdict: Refusal, evidence: Examinations = []): Decision {
  return { verdict, evidence, charges: [] };
}

/** The gates in their order. Only a request whose evidence holds reaches the store, so a stranger can use nothing up. */
export async function decide(request: AdmissionRequest, now: string, judge: Judge): Promise<Decision> {
  const { configuration, call, timeoutMs = 5000 } = judge;
  const { rules } = configuration.policy;
  const tolerance = rules.clock_tolerance_seconds ?? 0;
  const demands =
    ownRefusal(configuration, now) ??
    statedStatusRefusal(request) ??
    requestRefusal(request, now, rules.status_freshness_seconds, tolerance) ??
    audienceRefusal(request, rules) ??
    demandsOn(request, rules, call?.movesMoney ?? true);
  if (!Array.isArray(demands)) return refused(demands);

  const { evidence, signed, refusal } = await examineAll(request, now, { ...judge, demands });
  const lack =
    (await call?.callerRefusal) ??
    refusal ??
    coverageRefusal(request, signed, demands) ??
    call?.evidenceRefusal(signed, demands);
  if (lack) return refused(lack, evidence);

  const bill = billOf(request, signed, demands, epochMs(now), judge);
  if (judge.hook && bill.verdict.ok) bill.verdict = await withHook(judge.hook, bill.verdict, signed, call, timeoutMs);
  const { verdict, ...spending } = await spend(bill, judge.store, epochMs(now), timeoutMs);
  if (!verdict.ok) return { ...spending, verdict, evidence };
  const ends = signed.map(({ claims }) => endOfClaims(claims));
  const end = ends.reduce((a, b) => (compareInstants(b, a) < 0 ? b : a), endOf(request));
  return { ...spending, verdict: { ...verdict, expiresAt: shifted(end, tolerance) }, evidence };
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

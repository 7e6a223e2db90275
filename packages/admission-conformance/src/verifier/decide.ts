import { errorMessage, show } from "@crossfoot/core";
import { compareInstants, epochMs } from "@crossfoot/core/formats";
import { type Grant, narrow, type Narrowing, requireApproval } from "../gates/limits.js";
import { refuse, type Refusal } from "../gates/refusal.js";
import { endOf, requestRefusal } from "../gates/request.js";
import { transportRefusal } from "../gates/transport.js";
import type { AdmissionRequest, EvidenceClaims, Policy } from "../schema/index.js";
import { examine, type Examined, type Examiner } from "./evidence.js";
import type { EvidenceReference, ReplayStore } from "./types.js";

export interface Judge extends Examiner {
  replayStore: ReplayStore;
  policyRef: string;
}

export interface Decision {
  verdict: (Narrowing & { expiresAt: string }) | Refusal;
  /** One for each of the request's references, or none if it was refused before they were looked at. */
  evidence: readonly { reference: EvidenceReference; examined: Examined }[];
}

interface Signed {
  uri: string;
  claims: EvidenceClaims;
}

/** The gates in their order. Policy comes last, and sees only a request whose evidence holds and that is new. */
export async function decide(request: AdmissionRequest, now: string, judge: Judge): Promise<Decision> {
  const early =
    requestRefusal(request, now, judge.rules.status_freshness_seconds) ?? audienceRefusal(request, judge.rules);
  if (early) return { verdict: early, evidence: [] };

  const evidence = await Promise.all(
    request.evidence_refs.map(async (reference) => ({
      reference,
      examined: await examine(reference, request, now, judge),
    })),
  );
  const signed: Signed[] = [];
  for (const [index, { reference, examined }] of evidence.entries()) {
    const { uri } = reference;
    if (!examined.ok) {
      const message = `the evidence ${show(uri)}: ${examined.message}`;
      return { verdict: refuse(examined.reason, { pointer: `/evidence_refs/${index}`, message }), evidence };
    }
    if (examined.claims) signed.push({ uri, claims: examined.claims });
  }
  const refusal =
    coverageRefusal(request, signed, judge.rules) ??
    (await reuseRefusal(request, signed, now, judge.replayStore)) ??
    transportRefusal(request);
  return { verdict: refusal ?? applyPolicy(request, signed, judge), evidence };
}

function audienceRefusal({ audience }: AdmissionRequest, rules: Policy["rules"]): Refusal | undefined {
  if (rules.target_audiences.includes(audience)) return undefined;
  const message = `this verifier serves ${show(rules.target_audiences)}, not ${show(audience)}`;
  return refuse("AUDIENCE_MISMATCH", { pointer: "/audience", message });
}

function coverageRefusal(
  request: AdmissionRequest,
  signed: readonly Signed[],
  rules: Policy["rules"],
): Refusal | undefined {
  const pointer = "/evidence_refs";
  if (signed.length === 0) return refuse("SIGNATURE_INVALID", { pointer, message: "none of the evidence is signed" });
  const lacking = rules.required_evidence_types?.find(
    (type) => !request.evidence_refs.some((one) => one.type === type),
  );
  if (lacking === undefined) return undefined;
  return refuse("POLICY_DENIED", { pointer, message: `the policy requires evidence of the type ${lacking}` });
}

/** Only a request whose evidence holds gets here, so a stranger cannot use up another's ids and nonces. */
async function reuseRefusal(
  request: AdmissionRequest,
  signed: readonly Signed[],
  now: string,
  store: ReplayStore,
): Promise<Refusal | undefined> {
  let keepUntil = -Infinity;
  const nonces = new Set<string>();
  for (const { claims } of signed) {
    keepUntil = Math.max(keepUntil, epochMs(claims.expires_at));
    if (claims.nonce !== undefined) nonces.add(JSON.stringify(["nonce", claims.issuer, claims.nonce]));
  }
  // In one order for all, so that two requests cannot each take a nonce that the other needs.
  const keys = [JSON.stringify(["request", request.request_id]), ...[...nonces].sort()];
  try {
    for (const [index, key] of keys.entries()) {
      // A store written without types could answer with a count or a row.
      const first: unknown = await store.claim(key, keepUntil, epochMs(now));
      if (first === true) continue;
      const what = index === 0 ? `the request id ${show(request.request_id)}` : "a nonce of its evidence";
      return refuse("REPLAY_DETECTED", { pointer: "/request_id", message: `${what} has been used before` });
    }
    return undefined;
  } catch (error) {
    return refuse("REPLAY_STATE_UNAVAILABLE", {
      pointer: "",
      message: `the replay store failed: ${errorMessage(error)}`,
    });
  }
}

function applyPolicy(
  request: AdmissionRequest,
  signed: readonly Signed[],
  { rules, policyRef }: Judge,
): Decision["verdict"] {
  const grants: Grant[] = signed.map(({ uri, claims }) => ({ limits: claims.constraints ?? {}, source: uri }));
  const narrowing = narrow(request, [...grants, { limits: rules }]);
  if (!narrowing.ok) return narrowing;
  const approved = signed.some(({ claims }) => claims.evidence_type === "mission_permit" && claims.human_approved);
  if (rules.requires_human_approval && !approved) requireApproval(narrowing, policyRef);
  const earlier = (end: string, { claims }: Signed): string =>
    compareInstants(claims.expires_at, end) < 0 ? claims.expires_at : end;
  return Object.assign(narrowing, { expiresAt: signed.reduce(earlier, endOf(request)) });
}

import { show } from "@crossfoot/core";
import { type Effect, effectsOf, isStatusType } from "../../check/enforceable.js";
import type { AdmissionRequest, EvidenceClaims, Policy } from "../../check/schema/index.js";
import { dig } from "../../check/values.js";
import { type Refusal, refuse } from "../../wire/refusal.js";
import { requestHashOf } from "./claims.js";
import type { Signed } from "./evidence.js";
import { type Grant, holdBack, type Limits, type Narrowing } from "./limits.js";

/** A policy's general rules, which have no name, or one of its cases. */
export type Demands = Omit<NonNullable<Policy["rules"]["cases"]>[number], "name" | "when"> & { name?: string };

/** The evidence types that say what an agent may do, and not merely who or where it is. */
export const AUTHORITY_TYPES: readonly string[] = [
  ...["mission_permit", "payment_mandate", "payment_authority", "delegated_payment_token"],
  ...["oauth_access_token", "oauth_transaction_token", "oap_decision", "verifiable_credential"],
];

/** The general rules, and every case that matches the request. */
export function demandsOn(request: AdmissionRequest, rules: Policy["rules"], movesMoney: boolean): Demands[] | Refusal {
  if (!rules.cases) return [rules];
  const fits = (listed: readonly unknown[] | undefined, value: unknown): boolean => listed?.includes(value) ?? true;
  const cases = rules.cases.filter(
    ({ when }) => fits(when.actions, request.action) && fits(when.actors, request.actor),
  );
  const currency = dig(request.constraints, "max_amount", "currency");
  const priced = cases.flatMap(({ when }) => when.currencies ?? []);
  // Otherwise a request could escape every case by naming another currency, or none.
  if (movesMoney && priced.length > 0 && !fits(priced, currency)) {
    const message = `the policy allows this action only with an amount in ${show([...new Set(priced)])}`;
    return refuse("POLICY_DENIED", { pointer: "/constraints/max_amount", message });
  }
  return [rules, ...cases.filter(({ when }) => fits(when.currencies, currency))];
}

export function isBound(claims: EvidenceClaims): boolean {
  return claims.request_hash !== undefined || claims.input_hash !== undefined;
}

/** Whether the request cites the evidence that the policy and its other evidence ask for. */
export function coverageRefusal(
  request: AdmissionRequest,
  signed: readonly Signed[],
  demands: readonly Demands[],
): Refusal | undefined {
  const pointer = "/evidence_refs";
  if (signed.length === 0) return refuse("SIGNATURE_INVALID", { pointer, message: "none of the evidence is signed" });
  const digests = signed.map(({ digest }) => digest);
  for (const one of signed) {
    const refusal = companionRefusal(one, digests);
    if (refusal) return refusal;
  }
  const namesPrincipal = ({ claims }: Signed): boolean =>
    claims.subject.principal !== undefined && claims.issuer !== request.actor;
  // Otherwise the agent could name a new principal, and so get a new budget, for every request.
  if (demands.some((one) => one.budget_per === "principal") && !signed.some(namesPrincipal)) {
    const message = "the policy keeps a budget for each principal, but no evidence from anyone but the actor names one";
    return refuse("POLICY_DENIED", { pointer, message });
  }
  const ofType = (type: string): Signed[] => signed.filter(({ claims }) => claims.evidence_type === type);
  for (const { required_evidence_types: required, bound_evidence_types, single_use_evidence_types } of demands) {
    const lacking =
      required?.find((type) => !request.evidence_refs.some((one) => one.type === type)) ??
      [...(bound_evidence_types ?? []), ...(single_use_evidence_types ?? [])].find((type) => ofType(type).length === 0);
    if (lacking !== undefined) {
      const message = `the policy requires evidence of the type ${lacking}`;
      return refuse(isStatusType(lacking) ? "STATUS_UNAVAILABLE" : "POLICY_DENIED", { pointer, message });
    }
    const loose = bound_evidence_types?.flatMap(ofType).find(({ claims }) => !isBound(claims));
    if (loose) {
      const message = `the policy requires the evidence ${show(loose.uri)} to name this request, by request_hash or input_hash`;
      return refuse("POLICY_DENIED", { pointer, message });
    }
  }
  return undefined;
}

/** Refuses evidence that counts only with other signed evidence, unless that is among `digests`. */
export function companionRefusal({ uri, claims }: Signed, digests: readonly string[]): Refusal | undefined {
  const absent = claims.requires_evidence?.find((digest) => !digests.includes(digest));
  if (absent === undefined) return undefined;
  const message = `the evidence ${show(uri)} counts only with the signed evidence whose digest is ${show(absent)}`;
  return refuse("POLICY_DENIED", { pointer: "/evidence_refs", message });
}

/** Every limit that a piece of evidence states, however it spells it. */
export function grantsOf({ uri: source, claims }: Pick<Signed, "uri" | "claims">): Grant[] {
  const all: Limits[] = [claims.constraints ?? {}];
  for (const effect of effectsOf(claims)) all.push(...limitsOfEffect(effect));
  if (claims.actions) all.push({ allowed_actions: claims.actions });
  return all.map((limits) => ({ limits, source }));
}

function limitsOfEffect({ constraints }: Effect): Limits[] {
  const { max_amount_usd: dollars, resource } = constraints;
  const older: Limits = {};
  if (dollars !== undefined) older.max_amount = { currency: "USD", value: dollars };
  if (resource !== undefined) older.allowed_resources = [resource];
  return [constraints, older];
}

/** What to tell the operator about a policy under which an agent needs nobody's permission. */
export function authorityWarning({ rules, policy_id: id }: Policy): string | undefined {
  const requiresAuthority = (one: Demands): boolean =>
    [one.required_evidence_types, one.bound_evidence_types, one.single_use_evidence_types].some((types) =>
      types?.some((type) => AUTHORITY_TYPES.includes(type) && !rules.unsigned_evidence_types?.includes(type)),
    );
  const general = rules.cases?.filter((one) => !one.when.actors && requiresAuthority(one)) ?? [];
  const isCovered = (action: string): boolean =>
    general.some(({ when }) => !when.currencies && (when.actions?.includes(action) ?? true));
  if (requiresAuthority(rules) || rules.allowed_actions.every(isCovered)) return undefined;
  const extent = rules.max_amount ? "for any amount up to max_amount" : "FOR ANY AMOUNT";
  return `the policy ${show(id)} requires no evidence of authority, so an agent's own attestation admits its requests ${extent}. Add a type such as payment_authority or mission_permit to required_evidence_types.`;
}

export interface ApprovalCase {
  asked: AdmissionRequest;
  signed: readonly Signed[];
  demands: readonly Demands[];
  policyRef: string;
}

/** A person's word on one request. If it named none, the agent could spend it on a request that nobody has seen. */
export function isApproval(claims: EvidenceClaims): boolean {
  const { evidence_type: type, human_approved: approved, issuer, subject } = claims;
  return type === "mission_permit" && approved === true && issuer !== subject.actor && isBound(claims);
}

/** Holds `narrowing` back if it needs a permit that it lacks. */
export function applyApproval(narrowing: Narrowing, given: ApprovalCase): void {
  const { asked, signed, demands, policyRef: policy_ref } = given;
  const superseded = signed.find(({ claims }) => isSuperseded(claims));
  const asker = signed.find(({ claims }) => asksForPerson(claims));
  const needsPerson = asker !== undefined || demands.some((one) => one.requires_human_approval);
  if (superseded) holdBack(narrowing, { mode: "fresh_permit_required", policy_ref }, superseded.uri);
  else if (needsPerson && !signed.some(({ claims }) => isApproval(claims))) {
    holdBack(narrowing, { mode: "human_required", policy_ref, request_hash: requestHashOf(asked) }, asker?.uri);
  }
}

export function isSuperseded(claims: EvidenceClaims): boolean {
  return effectsOf(claims).some((effect) => effect.require_new_permit);
}

export function isHeld({ reasons }: Narrowing): boolean {
  return reasons.includes("NEW_PERMIT_REQUIRED");
}

export function asksForPerson(claims: EvidenceClaims): boolean {
  const approvals = [claims.approval, ...effectsOf(claims).map(({ constraints }) => constraints.approval)];
  return approvals.some((approval) => approval?.mode === "human_required");
}

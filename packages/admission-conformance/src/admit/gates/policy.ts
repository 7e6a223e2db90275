import { show } from "@crossfoot/core";
import { type Effect, listEffects, isStatusType } from "../../check/enforceable.js";
import type { AdmissionRequest, EvidenceClaims, Policy } from "../../check/schema/index.js";
import { dig } from "../../check/values.js";
import { type Refusal, refuse } from "../../wire/refusal.js";
import { hashRequest } from "./claims.js";
import type { SignedEvidence } from "./evidence.js";
import { type LimitSet, holdBack, isWithin, type Money, type Limits, type Narrowing } from "./limits.js";

/** A policy's general rules, which have no name, or one of its cases. */
export type RuleSet = Omit<NonNullable<Policy["rules"]["cases"]>[number], "name" | "when"> & { name?: string };

/** The evidence types that say what an agent may do, and not merely who or where it is. */
export const AUTHORITY_TYPES: readonly string[] = [
  ...["mission_permit", "payment_mandate", "payment_authority", "delegated_payment_token"],
  ...["oauth_access_token", "oauth_transaction_token", "oap_decision", "verifiable_credential"],
];

/** The general rules, and every case that matches the request. */
export function matchRules(
  request: AdmissionRequest,
  rules: Policy["rules"],
  movesMoney: boolean,
): RuleSet[] | Refusal {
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
    return refuse("POLICY_DENIED", message, "/constraints/max_amount");
  }
  return [rules, ...cases.filter(({ when }) => fits(when.currencies, currency))];
}

export function checkAudience({ audience }: AdmissionRequest, rules: Policy["rules"]): Refusal | undefined {
  if (rules.target_audiences.includes(audience)) return undefined;
  const message = `this verifier serves ${show(rules.target_audiences)}, not ${show(audience)}`;
  return refuse("AUDIENCE_MISMATCH", message, "/audience");
}

/** For a tool that moves no money. */
export function withoutMoney<T extends object>(limits: T): T {
  return { ...limits, max_amount: undefined, max_total: undefined, approval_above: undefined };
}

/** Refuses a request that nobody but its actor vouches for. */
export function checkAuthority(request: AdmissionRequest, signed: readonly SignedEvidence[]): Refusal | undefined {
  if (listAuthorities(request, signed).length > 0) return undefined;
  const message =
    "the request needs evidence of authority, such as a payment_authority or mission_permit, from someone other than the actor";
  return refuse("POLICY_DENIED", message, "/evidence_refs");
}

/** Refuses a call that could be repeated without end. */
export function checkTotal(
  request: AdmissionRequest,
  signed: readonly SignedEvidence[],
  demands: readonly RuleSet[],
): Refusal | undefined {
  const authorities = listAuthorities(request, signed);
  // Bound evidence names one transaction, and a transaction runs once.
  if (authorities.some(({ claims }) => isBound(claims))) return undefined;
  const limits: Limits[] = [...demands, ...authorities.flatMap(listEvidenceLimits).map(({ limits }) => limits)];
  const worksOnce = ({ claims }: SignedEvidence): boolean =>
    claims.nonce !== undefined || demands.some((one) => one.single_use_evidence_types?.includes(claims.evidence_type));
  const isCounted = limits.some(({ max_uses }) => max_uses !== undefined) || authorities.some(worksOnce);
  const movesMoney = request.constraints?.max_amount !== undefined;
  if (movesMoney ? limits.some(({ max_total, max_amount }) => max_total ?? (isCounted && max_amount)) : isCounted) {
    return undefined;
  }
  const lack = movesMoney ? "the total; state max_total" : "how often this may be called; state max_uses";
  const message = `nothing limits ${lack} in the evidence of authority or in the policy`;
  return refuse("POLICY_DENIED", message, "/evidence_refs");
}

function listAuthorities({ actor }: AdmissionRequest, signed: readonly SignedEvidence[]): SignedEvidence[] {
  return signed.filter(({ claims }) => AUTHORITY_TYPES.includes(claims.evidence_type) && claims.issuer !== actor);
}

export function isBound(claims: EvidenceClaims): boolean {
  return claims.request_hash !== undefined || claims.input_hash !== undefined;
}

/** Whether the request cites the evidence that the policy and its other evidence ask for. */
export function checkCoverage(
  request: AdmissionRequest,
  signed: readonly SignedEvidence[],
  demands: readonly RuleSet[],
  isForClient = false,
): Refusal | undefined {
  const pointer = "/evidence_refs";
  if (signed.length === 0 && !isForClient)
    return refuse("SIGNATURE_INVALID", "none of the evidence is signed", pointer);
  const digests = signed.map(({ digest }) => digest);
  for (const one of signed) {
    const refusal = checkCompanions(one, digests);
    if (refusal) return refusal;
  }
  const namesPrincipal = ({ claims }: SignedEvidence): boolean =>
    claims.subject.principal !== undefined && claims.issuer !== request.actor;
  // Otherwise the agent could name a new principal, and so get a new budget, for every request.
  if (!isForClient && demands.some((one) => one.budget_per === "principal") && !signed.some(namesPrincipal)) {
    const message = "the policy keeps a budget for each principal, but no evidence from anyone but the actor names one";
    return refuse("POLICY_DENIED", message, pointer);
  }
  const ofType = (type: string): SignedEvidence[] => signed.filter(({ claims }) => claims.evidence_type === type);
  for (const { required_evidence_types: required, bound_evidence_types, single_use_evidence_types } of demands) {
    const lacking =
      required?.find((type) => !request.evidence_refs.some((one) => one.type === type)) ??
      [...(bound_evidence_types ?? []), ...(single_use_evidence_types ?? [])].find((type) => ofType(type).length === 0);
    if (lacking !== undefined) {
      const message = `the policy requires evidence of the type ${lacking}`;
      return refuse(isStatusType(lacking) ? "STATUS_UNAVAILABLE" : "POLICY_DENIED", message, pointer);
    }
    const loose = bound_evidence_types?.flatMap(ofType).find(({ claims }) => !isBound(claims));
    if (loose) {
      const message = `the policy requires the evidence ${show(loose.uri)} to name this request, by request_hash or input_hash`;
      return refuse("POLICY_DENIED", message, pointer);
    }
  }
  return undefined;
}

/** Refuses evidence that counts only with other signed evidence, unless that is among `digests`. */
export function checkCompanions({ uri, claims }: SignedEvidence, digests: readonly string[]): Refusal | undefined {
  const absent = claims.requires_evidence?.find((digest) => !digests.includes(digest));
  if (absent === undefined) return undefined;
  const message = `the evidence ${show(uri)} counts only with the signed evidence whose digest is ${show(absent)}`;
  return refuse("POLICY_DENIED", message, "/evidence_refs");
}

/** Every limit that a piece of evidence states, however it spells it. */
export function listEvidenceLimits({ uri: source, claims }: Pick<SignedEvidence, "uri" | "claims">): LimitSet[] {
  const all: Limits[] = [claims.constraints ?? {}];
  for (const effect of listEffects(claims)) all.push(...listEffectLimits(effect));
  if (claims.actions) all.push({ allowed_actions: claims.actions });
  return all.map((limits) => ({ limits, source }));
}

function listEffectLimits({ constraints }: Effect): Limits[] {
  const { max_amount_usd: dollars, resource } = constraints;
  const older: Limits = {};
  if (dollars !== undefined) older.max_amount = { currency: "USD", value: dollars };
  if (resource !== undefined) older.allowed_resources = [resource];
  return [constraints, older];
}

/** What to tell the operator about a policy under which an agent needs nobody's permission. */
export function findAuthorityWarning({ rules, policy_id: id }: Policy): string | undefined {
  const requiresAuthority = (one: RuleSet): boolean =>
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
  signed: readonly SignedEvidence[];
  demands: readonly RuleSet[];
  policyRef: string;
}

/** A person's word on one request. If it named none, the agent could spend it on a request that nobody has seen. */
export function isApproval(claims: EvidenceClaims): boolean {
  const { evidence_type: type, human_approved: approved, issuer, subject } = claims;
  return type === "mission_permit" && approved === true && issuer !== subject.actor && isBound(claims);
}

/** A copy of `narrowing` that is held back, if it needs a permit that it lacks. */
export function holdIfUnapproved(
  narrowing: Narrowing,
  { asked, signed, demands, policyRef: policy_ref }: ApprovalCase,
): { held: Narrowing; isForPerson: boolean } | undefined {
  const superseded = signed.find(({ claims }) => isSuperseded(claims));
  if (superseded) {
    return {
      held: holdBack(narrowing, { mode: "fresh_permit_required", policy_ref }, superseded.uri),
      isForPerson: false,
    };
  }
  const asker = signed.find(({ claims }) => asksForPerson(claims));
  const needsPerson = asker !== undefined || demands.some((rules) => needsApproval(rules, narrowing.request));
  if (!needsPerson || signed.some(({ claims }) => isApproval(claims))) return undefined;
  const approval = { mode: "human_required", policy_ref, request_hash: hashRequest(asked) };
  return { held: holdBack(narrowing, approval, asker?.uri), isForPerson: true };
}

/** An amount in another currency, or none, could be above any threshold. */
export function needsApproval(rules: RuleSet, { constraints }: Pick<AdmissionRequest, "constraints">): boolean {
  const [threshold, amount] = [rules.approval_above, constraints?.max_amount as Money | undefined];
  if (rules.requires_human_approval) return true;
  return threshold !== undefined && (amount?.currency !== threshold.currency || !isWithin(amount, threshold));
}

export function isSuperseded(claims: EvidenceClaims): boolean {
  return listEffects(claims).some((effect) => effect.require_new_permit);
}

export function isHeld({ reasons }: Narrowing): boolean {
  return reasons.includes("NEW_PERMIT_REQUIRED");
}

export function asksForPerson(claims: EvidenceClaims): boolean {
  const approvals = [claims.approval, ...listEffects(claims).map(({ constraints }) => constraints.approval)];
  return approvals.some((approval) => approval?.mode === "human_required");
}

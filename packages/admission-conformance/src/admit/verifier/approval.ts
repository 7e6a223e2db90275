import { requestHashOf } from "../gates/claims.js";
import { holdBack, type Narrowing } from "../gates/limits.js";
import { effectsOf } from "../../check/enforceable.js";
import type { AdmissionRequest, EvidenceClaims } from "../../check/schema/index.js";
import { type Demands, isBound } from "./demands.js";
import type { Signed } from "./evidence.js";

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

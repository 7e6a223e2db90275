import { requestHashOf } from "../gates/claims.js";
import { holdBack, type Narrowing } from "../gates/limits.js";
import { effectsOf } from "../gates/status-claims.js";
import type { AdmissionRequest, EvidenceClaims } from "../schema/index.js";
import { type Demands, isBound } from "./demands.js";
import type { Signed } from "./evidence.js";

export interface ApprovalCase {
  asked: AdmissionRequest;
  signed: readonly Signed[];
  demands: readonly Demands[];
  policyRef: string;
  /** Whether an approval counts only if it names the request. */
  mustBeBound: boolean;
}

/** Holds `narrowing` back if it needs a permit that it lacks. Returns the approvals that it uses up if it runs. */
export function applyApproval(narrowing: Narrowing, given: ApprovalCase): Signed[] {
  const { asked, signed, demands, policyRef: policy_ref } = given;
  const superseded = signed.find(({ claims }) => effectsOf(claims).some((effect) => effect.require_new_permit));
  if (superseded) {
    holdBack(narrowing, { mode: "fresh_permit_required", policy_ref }, superseded.uri);
    return [];
  }
  const asker = signed.find(({ claims }) => asksForPerson(claims));
  if (!asker && !demands.some((one) => one.requires_human_approval)) return [];
  const approvals = signed.filter(
    ({ claims }) =>
      claims.evidence_type === "mission_permit" &&
      claims.human_approved === true &&
      claims.issuer !== asked.actor &&
      (isBound(claims) || !given.mustBeBound),
  );
  if (approvals.length === 0) {
    holdBack(narrowing, { mode: "human_required", policy_ref, request_hash: requestHashOf(asked) }, asker?.uri);
  }
  return approvals;
}

export function isHeld({ reasons }: Narrowing): boolean {
  return reasons.includes("NEW_PERMIT_REQUIRED");
}

function asksForPerson(claims: EvidenceClaims): boolean {
  const approvals = [claims.approval, ...effectsOf(claims).map(({ constraints }) => constraints.approval)];
  return approvals.some((approval) => approval?.mode === "human_required");
}

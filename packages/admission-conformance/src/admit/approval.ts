import { InputError, option, type OptionsOf, requireOptions, requireUsable } from "@crossfoot/core";
import { indentedJson } from "../check/canonical/stringify.js";
import { isProfileHash } from "../check/profile.js";
import { dig, isText } from "../check/values.js";
import { admissionReceiptKind } from "../check/kinds/messages.js";
import type { AdmissionReceipt, EvidenceClaims } from "../check/schema/index.js";
import { AUTHORITY_TYPES } from "./gates/policy.js";
import { signEvidence } from "../wire/sign.js";

const APPROVAL_OPTIONS = {
  /** Who approves. The trust bundle must trust their key for `mission_permit`. */
  issuer: option.required(option.text),
  /** A private JWK or a `Signer`. */
  signingKey: option.required(option.any),
  /** How long the approval can be used; 15 minutes by default. */
  validForMs: option.timeout,
  /** The clock's by default. */
  now: option.time,
};
export type ApprovalOptions = OptionsOf<typeof APPROVAL_OPTIONS>;

/**
 * Evidence that a person approves the one request that `receipt` held back. It can be used once.
 * Verify the receipt first: the person is approving what it says.
 *
 * @example
 * const approval = await signApproval(held.receipt, { issuer: "did:web:manager.example", signingKey });
 */
export async function signApproval(
  receipt: AdmissionReceipt,
  options: ApprovalOptions,
): Promise<{ content: string; proof: string }> {
  requireOptions("signApproval", options, APPROVAL_OPTIONS);
  const { issuer, signingKey, validForMs = 15 * 60_000, now = Date.now() } = options;
  const { attenuation, subject, request, decision, evidence } = requireUsable(admissionReceiptKind, receipt);
  const [request_hash, audience] = [
    dig(attenuation, "effective_constraints", "approval", "request_hash"),
    dig(request, "audience"),
  ];
  if (!isProfileHash(request_hash) || !isText(audience)) {
    throw new InputError(
      `this receipt does not ask for a person's approval: it says ${decision.reason_codes.join(", ")}`,
    );
  }
  const { max_amount } = attenuation?.effective_constraints ?? {};
  const claims: EvidenceClaims = {
    evidence_type: "mission_permit",
    issuer,
    subject: { actor: subject.actor, principal: subject.principal },
    audience,
    issued_at: new Date(now).toISOString(),
    expires_at: new Date(new Date(now).getTime() + validForMs).toISOString(),
    human_approved: true,
    request_hash,
    // Otherwise the agent could cite the approval alone, and escape the total of the authority that it was held under.
    requires_evidence: evidence
      .filter(({ type, verification }) => AUTHORITY_TYPES.includes(type) && verification.method !== "digest")
      .map(({ digest }) => digest.value),
    // The person saw the amount as it was narrowed then, and a later policy must not raise it.
    constraints: { allowed_actions: [request.action], ...(max_amount && { max_amount }) },
  };
  const content = indentedJson(claims);
  return { content, proof: await signEvidence(content, signingKey) };
}

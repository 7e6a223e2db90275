import type { Finding } from "@crossfoot/core";
import { show } from "@crossfoot/core/internal";
import { addresseeRefusal } from "../gates/claims.js";
import { admittedConstraints } from "../gates/decision.js";
import { type Grant, narrow } from "../gates/limits.js";
import { claimedStatusRefusal } from "../gates/status-claims.js";
import { dig, isText } from "../gates/values.js";
import { beyondEvidence } from "../rules/audit.js";
import type { AdmissionReceipt, AdmissionRequest, EvidenceClaims } from "../schema/index.js";
import { grantsOf } from "../verifier/demands.js";
import type { Chain } from "./chains.js";
import { faultIn } from "./entries.js";

/** Finds admissions that grant more than their own evidence allows. `evidence` is what was sent of it, by digest. */
export function evidenceExcesses(chains: readonly Chain[], evidence: ReadonlyMap<string, EvidenceClaims>): Finding[] {
  return chains.flatMap(({ admission, state }) =>
    (state === "not admitted" ? [] : admission.value.evidence).flatMap(({ uri, digest }, index) => {
      const claims = evidence.get(digest.value);
      const message = claims && (misuseOf(admission.value, claims) ?? excessOf(admission.value, uri, claims));
      return message ? [faultIn(admission, beyondEvidence, { pointer: `/evidence/${index}`, message })] : [];
    }),
  );
}

/** Evidence that is withdrawn, or meant for another request, allows nothing. A receipt need not record its audience. */
function misuseOf({ request, subject }: AdmissionReceipt, claims: EvidenceClaims): string | undefined {
  const audience = dig(request, "audience") ?? claims.audience;
  const refusal = claimedStatusRefusal(claims) ?? addresseeRefusal(claims, { ...request, ...subject, audience });
  return refusal && `this was admitted on evidence that does not allow it: ${refusal.message}`;
}

/** What was admitted is narrowed once more, and must not change. What the receipt does not record is left out. */
function excessOf(receipt: AdmissionReceipt, uri: string, claims: EvidenceClaims): string | undefined {
  const constraints = admittedConstraints(receipt);
  const resource = dig(constraints, "target_resource") ?? dig(receipt.request, "target_resource");
  // No one admission can be above the total, or in another currency.
  const total = claims.constraints?.max_total;
  const stated: Grant[] = [
    ...grantsOf({ uri, claims }),
    ...(total ? [{ source: uri, limits: { max_amount: total } }] : []),
  ];
  const grants = stated.map(({ limits: { max_amount, allowed_resources, ...rest }, source }) => ({
    source,
    limits: {
      ...rest,
      ...(max_amount && dig(constraints, "max_amount") !== undefined && { max_amount }),
      ...(allowed_resources && isText(resource) && { allowed_resources }),
    },
  }));
  const granted = { action: receipt.request.action, target: { resource }, constraints } as AdmissionRequest;
  const result = narrow(granted, grants);
  if (!result.ok) return `this was admitted, but ${result.message}`;
  const [change] = result.changes.filter(({ op }) => op === "replace");
  return change && `${show(change.from)} was admitted, but this evidence allows only ${show(change.to)}`;
}

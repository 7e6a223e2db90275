import { admittedConstraints } from "../check/decision.js";
import type { Refusal } from "../wire/refusal.js";
import { dig } from "../check/values.js";
import type { AdmissionReceipt, AdmissionRequest, Policy } from "../check/schema/index.js";
import { type Demands, demandsOn } from "../admit/gates/policy.js";
import type { Signed } from "../admit/gates/evidence.js";
import type { Chain } from "./chains.js";
import type { Cited } from "./cited.js";

/** An admission, with as much of what it rests on as is among the files. */
export interface Grounded extends Chain {
  /** What was admitted, as far as the receipt records it. */
  granted: AdmissionRequest;
  /** The request itself. */
  request: AdmissionRequest | undefined;
  policy: Policy | undefined;
  /** The policy's rules for this request, or why it has none. */
  demands: Demands[] | Refusal;
  /** The signed evidence that was sent, each with its place in the receipt. */
  signed: (Signed & { pointer: string })[];
  /** The signed evidence that the receipt cites, sent or not. Evidence that was taken unsigned neither grants nor limits. */
  cites: AdmissionReceipt["evidence"];
}

/** The chains whose action was allowed to go ahead. */
export function groundedAmong(chains: readonly Chain[], cited: Cited): Grounded[] {
  return chains
    .filter(({ state }) => state !== "not admitted")
    .map((chain) => {
      const receipt = chain.admission.value;
      const cites = receipt.evidence.filter(({ verification }) => verification.method !== "digest");
      const signed = cites.flatMap((item) => {
        const [{ uri, digest }, claims] = [item, cited.evidence.get(item.digest.value)];
        return claims
          ? [{ uri, digest: digest.value, claims, pointer: `/evidence/${receipt.evidence.indexOf(item)}` }]
          : [];
      });
      const granted = grantedBy(receipt);
      const policy = cited.policies.get(receipt.policy.policy_snapshot?.digest.value ?? "");
      const demands = policy ? demandsOn(granted, policy.rules, granted.constraints?.max_amount !== undefined) : [];
      return { ...chain, granted, request: cited.requests.get(receipt), policy, demands, signed, cites };
    });
}

function grantedBy(receipt: AdmissionReceipt): AdmissionRequest {
  const {
    request,
    subject: { actor, principal },
  } = receipt;
  const constraints = admittedConstraints(receipt);
  const resource = dig(constraints, "target_resource") ?? dig(request, "target_resource");
  return { action: request.action, actor, principal, target: { resource }, constraints } as AdmissionRequest;
}

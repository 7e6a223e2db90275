import { digestOf } from "../canonical/digest.js";
import { shouldExecute } from "../gates/decision.js";
import { trustBundleKind } from "../kinds/messages.js";
import type { AdmissionReceipt, AdmissionRequest, Policy } from "../schema/index.js";
import { decide, type Judge } from "./decide.js";
import { policyKind, usable } from "./inputs.js";
import { importSigningKey } from "./keys.js";
import { receiptOf } from "./receipt.js";
import { receiptSigner } from "./receipt-signer.js";
import { Signatures } from "./signatures.js";
import { takeRequest } from "./take-request.js";
import type { Admission, Verifier, VerifierOptions } from "./types.js";

/**
 * A verifier that admits requests under one policy and one trust bundle.
 *
 * @throws InputError if the policy, the trust bundle or the signing key is unusable.
 * @example
 * const verifier = await createVerifier({
 *   policy,
 *   trustBundle,
 *   signingKey,
 *   publicKey: (anchor) => publicJwks[anchor.public_key_ref],
 *   evidence: (reference) => received.get(reference.uri),
 *   replayStore: memoryReplayStore(),
 * });
 * const { shouldExecute, effectiveRequest, receipt } = await verifier.admit(request);
 */
export async function createVerifier(options: VerifierOptions): Promise<Verifier> {
  const policy = usable(policyKind, options.policy);
  const signatures = new Signatures(usable(trustBundleKind, options.trustBundle), options.publicKey);
  const key = await importSigningKey(options.signingKey);
  const sign = receiptSigner(key);
  const { evidence: source, replayStore, now: clock = Date.now } = options;
  const citation = citationOf(policy, digestOf(policy).value);
  const judge: Judge = { source, signatures, replayStore, rules: policy.rules, policyRef: citation().policy_ref };
  const verifier = { id: policy.issuer.id, key_id: key.kid };

  return {
    async admit(given) {
      const now = new Date(clock()).toISOString();
      const { request, refusal } = takeRequest(given);
      const decision = refusal
        ? { verdict: refusal, evidence: [] }
        : await decide(request as AdmissionRequest, now, judge);
      const receipt = receiptOf(request, decision, now, { verifier, policy: citation() });
      await sign(receipt);
      const { outcome, reason_codes: reasonCodes, human_readable_summary: summary = "" } = receipt.decision;
      const admission: Admission = {
        outcome,
        shouldExecute: shouldExecute(receipt),
        reasonCodes: [...reasonCodes],
        summary,
        receipt,
      };
      const { verdict } = decision;
      if (admission.shouldExecute && verdict.ok) admission.effectiveRequest = verdict.request;
      return admission;
    },
  };
}

/** Each receipt gets a citation of its own, which its holder may change. */
function citationOf(policy: Policy, value: string): () => AdmissionReceipt["policy"] {
  const { policy_id, policy_version, policy_ref = `urn:sha-256:${value}` } = policy;
  const media_type = "application/vate-policy-snapshot+json";
  return () => ({
    policy_id,
    policy_version,
    policy_ref,
    policy_snapshot: { uri: policy_ref, media_type, digest: { alg: "sha-256", value } },
  });
}

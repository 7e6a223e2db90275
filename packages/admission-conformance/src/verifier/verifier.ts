import { errorMessage } from "@crossfoot/core";
import { digestOf } from "../canonical/digest.js";
import { shouldExecute } from "../gates/decision.js";
import { malformed, type Refusal } from "../gates/refusal.js";
import { shapeRefusal } from "../gates/request.js";
import { trustBundleKind } from "../kinds/messages.js";
import type { AdmissionReceipt, AdmissionRequest, Policy } from "../schema/index.js";
import { LARGEST_INPUT, readJson } from "./content.js";
import { decide, type Judge } from "./decide.js";
import { policyKind, usable } from "./inputs.js";
import { importSigningKey } from "./keys.js";
import { receiptOf } from "./receipt.js";
import { receiptSigner } from "./receipt-signer.js";
import { Signatures } from "./signatures.js";
import type { Verifier, VerifierOptions } from "./types.js";

/** A text this short cannot nest deeply enough to overflow a stack. */
const SHALLOW_TEXT = 2000;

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
      const { request, refusal } = take(given);
      const decision = refusal
        ? { verdict: refusal, evidence: [] }
        : await decide(request as AdmissionRequest, now, judge);
      const receipt = receiptOf(request, decision, now, { verifier, policy: citation() });
      await sign(receipt);
      const { outcome, reason_codes: reasonCodes, human_readable_summary: summary = "" } = receipt.decision;
      const admission = {
        outcome,
        shouldExecute: shouldExecute(receipt),
        reasonCodes: [...reasonCodes],
        summary,
        receipt,
      };
      const { verdict } = decision;
      return admission.shouldExecute && verdict.ok ? { ...admission, effectiveRequest: verdict.request } : admission;
    },
  };
}

/** Works on a copy, so that the request that is judged cannot change while its evidence is awaited. */
function take(given: unknown): { request: unknown; refusal: Refusal | undefined } {
  const read = copyOf(given);
  if (read.ok) return { request: read.value, refusal: shapeRefusal(read.value) };
  return { request: null, refusal: { ...read, message: `the request cannot be read: ${read.message}` } };
}

function copyOf(given: unknown): ReturnType<typeof readJson> {
  try {
    const written = typeof given === "string" || given instanceof Uint8Array;
    const content = written ? given : (JSON.stringify(given) as string | undefined);
    if (content === undefined) throw new Error("it is not sound JSON");
    if (content.length > LARGEST_INPUT) throw new Error("it is larger than 1 MiB");
    // JSON.stringify leaves no spelling to keep and no key twice.
    if (written || typeof content !== "string" || content.length > SHALLOW_TEXT) return readJson(content);
    return { ok: true, value: JSON.parse(content) };
  } catch (error) {
    return malformed({ pointer: "", message: errorMessage(error) });
  }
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

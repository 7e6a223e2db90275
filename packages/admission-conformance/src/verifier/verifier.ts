import { errorMessage, InputError } from "@crossfoot/core";
import { digestOf } from "../canonical/digest.js";
import { parseExactJson } from "../canonical/parse.js";
import { canonicalJson } from "../canonical/stringify.js";
import { shouldExecute } from "../gates/decision.js";
import { DIGEST_BASIS } from "../gates/profile.js";
import { malformed, type Refusal } from "../gates/refusal.js";
import { shapeRefusal } from "../gates/request.js";
import { admissionReceiptKind, trustBundleKind } from "../kinds/messages.js";
import type { AdmissionReceipt, AdmissionRequest, Policy } from "../schema/index.js";
import { decide, type Judge } from "./decide.js";
import { policyKind, usable } from "./inputs.js";
import { importSigningKey } from "./keys.js";
import { LARGEST_INPUT } from "./limits.js";
import { receiptOf } from "./receipt.js";
import { receiptSigner, type Signer } from "./sign.js";
import { Signatures } from "./signatures.js";
import type { Verifier, VerifierOptions } from "./types.js";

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
  const signer = receiptSigner(key);
  const { evidence: source, replayStore, now: clock = Date.now } = options;
  const citation = citationOf(policy, digestOf(options.policy).value);
  const judge: Judge = { source, signatures, replayStore, rules: policy.rules, policyRef: citation().policy_ref };
  const verifier = { id: policy.issuer.id, key_id: key.kid };

  return {
    async admit(given) {
      const now = new Date(clock()).toISOString();
      const { request, refusal } = take(given);
      const decision = refusal
        ? { verdict: refusal, evidence: [] }
        : await decide(request as AdmissionRequest, now, judge);
      const receipt = await sign(receiptOf(request, decision, now, { verifier, policy: citation() }), signer);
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
  try {
    const text = typeof given === "string" ? given : (JSON.stringify(given) as string | undefined);
    if (text === undefined) throw new Error("it is not sound JSON");
    if (text.length > LARGEST_INPUT) throw new Error("it is larger than 1 MiB");
    // JSON.stringify leaves no spelling to keep, and a short text cannot nest deeply.
    const request: unknown = text !== given && text.length < 2000 ? JSON.parse(text) : parseExactJson(text);
    return { request, refusal: shapeRefusal(request) };
  } catch (error) {
    const message = `the request cannot be read: ${errorMessage(error)}`;
    return { request: null, refusal: malformed({ pointer: "", message }) };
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

/** The signature is over the canonical JSON of the receipt without `proof.jws`, so the file may be laid out anew. */
async function sign(receipt: AdmissionReceipt, signer: Signer): Promise<AdmissionReceipt> {
  const { alg, kid } = signer;
  const proof = { format: "detached_jws", alg, kid, payload_canonicalization: DIGEST_BASIS } as const;
  receipt.proof = proof;
  // Another thread signs meanwhile.
  const signature = signer.sign(canonicalJson(receipt));
  const { ok, findings } = admissionReceiptKind.check(receipt);
  Object.assign(proof, { jws: await signature });
  if (ok) return receipt;
  throw new InputError("the verifier made a receipt that is not valid, and will not issue it", { findings });
}

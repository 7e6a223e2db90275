import { createHash } from "node:crypto";
import type { AdmissionRequest, TrustBundle } from "../src/index.js";
import * as vate from "../src/admit/index.js";

export const NOW = "2026-07-01T09:01:00Z";
const AUDIENCE = "https://shop.example/agents";
const [ACTOR, PRINCIPAL, RUNTIME] = ["did:web:agent.example", "did:web:customer.example", "spiffe://agent.example/a"];
export const usd = (value: unknown) => ({ currency: "USD", value });
export const sha256 = (content: string | Uint8Array) => createHash("sha256").update(content).digest("hex");

export const keys = {
  verifier: await vate.generateKey({ issuer: "did:web:shop.example" }),
  agent: await vate.generateKey({ issuer: ACTOR, alg: "Ed25519" }),
  wallet: await vate.generateKey({ issuer: "did:web:wallet.example" }),
};

/** A store that remembers nothing but its own place, so that no request is stopped merely as a replay. */
export function forgetfulStore(): vate.StateStore {
  const memory = vate.memoryReplayStore();
  return {
    ...memory,
    update: (keys, change, now) =>
      memory.update(keys, ([head, ...rest]) => change([head, ...rest.map(() => undefined)]), now),
  };
}

/** A request that is allowed, with all that surrounds it. A test changes the parts, then calls `admit`. */
export function scene() {
  const anchor = (name: keyof typeof keys, ...allowed_evidence_types: string[]): any => {
    const { kid, alg } = keys[name];
    return { issuer_id: kid.split("#")[0], kid, alg, public_key_ref: name, allowed_evidence_types };
  };
  const common = { audience: AUDIENCE, issued_at: "2026-07-01T09:00:00Z", expires_at: "2026-07-01T09:10:00Z" };
  const parts = {
    now: NOW,
    rules: { target_audiences: [AUDIENCE], allowed_actions: ["buy"], max_amount: usd("25.00") } as any,
    trustBundle: {
      version: "vate-trust-bundle-2026-07",
      trust_bundle_id: "test",
      issuers: [
        anchor("agent", "runtime_attestation", "post_execution_receipt"),
        anchor("wallet", "payment_authority", "mission_permit", "status_bundle"),
        anchor("verifier", "admission_receipt"),
      ],
    } as TrustBundle,
    runtime: {
      ...common,
      evidence_type: "runtime_attestation",
      issuer: ACTOR,
      subject: { actor: ACTOR, runtime: RUNTIME },
    } as any,
    authority: {
      ...common,
      ...{ evidence_type: "payment_authority", issuer: "did:web:wallet.example" },
      ...{ subject: { actor: ACTOR, principal: PRINCIPAL }, constraints: { max_amount: usd("50") } },
    } as any,
    request: {
      ...{ version: "vate-0.3", profile: "VATE-AL2-Verifier-Admission-v0.3", request_id: "r1", transaction_id: "t1" },
      ...{ issued_at: "2026-07-01T09:00:30Z", expires_at: "2026-07-01T09:15:00Z", action: "buy" },
      ...{ target: { resource: "https://shop.example/books/1", audience: AUDIENCE }, audience: AUDIENCE },
      ...{ actor: ACTOR, principal: PRINCIPAL, runtime: RUNTIME, input_hash: `sha-256:${sha256("input")}` },
      constraints: { max_amount: usd("18.50") },
    } as any,
    evidence: {} as Record<string, vate.Evidence>,
    options: { replayStore: vate.memoryReplayStore(), onWarning: () => undefined } as Partial<vate.VerifierOptions>,
  };

  /** Cites a piece of evidence in the request, in place of any earlier one of that name. */
  function present(uri: string, type: string, evidence: vate.Evidence, value = sha256(evidence.content)) {
    parts.evidence[uri] = evidence;
    const references: AdmissionRequest["evidence_refs"] = (parts.request.evidence_refs ??= []);
    const index = references.findIndex((one) => one.uri === uri);
    const reference: any = { type, uri, media_type: "application/json", digest: { alg: "sha-256", value } };
    references[index < 0 ? references.length : index] = reference;
  }

  async function sign() {
    for (const [name, key] of [
      ["runtime", keys.agent],
      ["authority", keys.wallet],
    ] as const) {
      const content = JSON.stringify(parts[name]);
      present(name, parts[name].evidence_type, { content, proof: await vate.signEvidence(content, key.privateJwk) });
    }
  }

  const trust = (): vate.Trust => ({
    trustBundle: parts.trustBundle,
    publicKey: ({ public_key_ref }) => keys[public_key_ref as keyof typeof keys].publicJwk,
  });

  function verifier() {
    const policy: vate.Policy = {
      ...({
        version: "vate-0.3",
        type: "policy_snapshot",
        policy_id: "p",
        policy_version: "1",
        issued_at: NOW,
      } as const),
      ...{ issuer: { id: "did:web:shop.example" }, rules: parts.rules },
    };
    const sources = {
      evidence: ({ uri }: vate.EvidenceReference) => parts.evidence[uri],
      now: () => Date.parse(parts.now),
    };
    return vate.createVerifier({
      policy,
      signingKey: keys.verifier.privateJwk,
      ...trust(),
      ...sources,
      ...parts.options,
    } as vate.VerifierOptions);
  }

  async function admit() {
    if (!parts.request.evidence_refs) await sign();
    return (await verifier()).admit(parts.request);
  }

  return Object.assign(parts, { present, sign, trust, verifier, admit });
}

export type Scene = ReturnType<typeof scene>;

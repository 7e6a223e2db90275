import { readFileSync } from "node:fs";
import { checkAny, type Kind } from "@crossfoot/core";
import { expectSameVerdicts, hasShared, readShared, repositoryPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { standard } from "../src/index.js";
import { patched } from "./patch.js";

const check = (record: unknown) => checkAny(standard.kinds, record);
const kindOf = (name: string) => (standard.kinds as readonly Kind[]).find(({ id }) => id === `vate-${name}`) as Kind;
const own = (name: string): unknown => JSON.parse(readFileSync(repositoryPath("examples/vate/admit", name), "utf8"));
const complaints = (record: unknown) => check(record).findings.filter(({ severity }) => severity !== "info");

const [EARLY, LATE] = ["2026-01-01T00:00:00Z", "2026-01-02T00:00:00Z"];
const digest = { alg: "sha-256", value: "a".repeat(64) };
const issuer = { id: "did:web:issuer.example" };
const approval = { mode: "none", policy_ref: "urn:a" };
const limits = { max_redelegation_depth: 0, tool_allowlist: ["read"], approval };
const narrowing = { mode: "narrow", require_new_permit: false, supersedes: "permit-1" };
const effect = { ...narrowing, constraints: { ...limits, resource: "urn:a", max_amount_usd: 5 } };
const state = { state: "attenuated", last_changed_at: EARLY, reason: "review", effect };
const entries = { passport: { id: "a", ...state }, runtime: { id: "b", ...state }, permit: { id: "c", ...state } };
const status = { issuer, generated_at: EARLY, next_update_at: LATE };
const withheld = { reason_code: "A", reason_visibility: "withheld", reason_withheld: true };

/** By kind: the name of VATE's schema, and a record written to it. */
const WRITTEN: Record<string, [string, object]> = {
  passport: [
    "passport-credential",
    {
      ...{ version: "appc-0.1", passport_id: "p", subject: { root_id: "r", public_alias: "a" }, issuer },
      ...{ controller: { id: "c", type: "org" }, assurance_level: "AL2", capabilities: { verified: ["read"] } },
      ...{ status_ref: "https://status.example/p", valid_from: EARLY, valid_until: LATE },
    },
  ],
  "runtime-proof": [
    "runtime-proof",
    {
      ...{ version: "arp-0.1", runtime_id: "r", subject_id: "s", attestor: issuer, environment: { type: "vm" } },
      ...{ challenge_binding: { nonce: "n" }, presented_key: { kid: "k" }, issued_at: EARLY, expires_at: LATE },
    },
  ],
  "mission-permit": [
    "mission-permit",
    {
      ...{ version: "amp-0.1", permit_id: "p", transaction_id: "t", actor: "a", aud: "b", issued_at: EARLY },
      ...{ actions: ["read"], approval, proof_binding: { type: "dpop" } },
      constraints: { resource: "urn:a", max_amount_usd: 5, max_redelegation_depth: 0, expires_at: LATE },
    },
  ],
  "execution-receipt": [
    "execution-receipt",
    {
      ...{ version: "aer-0.1", receipt_id: "r", receipt_phase: "admission", transaction_id: "t", actor: "a" },
      ...{
        runtime_ref: "r",
        permit_ref: "p",
        verifier: "v",
        issuer_role: "verifier",
        skill: { id: "s", version: "1" },
      },
      ...{ input_hash: "i", output_hash: "o", policy_ref: "p", policy_id: "p", policy_version: "1" },
      ...{ started_at: EARLY, finished_at: LATE, outcome: "success" },
      attenuations: [{ field: "resource", original: "a", applied: "b", ...withheld }],
    },
  ],
  "status-bundle": ["status-bundle", { version: "asn-0.1", ...status, delivery: "pull", entries }],
  "status-event": ["status-event", { version: "asn-event-0.1", ...status, delivery: "push", event_id: "e", entries }],
  "status-entry": [
    "status-entry",
    { version: "asn-entry-0.1", ...status, delivery: "pull", object_type: "permit", object_id: "p", ...state },
  ],
  "attenuation-effect": [
    "attenuation-effect",
    {
      ...{ version: "app-effect-0.2", ...narrowing, changes: [{ op: "add", path: "/a", ...withheld }] },
      constraints: { ...limits, max_amount: { currency: "USD", value: "5" } },
    },
  ],
  "artifact-reference": [
    "artifact-reference",
    { type: "status", uri: "urn:a", media_type: "application/json", digest },
  ],
  "evidence-reference": [
    "evidence-reference",
    { type: "vc_status", uri: "urn:a", digest, verification: { result: "stale", checked_at: EARLY, method: "m" } },
  ],
};

const PROOF = "data/vate/examples/jose/jose-detached-runtime-attestation-valid.example.json";
const FIXTURES = "data/vate-current/conformance/request-binding-v1/fixtures/attenuate";
const MANIFEST = `${FIXTURES}/binding-manifest.json`;

/** By kind: VATE's schema, and one of its records. */
const PUBLISHED: Record<string, [string, string]> = {
  "proof-package": ["data/vate/schemas/jose-proof-fixture.schema.json", PROOF],
  "http-policy": ["data/vate/schemas/verifier-policy.schema.json", "data/vate/policies/al2-http-verifier.example.json"],
  operation: ["data/vate-current/reference/request-binding/schemas/operation.schema.json", `${FIXTURES}/original.json`],
  "status-context": [
    "data/vate-current/schemas/status-context.schema.json",
    "data/vate-current/conformance/al2-vate-v0.3/fixtures/status-revoked-context.json",
  ],
};

describe.skipIf(!hasShared)("VATE's other records", () => {
  const samples = (name: string): [unknown, unknown] => {
    const [written, published = ["", ""]] = [WRITTEN[name], PUBLISHED[name]];
    if (written) return [readShared(`data/vate/schemas/${written[0]}.schema.json`), written[1]];
    return [readShared(published[0]), readShared(published[1])];
  };

  it.each([...Object.keys(WRITTEN), ...Object.keys(PUBLISHED)])("%s is known, with its schema's verdicts", (name) => {
    const [schema, record] = samples(name);
    expect(check(record)).toMatchObject({ kind: `vate-${name}`, findings: [] });
    expectSameVerdicts(kindOf(name), schema, [record], 300);
  });

  it.each<[string, string, unknown, string]>([
    [PROOF, "/protected/kid", "another", "vate/proof-encodings"],
    [PROOF, "/detached_payload_b64u", "e30", "vate/proof-encodings"],
    [PROOF, "/signing_input_sha256/value", digest.value, "vate/proof-encodings"],
    [PROOF, "/version", "vate-jose-proof-fixture-2027-01", "core/value"],
    [MANIFEST, "/artifacts/0/digest/value", digest.value, "vate/binding-manifest"],
    [MANIFEST, "/artifacts/0/path", "../original.json", "core/value"],
    [MANIFEST, "/contract", "vate-request-binding-artifact-manifest-v2", "core/value"],
    [`${FIXTURES}/original.json`, "/preimage_profile", "vate-refund-v1", "core/value"],
  ])("%s with %s as %j gets one error", (file, pointer, value, rule) => {
    expect(complaints(patched(readShared(file), pointer, value))).toMatchObject([{ rule, severity: "error" }]);
  });

  it("finds a permit that expires before it is issued", () => {
    const permit = patched(samples("mission-permit")[1], "/constraints/expires_at", "2025-01-01T00:00:00Z");
    expect(complaints(permit)).toMatchObject([{ rule: "vate/time-order", pointer: "/constraints/expires_at" }]);
  });
});

describe("the verifier's own files", () => {
  it.each<[string, string, unknown, string, string?]>([
    ["policy.json", "/policy_version", "2", "vate-policy"],
    ["policy.json", "/rules/max_amount", { currency: "USD", value: "-5" }, "vate-policy", "error"],
    ["policy.json", "/max_amount", { currency: "USD", value: "5" }, "vate-policy", "error"],
    ["policy.json", "/policy_id", undefined, "vate-policy", "error"],
    ["policy.json", "/rules/office_hours", "9-5", "vate-policy-snapshot", "warning"],
    ["evidence/authority.json", "/nonce", "n", "vate-evidence"],
    ["evidence/authority.json", "/audience", undefined, "vate-evidence", "error"],
    ["evidence/authority.json", "/tool_allowlist", ["refund"], "vate-evidence", "error"],
  ])("%s with %s as %j is a %s", (name, pointer, value, kind, severity) => {
    const record = patched(own(name), pointer, value);
    expect([check(record).kind, complaints(record).map((one) => one.severity)]).toEqual([
      kind,
      severity ? [severity] : [],
    ]);
  });
});

describe("other people's JSON", () => {
  it.each<object>([
    { evidence_type: "screenshot", subject: "login page", file: "a.png" },
    { evidence_type: "DNA", subject: { id: 3 }, issuer: "lab", issued_at: EARLY, expires_at: LATE },
    { uri: "urn:a", digest, verification: "cosign" },
    { type: "image", uri: "urn:a", digest, verification: { result: "ok" } },
    { type: "policy_snapshot", policy_id: "p", rules: [{ allow: "*" }] },
    ...["amp-1.0", "arp-2", "asn", "asn-2024-01-01", "aer-0.14", "appc-0.8.11"].map((version) => ({ version, a: 1 })),
  ])("%j is of no known kind", (record) => {
    expect(complaints(record)).toMatchObject([{ rule: "core/unknown-kind" }]);
  });

  it.each(["passport", "runtime-proof", "mission-permit", "execution-receipt", "status-bundle"])(
    "does not include a later version of %s, which gets an error",
    (name) => {
      const record = WRITTEN[name]?.[1] as { version: string };
      const later = { ...record, version: record.version.replace("0.1", "0.2") };
      expect(complaints(later)).toMatchObject([{ kind: `vate-${name}`, pointer: "/version", severity: "error" }]);
    },
  );
});

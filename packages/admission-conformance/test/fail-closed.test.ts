import { createPrivateKey, sign } from "node:crypto";
import { hasShared, readShared } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { digestOf } from "../src/check/canonical/index.js";
import type { AdmissionReceipt, PostExecutionReceipt } from "../src/index.js";
import * as vate from "../src/admit/index.js";
import { keys, NOW, type Scene, scene, sha256, usd } from "./scene.js";

type Change = (it: Scene) => unknown;
const PAST = "2026-07-01T09:00:59Z";
const SECONDS = Date.parse(NOW) / 1000;
const claim =
  (claims: object): Change =>
  (it) =>
    Object.assign(it.authority, claims);
const anchor =
  (index: number, fields: object): Change =>
  (it) =>
    Object.assign(it.trustBundle.issuers[index]!, fields);
const rule =
  (rules: object): Change =>
  (it) =>
    Object.assign(it.rules, rules);
const both =
  (...changes: Change[]): Change =>
  async (it) => {
    for (const change of changes) await change(it);
  };
const jwk =
  (fields: object): Change =>
  (it) =>
    (it.options.publicKey = ({ public_key_ref: name }) => ({
      ...keys[name as keyof typeof keys].publicJwk,
      ...fields,
    }));
const effect = (constraints: object, require_new_permit = false) => ({
  mode: "narrow",
  constraints,
  require_new_permit,
});
/** The status takes the authority's place. */
const noAuthority: Change = (it) => (it.options.require = { authority: false });
const entries = (listed: object) => both(claim({ evidence_type: "status_bundle", entries: listed }), noAuthority);
const lose: Change = (it) => it.sign().then(() => delete it.evidence.authority);

async function admitted(change: Change) {
  const given = scene();
  await change(given);
  return given.admit();
}

describe("a restriction is never dropped", () => {
  it.each<[string, string, Change]>([
    ["attenuated with no effect", "SCHEMA_INVALID", claim({ status: "attenuated" })],
    ["attenuated with an empty effect", "SCHEMA_INVALID", claim({ status: "attenuated", effect: effect({}) })],
    ["an effect while active", "SCHEMA_INVALID", claim({ status: "active", effect: effect({ max_amount: usd("5") }) })],
    [
      "an effect that is not understood",
      "SCHEMA_INVALID",
      claim({ status: "attenuated", effect: effect({ geography: "JP" }) }),
    ],
    [
      "an effect on another resource",
      "TARGET_NOT_PERMITTED",
      claim({ status: "attenuated", effect: effect({ resource: "x" }) }),
    ],
    [
      "a request that calls itself attenuated",
      "SCHEMA_INVALID",
      (it) => (it.request.constraints.status = { state: "attenuated" }),
    ],
    ["a revoked entry", "STATUS_REVOKED", both(claim({ status: "active" }), entries({ permit: { state: "revoked" } }))],
    [
      "a revoked entry in a list",
      "SCHEMA_INVALID",
      both(claim({ status: "active" }), entries([{ status: "revoked" }])),
    ],
    [
      "a narrowed runtime",
      "STATUS_REVOKED",
      entries({ runtime: { state: "attenuated", effect: effect({ resource: "x" }) } }),
    ],
    ["a status bundle that says nothing", "SCHEMA_INVALID", entries({})],
    [
      "revoked and stale",
      "STATUS_REVOKED",
      both(entries({ permit: { state: "revoked" } }), rule({ status_freshness_seconds: 1 })),
    ],
    ["other actions", "ACTION_NOT_PERMITTED", claim({ actions: ["files.read"] })],
    ["an approval of an unknown mode", "SCHEMA_INVALID", claim({ approval: { mode: "two_managers" } })],
    ["a proof binding", "SCHEMA_INVALID", claim({ proof_binding: { type: "dpop" } })],
    ["a claim nobody has thought of", "SCHEMA_INVALID", claim({ weekdays_only: true })],
    ["a subject with a restriction", "SCHEMA_INVALID", (it) => (it.authority.subject.tenant = "a")],
    ["a cap for each day", "SCHEMA_INVALID", (it) => (it.authority.constraints.max_amount.per = "day")],
    ["a total outside constraints", "SCHEMA_INVALID", claim({ max_total: usd("1") })],
    ["revoked: true", "STATUS_REVOKED", claim({ revoked: true })],
    ["exp, which is exclusive", "PERMIT_EXPIRED", claim({ exp: SECONDS })],
    ["nbf", "PERMIT_NOT_YET_VALID", claim({ nbf: SECONDS + 31 })],
    ["another request's hash", "DIGEST_MISMATCH", claim({ request_hash: `sha-256:${sha256("")}` })],
    ["an anchor's revoked_at", "TRUST_ANCHOR_REVOKED", anchor(1, { revoked_at: PAST })],
    ["an anchor's expires_at", "TRUST_ANCHOR_EXPIRED", anchor(1, { expires_at: PAST })],
    ["an anchor with revoked: true", "ISSUER_NOT_AUTHORIZED", anchor(1, { revoked: true })],
    ["an anchor for encryption", "ISSUER_NOT_AUTHORIZED", anchor(1, { use: "enc" })],
    ["an anchor with other usages", "ISSUER_NOT_AUTHORIZED", anchor(1, { usages: ["encrypt"] })],
    ["a key for encryption", "SIGNATURE_INVALID", jwk({ use: "enc" })],
    ["a key for other operations", "SIGNATURE_INVALID", jwk({ key_ops: ["deriveKey"] })],
    ["a key with an end of its own", "SIGNATURE_INVALID", jwk({ exp: 1 })],
    ["the verifier's own key revoked", "TRUST_ANCHOR_REVOKED", anchor(2, { status: "revoked" })],
    ["the verifier's own key marked revoked: true", "ISSUER_NOT_AUTHORIZED", anchor(2, { revoked: true })],
    ["the verifier's own key marked for encryption", "ISSUER_NOT_AUTHORIZED", anchor(2, { use: "enc" })],
    ["the verifier's own key retired", "TRUST_ANCHOR_EXPIRED", anchor(2, { not_after: PAST })],
    ["required status that is not cited", "STATUS_UNAVAILABLE", rule({ required_evidence_types: ["status_bundle"] })],
    [
      "required status that is not found",
      "STATUS_UNAVAILABLE",
      both(entries({ permit: { state: "active" } }), rule({ required_evidence_types: ["status_bundle"] }), lose),
    ],
    [
      "required status whose source is down",
      "STATUS_UNAVAILABLE",
      both(
        claim({ evidence_type: "status_bundle", availability: "unavailable" }),
        rule({ required_evidence_types: ["status_bundle"] }),
      ),
    ],
    ["other status that is not found", "EVIDENCE_UNAVAILABLE", both(entries({ permit: { state: "active" } }), lose)],
  ])("denies %s with %s", async (_, code, change) => {
    const { reasonCodes, summary } = await admitted(change);
    expect(reasonCodes, summary).toEqual([code, "FAIL_CLOSED"]);
  });

  it.each<[string, Change]>([
    ["an effect", claim({ status: "attenuated", effect: effect({ max_amount: usd("5") }) })],
    ["an effect in VATE's older spelling", claim({ status: "attenuated", effect: effect({ max_amount_usd: 5 }) })],
    ["a permit's entry", entries({ permit: { id: "p", state: "attenuated", effect: effect({ max_amount_usd: 5 }) } })],
  ])("narrows by %s", async (_, change) => {
    expect((await admitted(change)).effectiveRequest?.constraints).toEqual({ max_amount: usd("5") });
  });

  it.each<[string, Change]>([
    ["evidence that asks for a person", claim({ approval: { mode: "human_required" } })],
    ["an effect that asks for a new permit", claim({ status: "attenuated", effect: effect({}, true) })],
  ])("holds back on %s", async (_, change) => {
    expect(await admitted(change)).toMatchObject({ shouldExecute: false, reasonCodes: ["NEW_PERMIT_REQUIRED"] });
  });

  it.each<[string, Change]>([
    [
      "restrictions that are met",
      claim({ actions: ["buy"], revoked: false, exp: SECONDS + 1, nbf: SECONDS, approval: { mode: "none" } }),
    ],
    ["claims that only describe", claim({ id: "1", description: "Books", iat: 1 })],
    ["a claim that the policy ignores", both(claim({ campaign: "spring" }), rule({ ignored_claims: ["campaign"] }))],
    ["entries that are all active", entries({ passport: { state: "active" }, permit: { state: "active" } })],
    [
      "a key whose end is still to come",
      anchor(1, { expires_at: NOW, revoked_at: "2027-01-01T00:00:00Z", usages: ["verify_payment"] }),
    ],
    ["a key for signatures", jwk({ use: "sig", key_ops: ["verify"] })],
  ])("allows %s", async (_, change) => {
    const { outcome, summary } = await admitted(change);
    expect(outcome, summary).toBe("allow");
  });

  it.each([
    ["application/vate-evidence+jws", "allow"],
    ["Application/VATE-Evidence+JWS", "allow"],
    ["text/vate-evidence+jws", "deny"],
    ["application/vate-receipt+jws", "deny"],
  ])("judges the typ %s as RFC 7515 does: %s", async (typ, outcome) => {
    const admission = await admitted(async (it) => {
      await it.sign();
      const b64 = (data: string | Uint8Array) => Buffer.from(data).toString("base64url");
      const header = b64(JSON.stringify({ alg: "ES256", kid: keys.wallet.kid, typ }));
      const key = createPrivateKey({ key: { ...keys.wallet.privateJwk }, format: "jwk" });
      const input = Buffer.from(`${header}.${b64(it.evidence.authority!.content)}`);
      it.evidence.authority!.proof = `${header}..${b64(sign("sha256", input, { key, dsaEncoding: "ieee-p1363" }))}`;
    });
    expect(admission.outcome).toBe(outcome);
  });

  it.each([
    [{}, 1],
    [{ required_evidence_types: ["runtime_attestation"] }, 1],
    [{ required_evidence_types: ["payment_authority"], unsigned_evidence_types: ["payment_authority"] }, 1],
    [{ required_evidence_types: ["payment_authority"] }, 0],
    [{ cases: [{ name: "a", when: { actions: ["buy"] }, required_evidence_types: ["mission_permit"] }] }, 0],
  ])("with authority turned off, warns of the policy %j %i times", async (rules, count) => {
    const warnings: string[] = [];
    await admitted(
      both(rule(rules), noAuthority, (it) => (it.options.onWarning = (message) => warnings.push(message))),
    );
    expect(warnings).toEqual(Array(count).fill(expect.stringContaining("requires no evidence of authority")));
  });

  it.each(["replayStore", "evidence", "publicKey", "hook"])("keeps what %s throws out of the receipt", async (name) => {
    const error = new Error("redis://shop:hunter2@cache refused");
    const fail = () => Promise.reject(error);
    const admission = await admitted((it) =>
      Object.assign(it.options, {
        [name]: name === "replayStore" ? { ...vate.memoryReplayStore(), update: fail } : fail,
      }),
    );
    expect(admission).toMatchObject({ outcome: "deny", error });
    expect(JSON.stringify([admission.receipt, admission.summary])).not.toContain("hunter2");
  });

  it("takes an approval only if it names the request, and then once", async () => {
    const [blanket, named] = [scene(), scene()];
    for (const { authority, rules } of [blanket, named]) {
      Object.assign(authority, { evidence_type: "mission_permit", human_approved: true });
      rules.requires_human_approval = true;
    }
    expect(await blanket.admit()).toMatchObject({ shouldExecute: false, reasonCodes: ["NEW_PERMIT_REQUIRED"] });
    named.authority.input_hash = named.request.input_hash;
    expect((await named.admit()).outcome).toBe("allow");
    named.request.request_id = "r2";
    expect((await named.admit()).reasonCodes[0]).toBe("REPLAY_DETECTED");
  });

  it("hashes the request as the hook leaves it, not as the policy did", async () => {
    const given = scene();
    given.request.constraints.max_amount = usd("40");
    given.options.hook = () => ({ max_amount: { currency: "USD", value: "5" } });
    const { receipt } = await given.admit();
    const lowered = { ...given.request, constraints: { max_amount: usd("5") } };
    expect(receipt.attenuation?.effective_request_hash).toBe(`sha-256:${digestOf(lowered).value}`);
  });

  it("refuses an option that it does not have, and a bundle with a part that it cannot enforce", async () => {
    const [misspelt, limited] = [scene(), scene()];
    Object.assign(misspelt.options, { hooks: () => false });
    await expect(misspelt.verifier()).rejects.toMatchObject({ reason: "invalid-option" });
    Object.assign(limited.trustBundle, { revoked_keys: [keys.wallet.kid] });
    await expect(limited.verifier()).rejects.toMatchObject({ findings: [{ rule: "vate/unenforceable" }] });
  });
});

describe("clock tolerance", () => {
  it.each([
    ["2026-07-01T09:00:25Z", 5, "allow"],
    ["2026-07-01T09:00:24.999Z", 5, "deny"],
    ["2026-07-01T08:59:58Z", 32, "allow"],
    ["2026-07-01T09:05:05Z", 5, "allow"],
    ["2026-07-01T09:05:05.001Z", 5, "deny"],
  ])("at %s with %i s gives %s", async (now, clock_tolerance_seconds, outcome) => {
    expect((await admitted(both(rule({ clock_tolerance_seconds }), (it) => (it.now = now)))).outcome).toBe(outcome);
  });
});

describe("linking", () => {
  async function pair(change: Change = () => undefined) {
    const given = scene();
    await change(given);
    const { receipt } = await given.admit();
    const times = { started_at: "2026-07-01T09:02:00Z", finished_at: "2026-07-01T09:03:00Z" };
    const post: PostExecutionReceipt = {
      ...{ version: receipt.version, profile: receipt.profile, receipt_type: "post_execution", receipt_id: "p1" },
      ...{ issued_at: times.finished_at, issuer: { id: receipt.subject.actor, role: "runtime" } },
      admission: { receipt_id: receipt.receipt_id, uri: "urn:a", digest: digestOf(receipt), decision: "allow" },
      execution: {
        transaction_id: "t1",
        runtime: receipt.subject.runtime,
        effective_request_hash: receipt.request.input_hash,
        ...times,
      },
      result: { outcome: "success", output_hash: `sha-256:${sha256("")}`, policy_violations: [], side_effects: [] },
    };
    return { given, receipt, post };
  }

  it.each([
    [{ type: "buy", resource: "https://shop.example/books/1", amount: usd("18.50"), merchant: "shop" }, undefined],
    [{ type: "wire.transfer" }, "/type"],
    [{ action: "wire.transfer" }, "/action"],
    [{ type: "buy", resource: "https://bank.example/accounts/9" }, "/resource"],
    [{ target: { resource: "https://bank.example/accounts/9" } }, "/target"],
    [{ type: "buy", amount_usd: 9999 }, ""],
    [{ type: "buy", details: [{ paid: usd("9999") }] }, ""],
  ])("judges the side effect %j", async (sideEffect, place) => {
    const { receipt, post } = await pair();
    post.result.side_effects = [sideEffect];
    const pointers = vate.linkReceipts(receipt, post).findings.map(({ pointer }) => pointer);
    expect(pointers).toEqual(place === undefined ? [] : [`/result/side_effects/0${place}`]);
  });

  it.each([
    [[], false],
    [["did:web:broker.example"], true],
  ])("with the executors %j, links a broker's receipt: %s", async (executors, ok) => {
    const { receipt, post } = await pair(rule({ executors }));
    post.issuer = { id: "did:web:broker.example", role: "broker" };
    expect(vate.linkReceipts(receipt, post).ok).toBe(ok);
  });

  it.each([
    ["2026-07-01T09:00:00Z", { not_after: "2026-07-01T09:00:30Z" }, "TRUST_ANCHOR_EXPIRED"],
    ["2026-07-01T09:02:00Z", { not_after: "2026-07-01T09:02:30Z" }, "TRUST_ANCHOR_EXPIRED"],
    ["2026-07-01T09:03:00Z", { revoked_at: "2026-07-02T00:00:00Z" }, "TRUST_ANCHOR_REVOKED"],
    ["2026-07-01T09:03:00Z", { not_after: "2026-07-01T09:03:00Z" }, undefined],
  ])("judges a receipt dated %s by a key with %j: %s", async (issued_at, fields, code) => {
    const { given, post } = await pair();
    anchor(0, fields)(given);
    const content = JSON.stringify({ ...post, issued_at });
    const signed = { content, proof: await vate.signEvidence(content, keys.agent.privateJwk) };
    const faults = await vate.verifyPostExecutionReceipt(signed, { ...given.trust(), now: Date.parse("2026-08-01") });
    expect(faults[0]?.message.split(":")[0]).toBe(code);
  });

  it("does not link a receipt that is dated before its action", async () => {
    const { receipt, post } = await pair();
    expect(vate.linkReceipts(receipt, { ...post, issued_at: PAST }).findings).toMatchObject([
      { pointer: "/issued_at" },
    ]);
  });

  it
    .skipIf(!hasShared)
    .each([
      "post-execution-linkage-success",
      "post-execution-ap2-hnp-linkage-success",
      "rcl-008-full-pipeline-acceptance-control",
    ])("finds no stranger or stray side effect in VATE's own %s", (name) => {
    const { artifacts } = readShared(`data/vate/conformance/al2-vate-v0.3/cases/${name}.json`) as {
      artifacts: Record<string, string>;
    };
    const read = (key: string) => readShared(`data/vate/${artifacts[key]}`);
    const link = vate.linkReceipts(
      read("admission_receipt") as AdmissionReceipt,
      read("post_execution_receipt") as PostExecutionReceipt,
    );
    expect(link.findings).toEqual([]);
  });
});

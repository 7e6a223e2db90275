import { createHmac, createPrivateKey, createPublicKey, sign, verify } from "node:crypto";
import { readFileSync } from "node:fs";
import { hasShared, originalValidator, readShared, repositoryPath } from "@crossfoot/testing";
import { flattenedVerify, importJWK } from "jose";
import { describe, expect, it } from "vitest";
import { canonicalJson, digestOf, digestOfBytes, profileHashOf } from "../src/check/canonical/index.js";
import { checkAdmissionReceipt } from "../src/index.js";
import { memoryReplayStore, signEvidence, verifyAdmissionReceipt } from "../src/admit/index.js";
import { keys, type Scene, scene, sha256, usd } from "./scene.js";

const b64 = (data: string | Uint8Array) => Buffer.from(data).toString("base64url");
const header = { alg: "ES256", kid: keys.wallet.kid, typ: "vate-evidence+jws" };

/** Signs with Node's own ECDSA, so that jose is not its own witness. */
function es256(input: string) {
  const key = createPrivateKey({ key: keys.wallet.privateJwk as any, format: "jwk" });
  return b64(sign("sha256", Buffer.from(input), { key, dsaEncoding: "ieee-p1363" }));
}

async function resign(it: Scene, changes: object, signer: (input: string) => string = es256) {
  await it.sign();
  const encoded = b64(JSON.stringify({ ...header, ...changes }));
  it.evidence.authority!.proof = `${encoded}..${signer(`${encoded}.${b64(it.evidence.authority!.content)}`)}`;
}

async function packaged(it: Scene, signer = es256) {
  await it.sign();
  const [head, body] = [b64(canonicalJson(header)), b64(canonicalJson(it.authority))];
  const proof = JSON.stringify({
    ...{ proof_type: "detached_jws", payload_canonicalization: "json-sorted-no-whitespace", protected: header },
    ...{ evidence_type: "payment_authority", issuer: it.authority.issuer, protected_b64u: head },
    ...{ detached_payload_b64u: body, detached_payload_sha256: digestOf(it.authority) },
    ...{ signature_b64u: signer(`${head}.${body}`), signing_input_sha256: digestOfBytes(`${head}.${body}`) },
  });
  const content = JSON.stringify(it.authority, null, 4);
  it.present("authority", "payment_authority", { content, proof }, digestOf(it.authority).value);
}

const wallet = (it: Scene) => it.trustBundle.issuers[1]!;
const after = (change: (it: Scene) => unknown) => async (it: Scene) => it.sign().then(() => change(it));
const reworded = (from: string, to: string) =>
  after(async (it) => {
    const content = JSON.stringify(it.authority).replace(from, to);
    it.present("authority", "payment_authority", {
      content,
      proof: await signEvidence(content, keys.wallet.privateJwk),
    });
  });
const broken = () => Promise.reject(new Error("down"));
const EARLIER = "2026-07-01T09:00:59.999Z";
/** Past the lead that another clock may have. */
const LATER = "2026-07-01T09:01:30.001Z";

const DENIALS: [string, string, (it: Scene) => unknown][] = [
  ["SCHEMA_INVALID", "no evidence", (it) => (it.request.evidence_refs = [])],
  ["SCHEMA_INVALID", "a negative amount", (it) => (it.request.constraints.max_amount = usd(-1))],
  ["SCHEMA_INVALID", "an amount with an exponent", (it) => (it.request.constraints.max_amount = usd("1e1"))],
  ["SCHEMA_INVALID", "a legacy amount", (it) => (it.request.constraints.max_amount_usd = 900)],
  ["SCHEMA_INVALID", "a limit that is not understood", (it) => (it.authority.constraints.max_items = 1)],
  [
    "SCHEMA_INVALID",
    "misspelt limits",
    (it) => ([it.authority.constraint, it.authority.constraints] = [{}, undefined]),
  ],
  ["SCHEMA_INVALID", "an attestation of no runtime", (it) => delete it.runtime.subject.runtime],
  [
    "SCHEMA_INVALID",
    "evidence cited as another type",
    after((it) => (it.request.evidence_refs[1].type = "mission_permit")),
  ],
  ["SCHEMA_INVALID", "a critical header", (it) => resign(it, { crit: ["exp"], exp: 1 })],
  ["SCHEMA_INVALID", "a signature of another type", (it) => resign(it, { typ: "JWT" })],
  ["SCHEMA_INVALID", "an ambiguous anchor", (it) => it.trustBundle.issuers.push({ ...wallet(it) })],
  ["PERMIT_NOT_YET_VALID", "an early request", (it) => (it.request.issued_at = LATER)],
  ["PERMIT_NOT_YET_VALID", "an early permit", (it) => (it.authority.not_before = LATER)],
  ["PERMIT_EXPIRED", "a late request", (it) => (it.request.expires_at = EARLIER)],
  ["PERMIT_EXPIRED", "a lapsed permit", (it) => (it.authority.expires_at = EARLIER)],
  ["AUDIENCE_MISMATCH", "another target", (it) => (it.request.target.audience = "x")],
  ["AUDIENCE_MISMATCH", "another verifier", (it) => (it.rules.target_audiences = ["x"])],
  ["AUDIENCE_MISMATCH", "another's evidence", (it) => (it.authority.audience = "x")],
  ["ACTOR_MISMATCH", "another actor", (it) => (it.request.actor = "x")],
  ["PRINCIPAL_MISMATCH", "another principal", (it) => (it.request.principal = "x")],
  ["RUNTIME_MISMATCH", "another runtime", (it) => (it.request.runtime = "x")],
  ["RUNTIME_MISMATCH", "an unexpected runtime", (it) => (it.request.constraints.expected_runtime = "x")],
  ["RUNTIME_PROOF_STALE", "an old attestation", (it) => (it.now = "2026-07-01T09:05:00.001Z")],
  ["STATUS_REVOKED", "a revoked permit", (it) => (it.authority.status = "revoked")],
  ["STATUS_REVOKED", "a stated status", (it) => (it.request.constraints.status = { state: "quarantined" })],
  [
    "STATUS_STALE",
    "an old status",
    (it) => {
      Object.assign(it.authority, { evidence_type: "status_bundle", status: "active" });
      it.rules.status_freshness_seconds = 59;
    },
  ],
  ["REPLAY_DETECTED", "evidence of another transaction", (it) => (it.authority.transaction_id = "t0")],
  ["DIGEST_MISMATCH", "evidence of another input", (it) => (it.authority.input_hash = `sha-256:${sha256("")}`)],
  ["DIGEST_MISMATCH", "changed evidence", after((it) => (it.evidence.authority!.content += " "))],
  ["EVIDENCE_UNAVAILABLE", "missing evidence", after((it) => delete it.evidence.authority)],
  ["EVIDENCE_UNAVAILABLE", "a failing source", (it) => (it.options.evidence = broken)],
  [
    "REPLAY_STATE_UNAVAILABLE",
    "a failing store",
    (it) => (it.options.replayStore = { ...memoryReplayStore(), update: broken }),
  ],
  ["SIGNATURE_INVALID", "no signature", after((it) => delete it.evidence.authority!.proof)],
  ["SIGNATURE_INVALID", "a placeholder signature", (it) => resign(it, {}, () => "AAAA")],
  ["SIGNATURE_INVALID", "a placeholder in a package", (it) => packaged(it, () => b64("fixture-signature-valid"))],
  ["SIGNATURE_INVALID", "another key", (it) => (wallet(it).public_key_ref = "verifier")],
  ["SIGNATURE_INVALID", "a key of another curve", (it) => (wallet(it).public_key_ref = "agent")],
  [
    "SIGNATURE_INVALID",
    "only unsigned evidence",
    (it) => {
      it.rules.unsigned_evidence_types = ["agent_card"];
      it.present("card", "agent_card", { content: "{}" });
    },
  ],
  ["ALG_NOT_ALLOWED", "alg none", (it) => resign(it, { alg: "none" }, () => "")],
  [
    "ALG_NOT_ALLOWED",
    "an HMAC that the bundle allows",
    (it) => {
      wallet(it).allowed_algs = ["ES256", "HS256"];
      const secret = JSON.stringify(keys.wallet.publicJwk);
      return resign(it, { alg: "HS256" }, (input) => createHmac("sha256", secret).update(input).digest("base64url"));
    },
  ],
  ["UNKNOWN_TRUST_ANCHOR", "an unknown key", (it) => it.trustBundle.issuers.splice(1, 1)],
  ["UNKNOWN_TRUST_ANCHOR", "a key of another issuer", (it) => (it.authority.issuer = it.runtime.issuer)],
  ["TRUST_ANCHOR_REVOKED", "a revoked key", (it) => (wallet(it).status = "revoked")],
  ["TRUST_ANCHOR_EXPIRED", "a lapsed key", (it) => (wallet(it).not_after = EARLIER)],
  ["ISSUER_NOT_AUTHORIZED", "a key for other evidence", (it) => (wallet(it).allowed_evidence_types = ["agent_card"])],
  ["POLICY_DENIED", "only the actor's own word", after((it) => it.request.evidence_refs.pop())],
  [
    "POLICY_DENIED",
    "an authority that the actor signed",
    after(async (it) => {
      it.trustBundle.issuers[0]!.allowed_evidence_types.push("payment_authority");
      const content = JSON.stringify({ ...it.authority, issuer: it.request.actor });
      it.present("authority", "payment_authority", {
        content,
        proof: await signEvidence(content, keys.agent.privateJwk),
      });
    }),
  ],
  ["POLICY_DENIED", "a lacking type", (it) => (it.rules.required_evidence_types = ["mission_permit"])],
  ["SCHEMA_INVALID", "a limit outside constraints", (it) => (it.authority.max_amount = usd("1"))],
  ["SCHEMA_INVALID", "evidence with a key twice", reworded('"audience"', '"status":"revoked","status":"active",$&')],
  ["SCHEMA_INVALID", "a cap that would be rounded up", reworded('"50"', "18.499999999999999999")],
  ["SCHEMA_INVALID", "an end that is no time", (it) => (it.request.constraints.expires_at = "soon")],
  ["PERMIT_EXPIRED", "a request past its constraints' end", (it) => (it.request.constraints.expires_at = EARLIER)],
  [
    "STATUS_STALE",
    "an old status that names no limit",
    (it) => (it.request.constraints.status = { state: "active", checked_at: "2026-07-01T08:55:59Z" }),
  ],
  ["SCHEMA_INVALID", "a status of unknown age", (it) => (it.request.constraints.status = { freshness_seconds: 5 })],
  ["ISSUER_NOT_AUTHORIZED", "a key under constraints", (it) => (wallet(it).constraints = { max_amount: usd("1") })],
  ["POLICY_DENIED", "another currency", (it) => (it.request.constraints.max_amount.currency = "EUR")],
  ["ACTION_NOT_PERMITTED", "another action", (it) => (it.request.action = "sell")],
  ["ACTION_NOT_PERMITTED", "an action outside the permit", (it) => (it.authority.constraints.allowed_actions = [])],
  ["TARGET_NOT_PERMITTED", "another resource", (it) => (it.rules.allowed_resources = ["https://shop.example/cds/*"])],
  ...["../admin", "%2E%2e/admin", ".\t./admin", "..%2fadmin"].map((rest): (typeof DENIALS)[number] => [
    "TARGET_NOT_PERMITTED",
    `the way out ${JSON.stringify(rest)}`,
    (it) => {
      it.rules.allowed_resources = ["https://shop.example/books/*"];
      it.request.target.resource = `https://shop.example/books/${rest}`;
    },
  ]),
  [
    "TARGET_NOT_PERMITTED",
    "a tool that narrowing removes",
    (it) => {
      Object.assign(it.request.constraints, { tool_allowlist: ["a", "b"], requested_tool: "b" });
      it.rules.tool_allowlist = ["a"];
    },
  ],
];

describe("the verifier", () => {
  it("allows a request within every limit, until its evidence expires", async () => {
    const given = scene();
    const { receipt, ...admission } = await given.admit();
    expect(admission).toMatchObject({ outcome: "allow", shouldExecute: true, effectiveRequest: given.request });
    expect(admission.reasonCodes).toEqual(["EVIDENCE_VERIFIED", "POLICY_MATCH"]);
    expect(receipt.expires_at).toBe("2026-07-01T09:10:00Z");
    expect(checkAdmissionReceipt(receipt).findings).toEqual([]);
  });

  it.each<[string, (it: Scene) => unknown]>([
    ["a signature made by another library", (it) => resign(it, {})],
    ["a proof package with a real signature", (it) => packaged(it)],
    ["an attestation at the very limit of its age", (it) => (it.now = "2026-07-01T09:05:00Z")],
    ["an amount at the cap, spelt otherwise", (it) => (it.request.constraints.max_amount = usd(25))],
    [
      "unsigned evidence that the policy names",
      after((it) => {
        it.rules.unsigned_evidence_types = ["agent_card"];
        it.present("card", "agent_card", { content: "anything" });
      }),
    ],
  ])("allows %s", async (_, change) => {
    const given = scene();
    await change(given);
    expect(await given.admit()).toMatchObject({ outcome: "allow" });
  });

  it.each(DENIALS)("denies with %s: %s", async (code, _, change) => {
    const given = scene();
    await change(given);
    const { receipt, ...admission } = await given.admit();
    expect(admission.reasonCodes, admission.summary).toEqual([code, "FAIL_CLOSED"]);
    expect(admission).toMatchObject({ outcome: "deny", shouldExecute: false });
    expect(admission).not.toHaveProperty("effectiveRequest");
    expect(checkAdmissionReceipt(receipt).findings).toEqual([]);
    expect(await verifyAdmissionReceipt(receipt, given.trust())).toEqual([]);
  });

  it("gives a signed denial for whatever is not a request", async () => {
    const verifier = await scene().verifier();
    const cyclic: any = {};
    cyclic.self = cyclic;
    for (const junk of [
      undefined,
      null,
      1n,
      "{",
      [],
      cyclic,
      "[".repeat(5000) + "]".repeat(5000),
      { a: "x".repeat(2e6) },
    ]) {
      expect((await verifier.admit(junk)).reasonCodes).toEqual(["SCHEMA_INVALID", "FAIL_CLOSED"]);
    }
  });

  it.each([
    ['"18.50"', "25.000000000000000001", "deny"],
    ['"18.50"', "1e-400", "deny"],
    ['"action"', '"action":"sell",$&', "deny"],
    ['"18.50"', "25.00", "allow"],
    ['"18.50"', "2.50E1", "allow"],
    ['"18.50"', "25.01", "attenuate"],
    ["{", "\ufeff{", "allow"],
  ])("judges a request's text and bytes with %s as %s: %s", async (from, to, outcome) => {
    for (const form of [String, Buffer.from] as ((text: string) => unknown)[]) {
      const given = scene();
      await given.sign();
      const admission = await (await given.verifier()).admit(form(JSON.stringify(given.request).replace(from, to)));
      expect(admission.outcome, admission.summary).toBe(outcome);
    }
  });

  it("judges the request as it was when it was handed over", async () => {
    const given = scene();
    await given.sign();
    const admission = (await given.verifier()).admit(given.request);
    given.request.constraints.max_amount.value = "1000";
    given.request.evidence_refs[0].uri = "other";
    expect((await admission).effectiveRequest?.constraints).toEqual({ max_amount: usd("18.50") });
  });

  it("takes a parsed request as its JSON text would be taken", async () => {
    const given = scene();
    given.request.correlation = { at: new Date(0), gone: undefined, list: [NaN], ...JSON.parse('{"__proto__": {}}') };
    expect(JSON.stringify((await given.admit()).effectiveRequest)).toBe(JSON.stringify(given.request));
  });

  it("changes no other number when it narrows", async () => {
    const given = scene();
    given.rules.allowed_resources = ["https://shop.example/books/*"];
    given.request.target.resource = "*";
    await given.sign();
    const numbers = '"n":12345678901234567891,"o":1.0';
    const text = JSON.stringify(given.request)
      .replace("18.50", "99")
      .replace(/"(version|resource|max_amount|currency)"/g, `${numbers},$&`);
    const { effectiveRequest } = await (await given.verifier()).admit(text);
    expect(canonicalJson(effectiveRequest).split(numbers)).toHaveLength(5);
  });

  it("ends an admission when its request's constraints do", async () => {
    const given = scene();
    given.request.constraints.expires_at = LATER;
    expect((await given.admit()).receipt.expires_at).toBe(LATER);
  });

  it("refuses a trust bundle or a policy of which it would ignore a part", async () => {
    const [misspelt, misplaced] = [scene(), scene()];
    Object.assign(wallet(misspelt), { staus: "revoked" });
    await expect(misspelt.verifier()).rejects.toThrow("/issuers/1/staus");
    const policy = JSON.parse(readFileSync(repositoryPath("examples/vate/admit/policy.json"), "utf8"));
    misplaced.options.policy = { ...policy, tool_allowlist: ["pay"] };
    await expect(misplaced.verifier()).rejects.toThrow("put it in rules");
  });

  it("checks evidence before policy", async () => {
    const given = scene();
    given.request.action = "sell";
    await resign(given, {}, () => "AAAA");
    expect((await given.admit()).reasonCodes[0]).toBe("SIGNATURE_INVALID");
  });

  it.each([
    ["120.00", "25.00", ["PAYMENT_TOKEN_LIMIT", "LOCAL_POLICY_MAX_AMOUNT_NARROWED"]],
    ["25.000000000000000000001", "25.00", ["LOCAL_POLICY_MAX_AMOUNT_NARROWED"]],
    [undefined, "25.00", ["PAYMENT_TOKEN_LIMIT", "LOCAL_POLICY_MAX_AMOUNT_NARROWED"]],
  ])("narrows the amount %s to %s", async (asked, granted, codes) => {
    const given = scene();
    given.request.constraints.max_amount = asked && usd(asked);
    const { reasonCodes, effectiveRequest, receipt } = await given.admit();
    expect(reasonCodes).toEqual(codes);
    expect(effectiveRequest).toEqual({ ...given.request, constraints: { max_amount: usd(granted) } });
    expect(receipt.attenuation).toMatchObject({
      original_request_hash: profileHashOf(given.request),
      effective_request_hash: profileHashOf(effectiveRequest),
      effective_constraints: { max_amount: usd(granted) },
    });
  });

  it("holds an action back until a permit says that a person approved it", async () => {
    const [held, approved] = [scene(), scene()];
    for (const one of [held, approved]) one.rules.requires_human_approval = one.authority.human_approved = true;
    Object.assign(approved.authority, { evidence_type: "mission_permit", input_hash: approved.request.input_hash });
    expect(await held.admit()).toMatchObject({
      outcome: "attenuate",
      shouldExecute: false,
      reasonCodes: ["NEW_PERMIT_REQUIRED"],
    });
    expect(await approved.admit()).toMatchObject({ outcome: "allow" });
  });

  it("keeps a request's tokens out of its receipt", async () => {
    const given = scene();
    given.request.constraints = { transport: { oauth: { access_token: "secret" } } };
    expect(JSON.stringify((await given.admit()).receipt)).not.toContain("secret");
  });

  it("signs the canonical receipt, as Node's own ECDSA and plain jose confirm", async () => {
    const { proof, ...rest } = (await scene().admit()).receipt as any;
    const { jws, ...named } = proof;
    const [head, , signature] = jws.split(".");
    const key = createPublicKey({ key: keys.verifier.publicJwk as any, format: "jwk" });
    const input = Buffer.from(`${head}.${b64(canonicalJson({ ...rest, proof: named }))}`);
    expect(verify("sha256", input, { key, dsaEncoding: "ieee-p1363" }, Buffer.from(signature, "base64url"))).toBe(true);
    const detached = { protected: head, payload: input.toString().split(".")[1]!, signature };
    const { protectedHeader } = await flattenedVerify(detached, await importJWK(keys.verifier.publicJwk));
    expect(protectedHeader).toEqual({ alg: "ES256", kid: keys.verifier.kid, typ: "vate-receipt+jws" });
  });

  it("signs with an Ed25519 key too", async () => {
    const given = scene();
    given.options.signingKey = keys.agent.privateJwk;
    Object.assign(given.trustBundle.issuers[2]!, { kid: keys.agent.kid, alg: "Ed25519", public_key_ref: "agent" });
    expect(await verifyAdmissionReceipt((await given.admit()).receipt, given.trust())).toEqual([]);
  });

  it("refuses a policy with a rule that it cannot enforce, and a public key for signing", async () => {
    const given = scene();
    given.rules.max_amonut = usd("1");
    await expect(given.verifier()).rejects.toThrow("max_amonut");
    await expect(signEvidence("{}", keys.wallet.publicJwk)).rejects.toThrow("public key");
  });
});

describe("replay", () => {
  it("admits one of many copies that race", async () => {
    const given = scene();
    await given.sign();
    const verifier = await given.verifier();
    const admissions = await Promise.all(Array.from({ length: 10 }, () => verifier.admit(given.request)));
    expect(admissions.map(({ reasonCodes }) => reasonCodes[0]).sort()).toEqual([
      "EVIDENCE_VERIFIED",
      ...Array(9).fill("REPLAY_DETECTED"),
    ]);
  });

  it.each([
    ["n1", "deny"],
    [undefined, "allow"],
  ])("judges a second request on evidence with the nonce %s: %s", async (nonce, outcome) => {
    const given = scene();
    given.authority.nonce = nonce;
    expect((await given.admit()).outcome).toBe("allow");
    given.request.request_id = "r2";
    expect((await given.admit()).outcome).toBe(outcome);
  });

  it("does not let a forged request use up an id", async () => {
    const given = scene();
    await resign(given, {}, () => "AAAA");
    expect((await given.admit()).outcome).toBe("deny");
    await given.sign();
    expect((await given.admit()).outcome).toBe("allow");
  });

  it("forgets only what has expired", async () => {
    const store = memoryReplayStore();
    const keys = Array.from({ length: 3000 }, (_, index) => `key ${index}`);
    const writes = keys.map((key, index) => ({ key, value: "used", keepUntil: index === 0 ? 9 : 10 }));
    await store.update([], async () => ({ writes, receipts: [], durable: true }), 10);
    expect(await store.list("key", 0)).toHaveLength(2999);
  });
});

describe.skipIf(!hasShared)("against VATE's own files", () => {
  it("writes receipts that the original schema accepts", async () => {
    const valid = originalValidator(readShared("data/vate/schemas/admission-receipt.schema.json"));
    for (const constraints of [{ max_amount: usd(1) }, {}, { max_amount: "all" }]) {
      const given = scene();
      given.request.constraints = constraints;
      expect(valid((await given.admit()).receipt)).toBe(true);
    }
  });

  it.each(["merchant-purchase-al2", "al2-repo-merge"])("takes the policy snapshot %s as it stands", async (name) => {
    const given = scene();
    given.options.policy = readShared(`data/vate/examples/policies/${name}-policy-snapshot.example.json`) as any;
    expect((await given.admit()).reasonCodes[0]).toBe("AUDIENCE_MISMATCH");
  });
});

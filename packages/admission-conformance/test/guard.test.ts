import { createPrivateKey, createPublicKey, sign } from "node:crypto";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { hasShared, originalValidator, readShared, repositoryPath, scratchFolder } from "@crossfoot/testing";
import { compactVerify, importJWK } from "jose";
import jws from "jws";
import { describe, expect, it } from "vitest";
import { canonicalJson, digestOfBytes, profileHashOf } from "../src/check/canonical/index.js";
import type { AmountArgument, SignedReceipt, Tool } from "../src/admit/guard/index.js";
import type { AdmissionRequest, PostExecutionReceipt } from "../src/index.js";
import * as vate from "../src/admit/index.js";
import {
  AUDIENCE,
  evidenceOf,
  idOf,
  keys,
  settingsOf,
  shop,
  type ShopOptions,
  START,
  trustBundle,
  usd,
} from "./shop.js";

const ENVELOPE = "crossfoot/vate-envelope";
const pem = (name: keyof typeof keys) =>
  createPublicKey({ key: { ...keys[name].publicJwk }, format: "jwk" })
    .export({ type: "spki", format: "pem" })
    .toString();
const amounts = (ran: Record<string, unknown>[]) => ran.map(({ amount }) => amount);
const posts = (saved: SignedReceipt[]) =>
  saved.filter(({ proof }) => proof).map(({ receipt }) => receipt as PostExecutionReceipt);

describe("binding", () => {
  it.each([
    [{ order: "B-2", amount: "9000" }, "TARGET_NOT_PERMITTED"],
    [{ order: "A-1", amount: "9000" }, "DIGEST_MISMATCH"],
    [{ order: "A-1", amount: "10", to: "thief" }, "DIGEST_MISMATCH"],
    [{ order: "A-1", amount: "10", at: new Date(0) }, "SCHEMA_INVALID"],
    [{ order: "A-1", amount: "-10" }, "SCHEMA_INVALID"],
    [{ order: "..", amount: "10" }, "SCHEMA_INVALID"],
  ])("does not let an envelope for 10 dollars on A-1 run %j", async (real, code) => {
    const { agent, tool, send, ran, saved } = await shop();
    const call = await agent.mcp(tool, { order: "A-1", amount: "10" });
    expect(await send({ ...call, arguments: real })).toMatchObject({ code });
    expect([ran, saved]).toMatchObject([[], [{ receipt: { decision: { outcome: "deny" } } }]]);
    expect(await send(call)).toMatchObject({ code: "ran" });
  });

  it.each(["*", "A-1/../../admin", "B-1#A-"])("does not let the order %j pass for one under A-*", async (order) => {
    const { refund } = await shop({ rules: { allowed_resources: ["https://shop.example/orders/A-*"] } });
    expect((await refund("1", order)).code).toBe("TARGET_NOT_PERMITTED");
  });

  it("hashes the operation before and after narrowing, as the docs describe it", async () => {
    const { refund } = await shop();
    const { receipt } = await refund("60", "A-1", { transactionId: "t" });
    const hashOf = (amount: string) =>
      profileHashOf({
        ...{ preimage_profile: "crossfoot-tool-call-v1", operation_id: "t", action: "refund" },
        target: { resource: "https://shop.example/orders/A-1", audience: AUDIENCE },
        payload: { tool: "refund", arguments: { order: "A-1", amount } },
        constraints: { max_amount: usd(amount), tool_allowlist: ["refund"] },
      });
    expect(receipt.attenuation).toMatchObject({
      original_request_hash: hashOf("60"),
      effective_request_hash: hashOf("50"),
    });
  });

  it.each<[Partial<AmountArgument>, object, object | undefined]>([
    [{}, { amount: 99.5 }, { amount: 12.3 }],
    [{}, { amount: 99 }, { amount: 12 }],
    [{}, { amount: "99.00" }, { amount: "12.34" }],
    [{}, { amount: "99.00000" }, { amount: "12.34500" }],
    [{ minimum: 13 }, { amount: 99 }, undefined],
    [{ decimals: 2 }, { amount: 9950 }, { amount: 1234 }],
    [
      { argument: "pay.value", currency: "{pay.in}" },
      { pay: { value: "99.000", in: "usd" } },
      { pay: { value: "12.345", in: "usd" } },
    ],
    [{ argument: "pay.value", currency: "{pay.in}" }, { pay: { value: "1", in: "eur" } }, undefined],
    [{ fixed: true }, { amount: "99" }, undefined],
    [{ fixed: undefined }, { amount: "99" }, undefined],
  ])("lowers %j from %j to %j", async (changes, asked, effective) => {
    const amount = { argument: "amount", currency: "USD", fixed: false, ...changes };
    const { agent, tool, send, ran } = await shop({ tool: { amount }, rules: { max_amount: usd("12.345") } });
    await send(await agent.mcp(tool, { order: "A-1", ...asked }));
    expect(ran).toEqual(effective ? [{ order: "A-1", ...effective }] : []);
  });

  it("refuses a tool that does not say whether it moves money", async () => {
    const { guard } = await shop();
    expect(() => guard.mcp({ name: "pay", resource: "x" } as Tool, () => ({}))).toThrow("amount");
  });
});

describe("the safe defaults", () => {
  it.each(["agent", "wallet"] as const)(
    "asks neither hook nor budget once a known %s's signature is forged",
    async (name) => {
      const asked: string[] = [];
      const store = vate.memoryReplayStore();
      const { refund, send, agent, tool } = await shop({
        hook: () => asked.push("hook") > 0,
        store: {
          ...store,
          update: (...args) => (/budget/.test(args[0].join()) && asked.push("store"), store.update(...args)),
        },
      });
      expect([(await refund("1")).code, asked.splice(0)]).toEqual(["ran", ["hook", "store"]]);
      const call = await agent.mcp(tool, { order: "A-1", amount: "1" });
      const envelope = call._meta[ENVELOPE]!;
      const part = name === "agent" ? envelope : envelope.evidence[0]!;
      part.proof = part.proof!.slice(0, -86) + (await evidenceOf({ nonce: "n" }, name)).proof.slice(-86);
      expect([(await send(call)).code, asked]).toEqual(["SIGNATURE_INVALID", []]);
    },
  );

  it("does not take a signature that has held for other evidence", async () => {
    const { refund, send, agentWith, authority, tool } = await shop();
    expect((await refund("1")).code).toBe("ran");
    const forger = await agentWith([{ ...authority, content: authority.content.replace('"50"', '"5000"') }]);
    expect((await send(await forger.mcp(tool, { order: "A-1", amount: "1" }))).code).toBe("SIGNATURE_INVALID");
  });

  it.each([
    ["not_after", "TRUST_ANCHOR_EXPIRED"],
    ["expires_at", "TRUST_ANCHOR_EXPIRED"],
    ["revoked_at", "TRUST_ANCHOR_REVOKED"],
  ])("stops taking a key that it has been using when its %s passes", async (field, code) => {
    const bundle = trustBundle();
    Object.assign(
      bundle.issuers.find(({ kid }) => kid === keys.wallet.kid)!,
      { [field]: "2026-07-01T09:01:00Z" },
    );
    const { refund, clock } = await shop({ trustBundle: bundle });
    expect((await refund("1")).code).toBe("ran");
    clock.now += 61_000;
    expect((await refund("1")).receipt.decision.reason_codes[0]).toBe(code);
  });

  it("does not take a key that it has been using for another issuer or type", async () => {
    const { refund } = await shop();
    expect((await refund("1")).code).toBe("ran");
    const codeWith = async (claims: Partial<vate.EvidenceClaims>) =>
      (await refund("1", "A-1", { evidence: [await evidenceOf(claims)] })).code;
    expect(await codeWith({ issuer: idOf("manager") })).toBe("UNKNOWN_TRUST_ANCHOR");
    expect(await codeWith({ evidence_type: "mission_permit" })).toBe("ISSUER_NOT_AUTHORIZED");
  });

  it("needs the actor's own signature", async () => {
    const { agent, agentWith, authority, tool, send } = await shop();
    const args = { order: "A-1", amount: "1" };
    expect((await send(await (await agentWith([authority], "other")).mcp(tool, args))).code).toBe(
      "UNKNOWN_TRUST_ANCHOR",
    );
    // Had the stranger's call reached the store, this transaction and the whole budget would be gone.
    const whole = [{ order: "A-1", amount: "50" }, { transactionId: "t" }] as const;
    await send(await (await agentWith([authority], "other")).mcp(tool, ...whole));
    expect((await send(await agent.mcp(tool, ...whole))).receipt.decision.outcome).toBe("allow");
    const call = await agent.mcp(tool, args);
    delete call._meta[ENVELOPE]!.proof;
    expect((await send(call)).code).toBe("SIGNATURE_INVALID");
    expect((await send({ ...call, _meta: {} })).code).toBe("SCHEMA_INVALID");
    expect((await (await shop({ require: { signedRequest: false } })).send(call)).code).toBe("ran");
  });

  it.each([
    [{}, {}, "ran"],
    [{ scope: "all" }, {}, "SCHEMA_INVALID"],
    [{}, { crit: [] }, "SIGNATURE_INVALID"],
    [{}, { jku: "keys" }, "SCHEMA_INVALID"],
    [{}, { typ: "vate-evidence+jws" }, "SCHEMA_INVALID"],
    [{ aud: "https://other.example" }, {}, "AUDIENCE_MISMATCH"],
    [{ sub: idOf("other") }, {}, "ACTOR_MISMATCH"],
    [{ grant_id: "g" }, {}, "DIGEST_MISMATCH"],
    [{ exp: START / 1000 }, {}, "PERMIT_EXPIRED"],
    [{ iat: START / 1000 - 301 }, {}, "PERMIT_EXPIRED"],
    [{ nbf: START / 1000 + 31 }, {}, "PERMIT_NOT_YET_VALID"],
  ])(
    "judges a caller proof made by another JOSE library, with %j and the header %j: %s",
    async (claims, header, code) => {
      const { agent, tool, send } = await shop();
      const call = await agent.mcp(tool, { order: "A-1", amount: "1" });
      const envelope = call._meta[ENVELOPE]!;
      expect(jws.verify(envelope.proof!, "ES256", pem("agent"))).toBe(true);
      const old = jws.decode(envelope.proof!)!;
      const privateKey = createPrivateKey({ key: { ...keys.agent.privateJwk }, format: "jwk" }).export({
        type: "pkcs8",
        format: "pem",
      });
      envelope.proof = jws.sign({
        header: { ...old.header, ...header },
        payload: { ...JSON.parse(old.payload), ...claims },
        privateKey,
      });
      expect((await send(call)).code).toBe(code);
    },
  );

  it("takes no authority and no total from the actor itself", async () => {
    const { agentWith, tool, send } = await shop();
    const [own, uncounted] = [
      await evidenceOf({}, "agent"),
      await evidenceOf({ constraints: { max_amount: usd("50") } }),
    ];
    const attempt = async (...evidence: vate.Evidence[]) =>
      send(await (await agentWith(evidence)).mcp(tool, { order: "A-1", amount: "1" }));
    expect((await attempt(own)).text).toContain("needs evidence of authority");
    expect((await attempt(uncounted, own)).text).toContain("nothing limits the total");
  });

  it.each<[ShopOptions, number]>([
    [{ claims: { constraints: { max_amount: usd("50") } } }, 0],
    [{ claims: { constraints: { max_uses: 2 } } }, 0],
    [{ claims: { constraints: { max_amount: usd("50"), max_uses: 2 } } }, 2],
    [{ claims: { constraints: { max_amount: usd("50") }, nonce: "n" } }, 1],
    [
      {
        claims: { constraints: { max_amount: usd("50") } },
        rules: { single_use_evidence_types: ["payment_authority"] },
      },
      1,
    ],
    [{ claims: { constraints: {} }, rules: { max_total: usd("60") } }, 3],
    [{ claims: { constraints: {} }, require: { total: false } }, 5],
    [{ rules: { bound_evidence_types: ["payment_authority"] } }, 0],
    [{ tool: { amount: "none" } }, 0],
    [{ tool: { amount: "none" }, rules: { max_uses: 4, max_amount: usd("1") } }, 4],
  ])("under %j runs %i of 5 calls", async (options, count) => {
    const { refund, ran } = await shop(options);
    for (let index = 0; index < 5; index++) await refund("20");
    expect(amounts(ran)).toEqual(Array(count).fill("20"));
  });
});

describe("budgets and cases", () => {
  const P256_ORDER = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;
  /** Anyone can turn an ES256 signature (r, s) into the equally valid (r, n − s). */
  function flipped(proof: string): string {
    const hex = Buffer.from(proof.split("..")[1]!, "base64url").toString("hex");
    const s = (P256_ORDER - BigInt(`0x${hex.slice(64)}`)).toString(16).padStart(64, "0");
    return `${proof.split("..")[0]}..${Buffer.from(hex.slice(0, 64) + s, "hex").toString("base64url")}`;
  }

  it.each<[ShopOptions, string]>([
    [{}, "BUDGET_EXHAUSTED"],
    [
      {
        claims: { constraints: { max_amount: usd("50") } },
        rules: { single_use_evidence_types: ["payment_authority"] },
      },
      "REPLAY_DETECTED",
    ],
  ])("under %j gives nothing new to an authority that is signed again", async (options, code) => {
    const { refund, send, agentWith, authority, tool } = await shop(options);
    expect((await refund("50")).code).toBe("ran");
    const claims = JSON.parse(authority.content);
    const signedAgain = [authority.content, JSON.stringify(claims, null, 2), canonicalJson(claims)].map(
      async (content) => ({
        content,
        proof: await vate.signEvidence(content, keys.wallet.privateJwk),
      }),
    );
    for (const again of [...(await Promise.all(signedAgain)), { ...authority, proof: flipped(authority.proof) }]) {
      expect((await send(await (await agentWith([again])).mcp(tool, { order: "A-1", amount: "1" }))).code).toBe(code);
    }
  });

  it("lowers a call to its own decimals, however many are left", async () => {
    const { refund, ran, errors } = await shop({ claims: { constraints: { max_total: usd("5000") } } });
    const codes = [(await refund(`0.${"0".repeat(61)}1`)).code, (await refund("5000")).code, (await refund("1")).code];
    expect([codes, ran[1]?.amount, errors]).toEqual([["ran", "ran", "BUDGET_EXHAUSTED"], "4999", []]);
  });

  it("keeps no budget for a principal whom only the agent names", async () => {
    const trusting = trustBundle();
    trusting.issuers.find(({ kid }) => kid === keys.wallet.kid)!.allowed_evidence_types = ["oauth_access_token"];
    const { agentWith, send, tool, ran } = await shop({
      ...settingsOf({ max_total: usd("50"), budget_per: "principal" }, trusting),
    });
    const actor = idOf("agent");
    const token = await evidenceOf({ evidence_type: "oauth_access_token", subject: { actor }, constraints: {} });
    for (const principal of ["did:web:a.example", "did:web:b.example"]) {
      const agent = await agentWith([token, await evidenceOf({ subject: { actor, principal } }, "agent")]);
      expect((await send(await agent.mcp(tool, { order: "A-1", amount: "50" }))).code).toBe("POLICY_DENIED");
    }
    expect(ran).toEqual([]);
  });

  it("lowers the last call to what is left, however often the evidence is cited", async () => {
    const { refund, ran, authority } = await shop();
    const codes = [];
    for (const amount of ["0.1", "0.2", "30", "30.0", "0.01"])
      codes.push((await refund(amount, "A-1", { evidence: [authority] })).code);
    expect([amounts(ran), codes.at(-1)]).toEqual([["0.1", "0.2", "30", "19.7"], "BUDGET_EXHAUSTED"]);
  });

  it.each([
    ["actor", ["ran", "BUDGET_EXHAUSTED", "ran", "ran"]],
    ["principal", ["ran", "BUDGET_EXHAUSTED", "BUDGET_EXHAUSTED", "ran"]],
  ] as const)("keeps a policy's budget for each %s and day", async (budget_per, expected) => {
    const { refund, agentWith, tool, send, clock } = await shop({
      rules: { max_uses: 1, budget_per, budget_period_seconds: 86_400 },
    });
    const other = await agentWith(
      [await evidenceOf({ subject: { actor: idOf("other"), principal: "did:web:customer.example" } })],
      "other",
    );
    const results = [
      await refund("1"),
      await refund("1"),
      await send(await other.mcp(tool, { order: "A-1", amount: "1" })),
    ];
    clock.now = Date.parse("2026-07-02T00:00:00Z");
    expect([...results, await refund("1")].map(({ code }) => code)).toEqual(expected);
  });

  it.each([
    ["USD", "30"],
    ["EUR", "20"],
    ["GBP", undefined],
  ])("applies every case that matches a call in %s", async (currency, granted) => {
    const cases = [
      { name: "dollars", when: { actions: ["refund"], currencies: ["USD"] }, max_amount: usd("40") },
      { name: "euros", when: { currencies: ["EUR"] }, max_amount: { currency: "EUR", value: "20" } },
      { name: "this agent", when: { actors: [idOf("agent")], currencies: ["USD"] }, max_amount: usd("30") },
      { name: "another agent", when: { actors: [idOf("other")] }, allowed_actions: [] },
      { name: "another action", when: { actions: ["lookup"] }, max_uses: 0 },
    ];
    const tool = { amount: { argument: "amount", currency, fixed: false } };
    const { refund, ran } = await shop({
      rules: { cases },
      tool,
      claims: { constraints: {} },
      require: { total: false },
    });
    await refund("99");
    expect(amounts(ran)).toEqual(granted ? [granted] : []);
  });
});

describe("the policy hook", () => {
  it.each<[string, unknown, string | undefined]>([
    ["true", true, "25"],
    ["false", false, undefined],
    ["a lower cap", { max_amount: usd("5") }, "5"],
    ["a higher cap", { max_amount: usd("500") }, "25"],
    ["an infinite cap", { max_amount: { currency: "USD", value: Infinity } }, undefined],
    ["a cap with a period", { max_amount: { ...usd("5"), per: "day" } }, undefined],
    ["what is no data", { max_amount: { ...usd("5"), check: () => true } }, undefined],
    ["nothing", undefined, undefined],
    ["an empty object", {}, undefined],
    ["an object that says no", { allow: false }, undefined],
    ["no answer in time", new Promise(() => undefined), undefined],
  ])("given %s, cannot widen", async (_, answer, granted) => {
    const hook: vate.PolicyHook = ({ request, call }) => {
      Object.assign(request.constraints!, { max_amount: usd("500") });
      Object.assign(call!.arguments, { amount: "500" });
      return answer as vate.HookAnswer;
    };
    const { refund, ran } = await shop({ hook, timeoutMs: 20, rules: { max_amount: usd("25") } });
    expect((await refund("30")).code).toBe(granted ? "ran" : "POLICY_DENIED");
    expect(amounts(ran)).toEqual(granted ? [granted] : []);
  });

  it("lets Cedar allow, narrow and deny", { timeout: 60_000 }, async () => {
    const path = join(scratchFolder(), "cedar-hook.mjs");
    cpSync(repositoryPath("examples/vate/guard/cedar-hook.mjs"), path);
    symlinkSync(join(import.meta.dirname, "../node_modules"), join(path, "../node_modules"));
    const { refund, ran } = await shop({ hook: (await import(path)).hook });
    const results = [await refund("10"), await refund("20"), await refund("1", "A-13")];
    expect([results.map(({ code }) => code), amounts(ran)]).toEqual([
      ["ran", "ran", "POLICY_DENIED"],
      ["10", "15"],
    ]);
  });
});

describe("approval", () => {
  const approve = (receipt: vate.Admission["receipt"]) =>
    vate.signApproval(receipt, { issuer: idOf("manager"), signingKey: keys.manager.privateJwk, now: START });

  it.each(["left out", "cited as unsigned evidence"])("does not stand in for an authority that is %s", async (how) => {
    const given = await shop({ rules: { requires_human_approval: true, unsigned_evidence_types: ["oap_decision"] } });
    const { refund, send, agentWith, authority, tool, ran } = given;
    const approvalOf = async (transactionId: string) => approve((await refund("50", "A-1", { transactionId })).receipt);
    const [first, second] = [await approvalOf("t"), await approvalOf("u")];
    expect((await refund("50", "A-1", { transactionId: "t", evidence: [first] })).code).toBe("ran");

    // The authority's total of 50 is now used up.
    const call = await (await agentWith([second])).mcp(tool, { order: "A-1", amount: "50" }, { transactionId: "u" });
    if (how === "left out") {
      expect((await send(call)).code).toBe("POLICY_DENIED");
    } else {
      const request = JSON.parse(Object.values(call._meta)[0]!.request) as AdmissionRequest;
      const unsigned = { type: "oap_decision", uri: "inline:a", media_type: "application/json" } as const;
      request.evidence_refs.push({ ...unsigned, digest: digestOfBytes(authority.content) });
      const verifier = await vate.createVerifier({
        ...settingsOf({ requires_human_approval: true, unsigned_evidence_types: ["oap_decision"] }),
        evidence: ({ type }) => (type === "oap_decision" ? { content: authority.content } : second),
        replayStore: vate.memoryReplayStore(),
        now: () => START,
        onWarning: () => undefined,
      });
      expect((await verifier.admit(request)).reasonCodes[0]).toBe("POLICY_DENIED");
    }
    expect(ran).toHaveLength(1);
  });

  it("lets a held request come back on its single-use evidence, and covers nothing else", async () => {
    const { refund, ran } = await shop({ rules: { requires_human_approval: true }, claims: { nonce: "n" } });
    const held = await refund("10", "A-1", { transactionId: "t" });
    const evidence = [await approve(held.receipt)];
    const codes = [held.code];
    for (const [amount, order, transactionId] of [
      ["11", "A-1", "t"],
      ["10", "A-2", "t"],
      ["10", "A-1", "u"],
      ["10", "A-1", "t"],
      ["10", "A-1", "t"],
    ]) {
      codes.push((await refund(amount, order, { evidence, transactionId })).code);
    }
    expect(codes).toEqual([
      "NEW_PERMIT_REQUIRED",
      "DIGEST_MISMATCH",
      "DIGEST_MISMATCH",
      "DIGEST_MISMATCH",
      "ran",
      "REPLAY_DETECTED",
    ]);
    expect(ran).toEqual([{ order: "A-1", amount: "10" }]);
  });

  it("takes no approval that names no request", async () => {
    const { refund } = await shop({ rules: { requires_human_approval: true } });
    const blanket = await evidenceOf({ evidence_type: "mission_permit", human_approved: true }, "manager");
    expect((await refund("10", "A-1", { evidence: [blanket] })).code).toBe("NEW_PERMIT_REQUIRED");
  });
});

describe("dispatch", () => {
  const revoked = (name: keyof typeof keys) => {
    const bundle = trustBundle();
    bundle.issuers.find(({ kid }) => kid === keys[name].kid)!.status = "revoked";
    return settingsOf({}, bundle);
  };

  it.each<[string, vate.Settings | number]>([
    ["TRUST_ANCHOR_REVOKED", revoked("wallet")],
    ["TRUST_ANCHOR_REVOKED", revoked("agent")],
    ["TRUST_ANCHOR_REVOKED", revoked("shop")],
    ["DISPATCH_CONFIGURATION_CHANGED", settingsOf({ max_amount: usd("999") })],
    ["DISPATCH_OUTSIDE_WINDOW", START + 300_001],
    ["DISPATCH_CLOCK_ROLLBACK", START - 1],
  ])("calls off with %s what changes while the receipt is stored, and gives the budget back", async (code, change) => {
    const saved: SignedReceipt[] = [];
    let next: vate.Settings | undefined;
    const { refund, ran, clock } = await shop({
      reload: () => [next, (next = undefined)][0],
      receipts(signed) {
        if (saved.push(signed) > 1) return;
        if (typeof change === "number") clock.now = change;
        else next = change;
      },
    });
    const first = await refund("50", "A-1", { transactionId: "t" });
    expect([first.code, ran, posts(saved)[0]?.result]).toMatchObject([
      code,
      [],
      { outcome: "cancelled", error: { code } },
    ]);
    expect(vate.linkReceipts(first.receipt, posts(saved)[0]!).ok).toBe(true);
    [next, clock.now] = [settingsOf(), START];
    await refund("50", "A-1", { transactionId: "t" });
    expect(amounts(ran)).toEqual(["50"]);
  });

  it("signs a failure for a handler that throws, tells only the operator why, and does not run it again", async () => {
    const { refund, ran, saved, errors } = await shop();
    const { code, text } = await refund("10", "broken", { transactionId: "t" });
    expect([code, posts(saved)[0]?.result.outcome]).toEqual(["DISPATCH_OUTCOME_UNCONFIRMED", "failed"]);
    expect([JSON.stringify([saved, text]).includes("hunter2"), String(errors).includes("hunter2")]).toEqual([
      false,
      true,
    ]);
    expect([(await refund("10", "broken", { transactionId: "t" })).code, ran.length]).toEqual(["REPLAY_DETECTED", 1]);
  });

  it("runs nothing, and spends nothing, while receipts cannot be stored", async () => {
    let isFull = true;
    const { guard, agent, tool, send, ran } = await shop({
      receipts: () => (isFull ? Promise.reject(new Error("full")) : undefined),
    });
    const call = await agent.mcp(tool, { order: "A-1", amount: "50" });
    const result = await guard.mcp(tool, () => expect.unreachable() as object)(call.arguments, { _meta: call._meta });
    expect(JSON.stringify(result)).toContain("RECEIPT_UNAVAILABLE");
    isFull = false;
    await send(call);
    expect(amounts(ran)).toEqual(["50"]);
  });
});

describe("receipts", () => {
  /** A stored receipt and its signature as one compact JWS. An admission receipt carries its own. */
  function attached(content: string, proof: string | undefined): string {
    const receipt = JSON.parse(content);
    const payload = proof ? content : canonicalJson({ ...receipt, proof: { ...receipt.proof, jws: undefined } });
    return (proof ?? receipt.proof.jws).replace("..", `.${Buffer.from(payload).toString("base64url")}.`);
  }

  const kms = (dsaEncoding: "der" | "ieee-p1363"): vate.Signer => ({
    ...{ alg: "ES256", kid: keys.shop.kid },
    sign: async (data) =>
      sign("sha256", data, { key: createPrivateKey({ key: { ...keys.shop.privateJwk }, format: "jwk" }), dsaEncoding }),
  });

  it.each([
    ["a JWK", keys.shop.privateJwk],
    ["a function", kms("ieee-p1363")],
  ])("signed with %s verify with an independent JOSE library", async (_, signingKey) => {
    const { refund, saved } = await shop({ signingKey });
    for (const amount of ["10", "99", "1"]) await refund(amount);
    expect(saved).toHaveLength(5);
    for (const { content, proof } of saved) {
      const verifies = (text: string) => jws.verify(attached(text, proof), "ES256", pem("shop"));
      expect([verifies(content), verifies(content.replace("vate-0.3", "vate-0.4"))]).toEqual([true, false]);
    }
  });

  // The product takes only key import and base64 from jose. The jws package has no Ed25519.
  it.each(["Ed25519", "EdDSA", "ES256"] as const)("signed with %s verify with jose", async (alg) => {
    const { privateJwk, publicJwk } = await vate.generateKey({ issuer: idOf("shop"), alg });
    const { refund, saved } = await shop({ signingKey: privateJwk });
    for (const amount of ["10", "99", "1"]) await refund(amount);
    const key = await importJWK(publicJwk);
    expect(saved).toHaveLength(5);
    for (const { receipt, content, proof } of saved) {
      expect(content).toBe(canonicalJson(receipt));
      const verify = (text: string) => compactVerify(attached(text, proof), key, { algorithms: [alg] });
      expect((await verify(content)).protectedHeader.alg).toBe(alg);
      await expect(verify(content.replace("vate-0.3", "vate-0.4"))).rejects.toThrow("verification failed");
    }
  });

  it("are not issued with a signature in DER", async () => {
    const { guard, tool, errors } = await shop({ signingKey: kms("der") });
    await guard.mcp(tool, () => ({}))({}, {});
    expect(String(errors)).toContain("must return 64 bytes");
  });

  it.skipIf(!hasShared)("fit VATE's own schemas", async () => {
    const { refund, saved } = await shop();
    for (const order of ["A-1", "broken", "A-2"]) await refund("30", order);
    const [admission, post] = ["admission", "post-execution"].map((name) =>
      originalValidator(readShared(`data/vate/schemas/${name}-receipt.schema.json`)),
    );
    expect(saved.map(({ receipt, proof }) => (proof ? post! : admission!)(receipt))).toEqual(Array(5).fill(true));
  });
});

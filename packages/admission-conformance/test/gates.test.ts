import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { canonicalJson, digestOf, digestOfBytes, parseExactJson } from "../src/check/canonical/index.js";
import { checkAttenuation } from "../src/check/rules/attenuation.js";
import { checkBinding, checkFreshness } from "../src/wire/context.js";
import { checkProofPackage } from "../src/wire/proof-package.js";
import { readMoneyValue, formatDecimal, sumDecimals } from "../src/check/money.js";
import { checkReasonCodes } from "../src/check/reason-codes.js";
import { LINE_2026_09 } from "../src/conformance/versions/2026-09.js";
import { lookUpTrust } from "../src/wire/trust.js";
import { LINE_2026_07, readIsoTime } from "../src/conformance/versions/2026-07.js";
import { measureElapsed } from "../src/check/time.js";

describe("money", () => {
  const millionths = fc.bigInt({ min: 0n, max: 10n ** 30n });
  const decimal = (units: bigint) =>
    readMoneyValue({ value: `${units / 1_000_000n}.${String(units % 1_000_000n).padStart(6, "0")}` })!;

  it("adds and orders as integers do", () => {
    const property = fc.property(fc.array(millionths), millionths, (terms, other) => {
      const total = terms.reduce((a, b) => a + b, 0n);
      const sum = sumDecimals(terms.map(decimal));
      expect(sum).toEqual(decimal(total));
      expect(sum.cmp(decimal(other))).toBe(Math.sign(Number(total - other)));
    });
    fc.assert(property, { seed: SEED });
  });

  it.each([
    ["0.1", "0.1"],
    ["1.5e-7", "0.00000015"],
    ["1.5e21", "1500000000000000000000"],
    ["9007199254740993", "9007199254740993"],
    ['"25.00"', "25"],
    ['"01"', undefined],
    ['"1e3"', undefined],
    ["-1", undefined],
    ["true", undefined],
  ])("reads %s as %s", (token, expected) => {
    const amount = readMoneyValue(parseExactJson(`{"value": ${token}}`));
    expect(amount && formatDecimal(amount)).toBe(expected);
  });
});

it.each([
  [["A", "FAIL_CLOSED"], "deny", []],
  [["FAIL_CLOSED"], "deny", ["/0"]],
  [["FAIL_CLOSED", "A"], "deny", ["/0"]],
  [["A", "POLICY_MATCH"], "attenuate", ["/1"]],
  [["A", "B", "A"], "allow", ["/2"]],
])("finds the faults of %j with %s", (codes, outcome, pointers) => {
  expect(checkReasonCodes(codes, outcome, "").map(({ pointer }) => pointer)).toEqual(pointers);
});

const attenuation = {
  mode: "narrow",
  require_new_permit: false,
  original_request_hash: `sha-256:${"a".repeat(64)}`,
  effective_request_hash: `sha-256:${"b".repeat(64)}`,
  changes: [{ op: "add", path: "/target", reason_code: "X" }],
  effective_constraints: { target_resource: "r" },
};

it.each([
  ["/constraints/a~1b", true],
  ["/policy/allow_all", false],
  ["/constraints/__proto__", false],
  ["/constraints//a", false],
  ["/constraints/a~2", false],
  ["/tools/a\n", false],
])("takes %j as a change's path: %s", (path, valid) => {
  const faults = checkAttenuation({ ...attenuation, changes: [{ op: "add", path, reason_code: "X" }] });
  expect(faults.map(({ pointer }) => pointer)).toEqual(valid ? [] : ["/changes/0/path"]);
});

it.each([
  [{ max_amount: null }, 0],
  [{ approval: { mode: "m", policy_ref: null } }, 0],
  [{ expires_at: null }, 0],
  [{ resource: null }, 1],
])("takes a null for an absent constraint on the older line alone: %j", (effective_constraints, older) => {
  const counts = [LINE_2026_07, LINE_2026_09].map(
    (line) => line.checkAttenuation({ ...attenuation, effective_constraints }, {}).length,
  );
  expect(counts).toEqual([older, 1]);
});

describe("trust and proofs", () => {
  const anchor = {
    issuer_id: "i",
    kid: "k",
    alg: "ES256",
    not_after: "2026-01-01T00:00:00Z",
    allowed_evidence_types: ["mission_permit"],
  };
  const query = {
    issuer: "i",
    kid: "k",
    alg: "ES256",
    evidenceType: "mission_permit",
    checkedAt: "2026-01-01T01:00:00+01:00",
  };

  it.each([
    [{}, {}, undefined],
    [{ kid: "other" }, {}, "UNKNOWN_TRUST_ANCHOR"],
    [{ status: "suspended" }, { alg: "none" }, "TRUST_ANCHOR_REVOKED"],
    [{ status: null }, {}, "SCHEMA_INVALID"],
    [{ not_before: "2026-01-01T00:00:01Z" }, {}, "TRUST_ANCHOR_NOT_YET_VALID"],
    [{}, { checkedAt: "2026-01-01T00:00:00.000001Z" }, "TRUST_ANCHOR_EXPIRED"],
    [{ allowed_algs: ["Ed25519"] }, {}, "ALG_NOT_ALLOWED"],
    [{}, { evidenceType: "constructor" }, "SCHEMA_INVALID"],
    [{}, { evidenceType: "agent_card" }, "ISSUER_NOT_AUTHORIZED"],
  ])("answers the anchor %j and the query %j with %s", (ofAnchor, ofQuery, reason) => {
    const verdict = lookUpTrust({ issuers: [{ ...anchor, ...ofAnchor }] }, { ...query, ...ofQuery });
    expect(verdict.ok ? undefined : verdict.reason).toBe(reason);
  });

  it("leaves the signature to the caller, who may answer later", async () => {
    const [header, payload] = [
      { alg: "ES256", kid: "k", typ: "t" },
      { issuer: "i", evidence_type: "mission_permit" },
    ];
    const [first, second] = [header, payload].map((part) => Buffer.from(canonicalJson(part)).toString("base64url"));
    const proof = {
      ...payload,
      proof_type: "detached_jws",
      payload_canonicalization: "json-sorted-no-whitespace",
      protected: header,
      protected_b64u: first,
      detached_payload_b64u: second,
      detached_payload_sha256: digestOf(payload),
      signing_input_sha256: digestOfBytes(`${first}.${second}`),
      signature_b64u: "AAAA",
    };
    const input = { proof, payload, trustBundle: { issuers: [anchor] } };
    expect(checkProofPackage(input)).toMatchObject({ ok: true, anchor });
    const changed = checkProofPackage({ ...input, payload: { ...payload, more: 1 } });
    expect(changed).toMatchObject({ reason: "DIGEST_MISMATCH", stages: ["jose.protected_header"] });
  });
});

describe("context", () => {
  it.each([
    ["2026-07-01T00:05:00Z", undefined],
    ["2026-07-01T00:05:00.001Z", "STALE"],
    ["2026-06-30T23:59:59Z", "STALE"],
    ["2026-07-01T00:01:00", "SCHEMA_INVALID"],
  ])("judges freshness at %s: %s", (checked_at, reason) => {
    const context = { checked_at, source_issued_at: "2026-07-01T00:00:00Z", max_age_seconds: 300 };
    expect(checkFreshness(context, "STALE")?.reason).toBe(reason);
    expect(checkFreshness(context, "STALE", readIsoTime)?.reason).toBe(reason);
  });

  it("never binds two absent values", () => {
    expect(checkBinding({}, "MISMATCH")?.reason).toBe("SCHEMA_INVALID");
  });

  // The seconds are those of Python 3.11's datetime.fromisoformat.
  it.each([
    ["2026-07-01 00:05Z", 1782864300],
    ["20260701T010500+01", 1782864300],
    ["2026-W27-3T00:05:00.0000009Z", 1782864300],
    ["2026-07-01T00:05:00z", undefined],
    ["2026-06-30T23:59:60Z", undefined],
    ["2026-02-29T00:00:00Z", undefined],
  ])("reads %s in a corpus", (text, seconds) => {
    expect(measureElapsed(readIsoTime("1970-01-01T00:00Z"), readIsoTime(text), seconds)).toBe(seconds && 0);
  });
});

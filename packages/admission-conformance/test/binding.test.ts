import { readFileSync } from "node:fs";
import { hasShared, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { attempt, Expectations } from "../src/wire/binding/failure.js";
import { assessBinding, byteReference, type Bytes } from "../src/wire/binding/index.js";
import { bindAction } from "../src/wire/binding/operation.js";
import { readStrictObject } from "../src/wire/binding/strict-json.js";
import { canonicalJson, profileHashOf } from "../src/check/canonical/index.js";
import { patched } from "./patch.js";

type Name = "receipt" | "request" | "original" | "effective";

const FILES = {
  receipt: "admission-receipt",
  request: "admission-request",
  original: "original",
  effective: "effective",
};
const REFERENCES = { request: "admission_request_ref", original: "original_ref", effective: "effective_ref" };

/** A published fixture with one field changed. The receipt cites the files as they now are, as a forger's would. */
function scene(fixture: string, changed?: Name, pointer = "", value?: unknown) {
  const text = (name: Name): string => {
    const path = sharedPath(
      "data/vate-current/conformance/request-binding-v1/fixtures",
      fixture,
      `${FILES[name]}.json`,
    );
    const published = readFileSync(path, "utf8");
    return name === changed ? canonicalJson(patched(JSON.parse(published), pointer, value)) : published;
  };
  const cited = (["request", "original", "effective"] as const).slice(0, fixture === "deny-over-cap" ? 2 : 3);
  let receipt = text("receipt");
  if (changed && changed !== "receipt") {
    const at = `/request_binding/${REFERENCES[changed]}`;
    receipt = canonicalJson(patched(JSON.parse(receipt), at, byteReference(text(changed))));
  }
  const artifacts = new Map(cited.map((name) => [byteReference(text(name)).uri, text(name)]));
  return { receipt, request: text("request"), artifacts, text };
}

function lastCheck(input: Parameters<typeof assessBinding>[0]) {
  const { assessment } = assessBinding(input);
  expect(assessment).toMatchObject({ binding_requirement_met: false, decision_allows_immediate_execution: false });
  const { name, cause, status } = assessment.checks.at(-3) ?? {};
  return [name, status === "not_checked" ? `${String(cause)}*` : cause];
}

const ZEROS = "0".repeat(64);
const CHANGE = "/attenuation/changes/0";
const ELSEWHERE = byteReference("{}");
const EVIDENCE = {
  type: "local_policy",
  uri: "urn:vate:example:purchase-cap-policy",
  media_type: "application/json",
  digest: ELSEWHERE.digest,
};

/** By check: the cause (starred if it means not_checked), the file, the field, its new value, and the fixture. */
const CAUSES: Record<string, [string, Name, string, unknown, string?][]> = {
  "binding.contract": [
    ["BINDING_NOT_DECLARED*", "receipt", "/request_binding", undefined],
    ["UNSUPPORTED_BINDING_PROFILE*", "receipt", "/request_binding/contract", "vate-request-binding-v2"],
    ["UNSUPPORTED_BINDING_PROFILE*", "receipt", "/request_binding/canonicalization", "jcs"],
    ["SCHEMA_INVALID", "receipt", "/request_binding/original_ref/uri", "original.json"],
    ["SCHEMA_INVALID", "receipt", "/request_binding/original_ref/digest/note", "open"],
  ],
  "receiver.admission_request": [
    ["ADMISSION_REFERENCE_MISMATCH", "receipt", "/request_binding/admission_request_ref", ELSEWHERE],
  ],
  "original.artifact": [["ARTIFACT_NOT_SUPPLIED*", "receipt", "/request_binding/original_ref", ELSEWHERE]],
  "original.profile": [
    ["UNSUPPORTED_OPERATION_PROFILE", "original", "/action", "wire.transfer"],
    ["INVALID_DECIMAL_AMOUNT", "original", "/payload/amount/value", 24],
    ["INVALID_DECIMAL_AMOUNT", "original", "/payload/amount/value", "24.50\n"],
    ["INVALID_DECIMAL_AMOUNT", "original", "/constraints/max_amount/value", "0.123456789"],
    ["SCHEMA_INVALID", "original", "/payload/tip", "5.00"],
  ],
  "original.admission_binding": [
    ["SCHEMA_INVALID", "request", "/correlation", {}],
    ["SCHEMA_INVALID", "request", "/evidence_refs/0/protocol_hint", null],
    ["INVALID_REQUEST_WINDOW", "request", "/expires_at", "2020-01-01T00:00:00Z"],
    ["INVALID_REQUEST_WINDOW", "request", "/issued_at", "2026-11-12T00:00:00.0000000Z"],
    ["DUPLICATE_EVIDENCE_REFERENCE", "request", "/evidence_refs/1", EVIDENCE],
    ["INPUT_HASH_MISMATCH", "original", "/payload/order_id", "another"],
    ["ADMISSION_REQUEST_MISMATCH", "request", "/target/resource", "https://other.example"],
  ],
  "receipt.context": [
    ["RECEIPT_REQUEST_MISMATCH", "receipt", "/request/request_id", "another"],
    ["RECEIPT_SUBJECT_MISMATCH", "receipt", "/subject/actor", "another"],
    ["INVALID_RECEIPT_WINDOW", "receipt", "/expires_at", "2020-01-01T00:00:00Z"],
    ["RECEIPT_WINDOW_EXCEEDS_REQUEST", "receipt", "/expires_at", "2026-11-12T00:05:00.000001Z"],
    ["RECEIPT_WINDOW_EXCEEDS_REQUEST", "receipt", "/issued_at", "2026-11-11T00:00:00Z"],
  ],
  "receipt.evidence_references": [
    ["RECEIPT_EVIDENCE_MISMATCH", "receipt", "/evidence/0/digest/value", ZEROS],
    ["RECEIPT_EVIDENCE_MISMATCH", "receipt", "/evidence/0/uri", "urn:other"],
    ["RECEIPT_EVIDENCE_MISMATCH", "receipt", "/evidence/0/protocol_hint", null],
    ["RECEIPT_EVIDENCE_MISMATCH", "receipt", "/evidence", []],
  ],
  "effective.artifact": [
    ["DENIED_EFFECTIVE_REQUEST", "receipt", "/request_binding/effective_ref", ELSEWHERE, "deny-over-cap"],
    ["EFFECTIVE_REFERENCE_NOT_SUPPLIED*", "receipt", "/request_binding/effective_ref", undefined],
  ],
  "attenuation.reconstruction": [
    ["UNEXPECTED_ATTENUATION", "receipt", "/attenuation", null, "allow"],
    ["ALLOW_REQUEST_CHANGED", "effective", "/payload/amount/value", "24.5", "allow"],
    ["UNSUPPORTED_TRANSFORMATION", "receipt", `${CHANGE}/path`, "/constraints/tool_allowlist"],
    ["UNSUPPORTED_TRANSFORMATION", "receipt", "/attenuation/mode", "deny_if_not_accepted"],
    ["SCHEMA_INVALID", "receipt", "/attenuation/mode", "require_new_permit"],
    ["ATTENUATION_REASON_MISMATCH", "receipt", "/decision/reason_codes/0", "PAYMENT_TOKEN_LIMIT"],
    ["ATTENUATION_FROM_MISMATCH", "receipt", `${CHANGE}/from`, "120"],
    ["CONSTRAINT_NOT_NARROWED", "receipt", `${CHANGE}/to`, "120.0"],
    ["EFFECTIVE_RECONSTRUCTION_MISMATCH", "effective", "/payload/amount/value", "1.00"],
    ["ORIGINAL_HASH_MISMATCH", "receipt", "/attenuation/original_request_hash", `sha-256:${ZEROS}`],
    ["EFFECTIVE_HASH_MISMATCH", "receipt", "/attenuation/effective_request_hash", `sha-256:${ZEROS}`],
    ["EFFECTIVE_CONSTRAINTS_MISMATCH", "receipt", "/attenuation/effective_constraints/max_amount/value", "99.00"],
  ],
  "effective.action_binding": [["ACTION_BINDING_MISMATCH", "receipt", "/request/action_binding/digest/value", ZEROS]],
};

describe.skipIf(!hasShared)("request binding", () => {
  it.each([
    ["allow", true, 15],
    ["attenuate", true, 15],
    ["new-permit", false, 15],
    ["deny-over-cap", false, 12],
  ])("holds for %s", (fixture, executes, checks) => {
    const { assessment, failure } = assessBinding(scene(fixture));
    expect([failure, assessment.checks.length]).toEqual([undefined, checks]);
    expect(assessment).toMatchObject({ pass: true, decision_allows_immediate_execution: executes });
  });

  const rows = Object.entries(CAUSES).flatMap(([check, causes]) => causes.map((row) => [check, ...row] as const));
  it.each(rows)("%s gives %s for the %s's %s as %j", (check, cause, name, pointer, value, fixture = "attenuate") => {
    expect(lastCheck(scene(fixture, name, pointer, value))).toEqual([check, cause]);
  });

  it.each([
    ["INVALID_JSON", "{,"],
    ["DUPLICATE_JSON_KEY", '{"version":"x",'],
  ])("receipt.json gives %s", (cause, start) => {
    const honest = scene("allow");
    expect(lastCheck({ ...honest, receipt: honest.receipt.replace("{", start) })).toEqual(["receipt.json", cause]);
  });

  it.each([
    ["original", "original.artifact"],
    ["request", "admission.artifact"],
  ] as const)("notices other bytes, or none, under the URI of the %s", (name, check) => {
    const input = scene("allow");
    const { uri } = byteReference(input.text(name));
    input.artifacts.set(uri, `${input.text(name)} `);
    expect(lastCheck(input)).toEqual([check, "DIGEST_MISMATCH"]);
    input.artifacts.delete(uri);
    expect(lastCheck(input)).toEqual([check, "ARTIFACT_NOT_SUPPLIED*"]);
  });

  it("cannot meet a contract that it does not know", () => {
    const input = { ...scene("allow"), requiredContract: "vate-request-binding-v2" };
    expect(lastCheck(input)).toEqual(["binding.contract", "UNSUPPORTED_BINDING_PROFILE*"]);
  });

  it("refuses a cap lowered to a cent below the purchase, though every hash follows it", () => {
    const input = scene("attenuate", "effective", "/constraints/max_amount/value", "24.49");
    const effective = JSON.parse(input.text("effective")) as { constraints: unknown };
    const receipt = Object.entries({
      [`${CHANGE}/to`]: "24.49",
      "/attenuation/effective_request_hash": profileHashOf(effective),
      "/attenuation/effective_constraints": effective.constraints,
      "/request/action_binding": bindAction(effective),
    }).reduce<unknown>((one, [pointer, value]) => patched(one, pointer, value), JSON.parse(input.receipt));
    expect(lastCheck({ ...input, receipt: canonicalJson(receipt) })).toEqual([
      "effective.payload_constraints",
      "PAYLOAD_EXCEEDS_CONSTRAINTS",
    ]);
  });
});

describe("strict JSON", () => {
  const read = (bytes: Bytes) => attempt(() => readStrictObject(bytes, new Expectations("original")));
  const nested = (levels: number): string => `{"a":${"[".repeat(levels)}${"]".repeat(levels)}}`;

  it.each<[string | Uint8Array, string | undefined]>([
    [' {"a": [1, -0, true, null, "\\ud83d\\ude00\\"\\\\"], "b": {}}\n', undefined],
    [nested(64), undefined],
    [nested(65), "JSON_DEPTH_EXCEEDED"],
    ['{"a":9007199254740991}', undefined],
    ['{"a":9007199254740992}', "UNSAFE_JSON_INTEGER"],
    ['{"a":1.0}', "UNSUPPORTED_JSON_NUMBER"],
    ['{"a":NaN}', "UNSUPPORTED_JSON_NUMBER"],
    ['{"a":"\\ud83d"}', "INVALID_UNICODE"],
    ['{"a":1,"\\u0061":2}', "DUPLICATE_JSON_KEY"],
    ['{"a":1,"a":1.5}', "UNSUPPORTED_JSON_NUMBER"],
    ['{"a":"open', "INVALID_JSON"],
    ['{"a":01}', "INVALID_JSON"],
    ["{} {}", "INVALID_JSON"],
    ["\ufeff{}", "INVALID_JSON"],
    [Uint8Array.of(0xff), "INVALID_JSON"],
    ["[]", "SCHEMA_INVALID"],
  ])("%j gives %s", (bytes, cause) => {
    expect(read(bytes).failure?.cause).toBe(cause);
  });

  it("reads 2 MiB and no more", () => {
    const causeOf = (size: number) => read("{}".padEnd(size)).failure?.cause;
    expect([causeOf(2 ** 21), causeOf(2 ** 21 + 1)]).toEqual([undefined, "ARTIFACT_TOO_LARGE"]);
  });
});

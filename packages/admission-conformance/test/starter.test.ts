import { readFileSync } from "node:fs";
import { checkAny } from "@crossfoot/core";
import { expectSameVerdicts, hasShared, readShared, repositoryPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { checkStarter, standard, type Starter, starterKind } from "../src/index.js";

const right = JSON.parse(readFileSync(repositoryPath("examples/vate/right.json"), "utf8")) as Starter;
const [allow, attenuate, deny] = right.results;
const errorsOf = (value: unknown) =>
  checkAny(standard.kinds, value).findings.filter(({ severity }) => severity === "error");

describe("a starter submission", () => {
  it("is clean in any order", () => {
    expect(checkStarter({ results: [deny, allow, attenuate] }).findings).toEqual([]);
  });

  it("may leave cases out, and is told which", () => {
    const { ok, findings } = checkStarter({ results: [attenuate] });
    expect(ok).toBe(true);
    expect(findings[0]?.message).toContain("allow-valid-admission and deny-digest-mismatch-before-policy");
  });

  it.each([
    [{ outcome: "allow" }, "outcome", 'expects "deny"'],
    [{ should_execute: true }, "should_execute", "expects false"],
    [{ reason_codes: ["DIGEST_MISMATCH"] }, "reason_codes", "is missing FAIL_CLOSED"],
    [{ reason_codes: ["DIGEST_MISMATCH", "OTHER", "FAIL_CLOSED"] }, "reason_codes", "extra code OTHER"],
    [{ reason_codes: ["FAIL_CLOSED", "DIGEST_MISMATCH"] }, "reason_codes", "wrong order"],
    [{ reason_codes: ["DIGEST_MISMATCH", "FAIL_CLOSE"] }, "reason_codes", "did you mean"],
    [{ case_id: "deny-digest-mismatch" }, "case_id", "deny-digest-mismatch-before-policy"],
  ])("gets one error for %j", (change, field, words) => {
    expect(errorsOf({ results: [{ ...deny, ...change }] })).toMatchObject([
      { pointer: `/results/0/${field}`, message: expect.stringContaining(words) as string },
    ]);
  });

  it("gets one error for a case given twice", () => {
    const errors = errorsOf({ results: [allow, { ...deny, case_id: allow?.case_id }] });
    expect(errors).toMatchObject([{ rule: "vate/repeated-case", pointer: "/results/1/case_id" }]);
  });

  it.each([
    [{ results: JSON.stringify(right.results) }, "/results", "is a string"],
    [{ results: right.results.map((one) => JSON.stringify(one)) }, "/results", "is a string"],
    [{ results: right }, "/results", "nested"],
    [{ results: [right] }, "/results", "nested"],
    [{ results: [right.results] }, "/results", "nested"],
    [{ results: allow }, "/results", "no array"],
    [allow, "", 'no "results" array'],
  ])("has a model's slip named once, with the right shape: %#", (record, pointer, words) => {
    const errors = errorsOf(record);
    expect(errors).toMatchObject([{ kind: "vate-starter", pointer }]);
    expect(errors[0]?.message).toContain(words);
    expect(errors[0]?.message).toContain('{"results": [{"case_id"');
  });

  it.each([[[]], [[{}]], [[{ id: 1, name: "a" }]], ["none"], [null]])("is the guess for results of %j", (results) => {
    const { ok, kind, findings } = checkAny(standard.kinds, { results });
    expect([ok, kind]).toEqual([false, "vate-starter"]);
    for (const { severity, pointer } of findings) if (severity === "error") expect(pointer).toMatch(/^\/results/);
  });

  it.each([
    { tool: "x", results: [{ case_id: "login-1", status: "completed", outcome: "passed" }] },
    { results: [], errors: [] },
    { case_id: "C-1", status: "open", outcome: "pending", reason_codes: ["R1"] },
  ])("is not seen in another tool's %j", (record) => {
    expect(checkAny(standard.kinds, record).kind).toBe("unknown");
  });
});

describe.skipIf(!hasShared)("the starter schema", () => {
  it("gives the original's verdicts", () => {
    expectSameVerdicts(starterKind, readShared("schemas/vate-starter.schema.json"), [right, { results: [deny] }]);
  });
});

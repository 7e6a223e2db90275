import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hasShared, originalValidator, readShared, scratchFolder, sharedPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { fixtureMode } from "../src/conformance/harness/index.js";
import { caseQuestions, compareResults, testImplementation } from "../src/node/index.js";

const corpusRoot = sharedPath("data/vate/conformance/al2-vate-v0.3");
const about = { name: "test", type: "verifier", version: "1", language: "TypeScript" };
const cases = (): any[] =>
  readdirSync(join(corpusRoot, "cases")).map((name) =>
    JSON.parse(readFileSync(join(corpusRoot, "cases", name), "utf8")),
  );

function test(answer: (line: string) => string | Promise<string>, options: object = {}) {
  const implementation = {
    ask: async (line: string) => ({ ok: true as const, line: await answer(line) }),
    restart() {},
  };
  return testImplementation({ corpusRoot, implementation, about, seed: 1, ...options });
}

const replying = (reply: (message: any) => object) => (line: string) => {
  const message = JSON.parse(line);
  return JSON.stringify({ id: message.id, ...reply(message) });
};

/** The cases whose input does not settle their answer: all but groups A and C. */
const BEYOND_A_AND_C =
  /^((allow|attenuate|deny)-ap2-hnp|interop-|rcl-005|attenuate-|allow-valid-basic|.*policy-snapshot|deny-(expired-permit|not-yet-valid-permit|signature-tampered|status-revoked))/;

describe.skipIf(!hasShared)("the harness", () => {
  it("sends no answer, case id or file name, and not in the corpus's order", () => {
    const questions = caseQuestions(corpusRoot, { seed: 1 });
    expect(questions.size).toBe(75);
    expect([...questions.keys()]).not.toEqual([...questions.keys()].sort());
    const ids = cases().map(({ case_id }) => case_id);
    for (const { case_id, category, expected, artifacts } of cases()) {
      const line = JSON.stringify(questions.get(case_id));
      const files = Object.values(artifacts).flatMap((path) =>
        typeof path === "string" ? path.split("/").at(-1)! : [],
      );
      for (const word of [
        ...ids,
        ...files,
        ...expected.reason_codes.filter((code: string) => category !== "linkage" || code.startsWith("POST")),
      ]) {
        expect(line, case_id).not.toContain(word);
      }
      expect(line, case_id).not.toMatch(
        /"expect(ed|_\w+|ed_failure_reason)"|failure_reason|should_execute|would_allow/,
      );
      if (category !== "linkage")
        expect(line, case_id).not.toMatch(
          /"(outcome|decision)"|deny|stale|overrun|tampered|mismatch|resource_binding|unexpected|drift|downgrade|passthrough/,
        );
    }
  });

  it("gives other ids on each run, unless it is seeded", () => {
    const idOf = (seed?: number) =>
      caseQuestions(corpusRoot, { seed, cases: ["deny-kid-mismatch"] }).get("deny-kid-mismatch")?.id;
    expect(idOf()).not.toBe(idOf());
    expect(idOf(7)).toBe(idOf(7));
  });

  it("gets every case of groups A and C from our verifier, and no wrong answer", async () => {
    const out = join(scratchFolder(), "results.json");
    const { results, tally, verdict } = await test(fixtureMode(), { out });
    expect(verdict).toBe("unproven");
    const computable = cases().filter(({ case_id }) => !BEYOND_A_AND_C.test(case_id));
    expect(computable).toHaveLength(58);
    for (const { case_id, category, expected } of computable) {
      expect(
        results.results.find((one) => one.case_id === case_id),
        case_id,
      ).toMatchObject({
        outcome: category === "linkage" ? expected.post_execution_outcome : expected.admission_decision,
        should_execute: expected.should_execute,
        reason_codes: expected.reason_codes,
      });
    }
    expect(tally).toEqual({ cases: 75, right: 61, wrong: 0, errored: 0, skipped: 14 });
    expect(originalValidator(readShared("data/vate/schemas/sut-result.schema.json"))(results)).toBe(true);
    expect((await compareResults({ corpusRoot, sutResults: out })).tally).toMatchObject({ passed: 43, skipped: 14 });
  });

  it("computes broken links without the violations that a receipt owns up to", async () => {
    const answer = fixtureMode();
    const { tally } = await test((line) =>
      answer(line.replace(/"policy_violations":\[[^\]]*\]/, '"policy_violations":[]')),
    );
    expect(tally.wrong).toBe(0);
  });

  it("fills in all that compare needs of an implementation that knows every answer", async () => {
    const byId = new Map(
      [...caseQuestions(corpusRoot, { seed: 1 })].map(([caseId, { id }]) => [
        id,
        cases().find((one) => one.case_id === caseId),
      ]),
    );
    const oracle = replying(({ id, observe }) => {
      const { category, expected } = byId.get(id);
      const seen = expected.checks.map((check: any) => [check.name, ["pass", "present"].includes(check.expected)]);
      if (observe) return { observed: Object.fromEntries(seen) };
      const outcome = category === "linkage" ? expected.post_execution_outcome : expected.admission_decision;
      return { outcome, should_execute: expected.should_execute, reason_codes: expected.reason_codes, observes: true };
    });
    const out = join(scratchFolder(), "results.json");
    expect((await test(oracle, { out })).verdict).toBe("holds");
    expect((await compareResults({ corpusRoot, sutResults: out })).tally).toMatchObject({ passed: 75 });
  });

  it("fills in no verdict and no check", async () => {
    const verdict = { outcome: "deny", should_execute: false, reason_codes: ["POLICY_DENIED"] };
    const { results, tally } = await test(replying(() => verdict));
    expect(tally).toMatchObject({ right: 0, wrong: 75 });
    for (const result of results.results)
      expect(result).toEqual({ case_id: result.case_id, artifacts: result.artifacts, status: "completed", ...verdict });
  });

  it("records an observation that the case does not expect as a failed check", async () => {
    const answer = replying(({ observe }) =>
      observe
        ? { observed: { "decision.outcome": true, other: true } }
        : { outcome: "allow", should_execute: true, reason_codes: [], observes: true },
    );
    const { results } = await test(answer, { cases: ["deny-kid-mismatch"] });
    expect(results.results[0]?.checks).toEqual([{ name: "decision.outcome", pass: false }]);
  });

  it.each<[string, (line: string) => string]>([
    ["not one line of JSON", () => "starting…"],
    ["must repeat the id", () => '{"id":"other","status":"skipped"}'],
    ["should_execute", replying(() => ({ outcome: "deny", reason_codes: [] }))],
    ["skipped 1 of 1", replying(() => ({ status: "skipped" }))],
  ])("says what is wrong: %s", async (words, answer) => {
    const { findings } = await test(answer, { cases: ["deny-kid-mismatch"] });
    expect(findings).toMatchObject([{ severity: "error", message: expect.stringContaining(words) }]);
  });
});

import { readFileSync } from "node:fs";
import { repositoryPath } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { audit, ledgerAudit } from "../src/audit.js";
import { declare } from "../src/declare.js";
import { checkVerification } from "../src/index.js";
import { methodsNamed } from "../src/methods.js";
import { compareAgents, reputationOf } from "../src/reputation.js";
import { settle } from "../src/settle.js";
import { declaration, outcome, rulesOf } from "./games.js";
import { contractNumber, hoursIn, NOW, randomNumbers, shuffled } from "./generate.js";

const now = NOW;
const random = randomNumbers(16);
const contracts = Array.from(
  { length: 12 },
  (_, index) => declare(declaration(index, { predicted_value: random() }), { now }).contract,
);
const outcomes = shuffled(
  contracts.map((_, index) => outcome(index, index === 5 ? null : random() < 0.5, { execution_time_ms: 0 })),
  random,
);
const verifications = settle(contracts, outcomes, { now }).map(({ verification }) => verification);
const records = [...contracts, ...verifications];

describe("a verification that names our method", () => {
  const { verification } = settle([contractNumber(1)], [outcome(1, true, { predicted_value: 0.94 })])[0]!;
  const changed = (result: object, more = {}) => ({
    ...verification,
    outcome_result: { ...verification.outcome_result, ...result },
    ...more,
  });

  it.each([
    [{ status: "incorrect" }, {}, "/outcome_result/status"],
    [{ status: "inconclusive" }, {}, "/outcome_result/status"],
    [{ actual_value: false }, {}, "/outcome_result/status"],
    [{}, { deviation: 0 }, "/deviation"],
    [{}, { deviation: 0.0037 }, "/deviation"],
    [{ predicted_value: "yes" }, {}, "/outcome_result"],
  ])("has one error with %j %j, and none under another method", (result, more, pointer) => {
    expect(checkVerification(changed(result, more)).findings).toMatchObject([{ rule: "aap/judged-outcome", pointer }]);
    expect(checkVerification(changed({ ...result, method: "theirs/1" }, more)).ok).toBe(true);
  });
});

describe("calibration_delta", () => {
  it("is recomputed in any order of reading, and each change is found at its record", () => {
    expect(audit(shuffled(records, random), { now })).toMatchObject({ findings: [], totals: { recomputedDeltas: 12 } });
    for (const [index, one] of verifications.entries()) {
      const changed = verifications.with(index, { ...one, calibration_delta: one.calibration_delta + 0.001 });
      expect(audit([...changed, ...contracts], { now }).findings).toMatchObject([
        { rule: "aap/calibration-delta", record: index },
      ]);
    }
  });

  it("is not judged against a history that it was not made from", () => {
    const apart = [0, 6].flatMap((from) =>
      settle(contracts, outcomes.slice(from, from + 6), { now }).map(({ verification }) => verification),
    );
    for (let seed = 0; seed < 20; seed++) {
      const some = shuffled(apart, randomNumbers(seed)).slice(0, 8);
      expect(audit([...contracts, ...some], { now, partial: true }).ok).toBe(true);
    }
  });
});

describe("told the methods, the audit", () => {
  const told = { now, methods: {}, tokenCost: 900 };
  const record = reputationOf(records, { now, tokenCost: 900 }).record!;
  const figures = Object.entries(record).filter(([, value]) => typeof value === "number") as [string, number][];

  it("recomputes an honest reputation", () => {
    expect(audit([...records, record], told).findings).toMatchObject([
      { message: expect.stringContaining("all its scores agree") },
    ]);
  });

  it.each(figures)("finds a changed %s", (key, value) => {
    const changed = { ...record, [key]: key === "total_verifications" ? value + 1 : value * 0.98 };
    expect(audit([...records, changed], told).findings).toMatchObject([
      { rule: "aap/reputation-score", pointer: `/${key}`, expected: value },
    ]);
  });

  it("still agrees after a contract that was kept outside the ledger is settled", () => {
    const late = contractNumber(50);
    const after = settle([...records, late], [outcome(50, true, { predicted_value: 0.5 })], { now: now + 1 })[0]!
      .verification;
    expect(rulesOf(audit([...records, record, late, after], { ...told, now: now + 1 }))).toEqual([]);
  });

  it("agrees with a reputation over a later period", () => {
    const old = [contractNumber(60), contractNumber(61)];
    const first = settle(old, [outcome(61, true, { predicted_value: 0.5 })], { now: Date.parse(hoursIn(70)) })[0]!
      .verification;
    const all = [...records, ...old, first];
    const recent = reputationOf(all, { now, tokenCost: 900, from: Date.parse(hoursIn(100)) }).record;
    expect(audit([...all, recent], told).ok).toBe(true);
  });
});

describe.each([{}, { methods: {} }])("a partial audit with %j", (told) => {
  const record = reputationOf(records, { now, tokenCost: 900 }).record!;
  const auditPart = (part: unknown[]) => audit(part, { now, partial: true, ...told });
  const unproven = { ok: false, lacking: [expect.stringContaining("the whole ledger")] };

  it("passes a reputation that it recomputes", () => expect(auditPart([...records, record]).ok).toBe(true));

  it.each([{}, { total_verifications: 13 }])("does not pass an edited score, with %j", (changes) => {
    expect(auditPart([...records, { ...record, reputation_score: 0.99, ...changes }])).toMatchObject(unproven);
  });

  it("calls a true reputation unproven, and not wrong, without all its calls", () => {
    for (const part of [records.slice(1), records.slice(0, -1), verifications, contracts, []]) {
      const result = auditPart([...part, record]);
      expect(result).toMatchObject(unproven);
      expect(result.findings.filter(({ severity }) => severity === "error")).toEqual([]);
    }
  });
});

describe("not told the methods, the audit", () => {
  const record = reputationOf(records, { now, tokenCost: 900 }).record!;

  it("still finds an edited score", () => {
    expect(audit([...records, record], { now }).ok).toBe(true);
    expect(audit([...records, { ...record, reputation_score: 0.99 }], { now })).toMatchObject({
      ok: false,
      findings: [{ rule: "aap/reputation-score", expected: record.reputation_score }],
    });
  });

  it.each([
    { reputation_score: 0.99, calibration_score: 0.99, reputation_stability_index: 0.99 },
    { reputation_score: 0.99, verification_window: { methods: ["mine/1"] } },
    { reputation_score: 0.99, verification_window: { questions: "sha256:0" } },
  ])("does not pass a reputation that is edited past knowing: %j", (changes) => {
    expect(audit([...records, { ...record, ...changes }], { now })).toMatchObject({
      ok: false,
      lacking: [expect.stringContaining("behind the reputation")],
    });
  });
});

it("a ledger and a reputation that the first release wrote audit clean, and are recomputed by its methods", () => {
  const stored = (name: string) => readFileSync(repositoryPath("tooling/compat/stored/aap", name), "utf8");
  const all = [...stored("ledger.jsonl").trim().split("\n"), stored("reputation.json")].map((text) => JSON.parse(text));
  expect(rulesOf(audit(all, { order: {} }))).toEqual([]);
  const { findings } = audit(all, { methods: methodsNamed(["v1"]), tokenCost: 900 });
  expect(findings).toMatchObject([{ message: expect.stringContaining("all its scores agree") }]);
});

it.each<[string, () => unknown]>([
  ["audit", () => audit([], { partal: true } as never)],
  ["audit", () => audit([], { rules: { "aap/self-audit": "eror" } } as never)],
  ["ledgerAudit", () => ledgerAudit({ tokenCost: 0 })],
  ["ledgerAudit", () => ledgerAudit({ order: { publishd: [1] } } as never)],
  ["settle", () => settle([], [], { now: NaN })],
  ["settle", () => settle([], [], { methods: { outcom: {} } } as never)],
  ["settle", () => settle([], [], { methods: methodsNamed(["v1"]) })],
  ["reputationOf", () => reputationOf(records, { methods: methodsNamed(["v1"]) })],
  ["declare", () => declare(declaration(1), { sealed: true } as never)],
  ["reputationOf", () => reputationOf(records, { from: "2025" } as never)],
  ["compareAgents", () => compareAgents(records, { agents: ["a", "a"] })],
])("%s refuses an option that it cannot use", (_, call) => {
  expect(call).toThrow(expect.objectContaining({ reason: "invalid-option" }));
});

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { audit } from "../src/audit.js";
import { declare, identify } from "../src/declare.js";
import { addIdentity, declareInto, settleFiles, settleInto, withContract } from "../src/node/index.js";
import { reputationOf } from "../src/reputation.js";
import { settle } from "../src/settle.js";
import { declaration, idOf, lines, outcome, rulesOf, sure } from "./games.js";
import { NOW } from "./generate.js";
import { contract as plain, identity, verification as foreign } from "./records.js";

const [now, DAY] = [NOW, 86_400_000];
const recordsIn = (path: string) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const newLedger = () => join(scratchFolder(), "ledger.jsonl");
const withResult = (verification: any, changes: object, more = {}) => ({
  ...verification,
  outcome_result: { ...verification.outcome_result, ...changes },
  ...more,
});

describe("declaring", () => {
  it("fills in what follows from the prediction and the clock", () => {
    expect(declare(declaration(1, { predicted_value: 0.3 }), { now }).contract).toMatchObject({
      action_intent: { predicted_value: 0.3, commitment: "declared" },
      confidence_band: { lower: 0.7, upper: 0.7, point_estimate: 0.7 },
      validity_window: { starts_at: "2026-01-01T00:00:00Z" },
      declared_at: "2026-01-01T00:00:00Z",
    });
  });

  it.each([
    [{ predicted_value: true }, {}, "needs a confidence"],
    [{ predicted_value: 70 }, {}, "needs a tolerance"],
    [{ predicted_value: NaN, tolerance: 1 }, sure(0.5), "for a predicted number"],
    [{ predicted_value: { a: 0.6, b: 0.6 } }, {}, "add up to 1.2"],
    [{ predicted_value: 3, tolerance: 2, partial_tolerance: 1 }, sure(0.5), "at least the tolerance"],
    [{ predicted_value: 0.5 }, { declared_at: "2025-01-01T00:00:00Z" }, "it is now"],
    [
      { predicted_value: 0.5 },
      { validity_window: { starts_at: "2025-01-01T00:00:00Z", expires_at: "2025-01-02T00:00:00Z" } },
      "expired",
    ],
    [{ predicted_value: 0.5 }, { risk_classification: { level: "read" } }, "category"],
  ])("refuses %j %j", (intent, more, words) => {
    expect(() => declare(declaration(1, intent, more), { now })).toThrow(
      expect.objectContaining({ message: expect.stringContaining(words), findings: [expect.anything()] }),
    );
  });

  it("warns of a confidence that looks like the probability of yes, and of one number spelt twice", () => {
    expect(declare(declaration(1, { predicted_value: false }, sure(0.1))).warnings).toEqual([
      expect.stringContaining("probability of yes"),
    ]);
    const { contract } = declare(declaration(1, { predicted_value: "3" }, sure(0.6)));
    expect(settle([contract], [outcome(1, "3.0")])[0]!.warnings).toEqual([expect.stringContaining("one number")]);
  });
});

describe("a prediction in the clear", () => {
  const { contract } = declare(declaration(1, { predicted_value: 10, tolerance: 1 }, sure(0.8)), { now });
  const { verification } = settle([contract], [outcome(1, 15)], { now })[0]!;

  it("is what gets settled, and no other", () => {
    expect(verification.outcome_result).toMatchObject({ status: "incorrect", predicted_value: 10, tolerance: 1 });
    for (const other of [{ predicted_value: 15 }, { tolerance: 5 }, { partial_tolerance: 5 }]) {
      expect(() => settle([contract], [outcome(1, 15, other)], { now })).toThrow("committed to");
    }
    expect(() => settle([plain], [outcome(1, true)])).toThrow('needs a "predicted_value"');
  });

  it.each([
    [{ predicted_value: 15 }, { deviation: 0 }],
    [{ tolerance: 5 }, {}],
    [{ predicted_value: 15, method: undefined, calibration: undefined }, { deviation: 0 }],
  ])("is held against a verification that was changed to %j", (changes, more) => {
    const changed = JSON.parse(JSON.stringify(withResult(verification, { ...changes, status: "correct" }, more)));
    expect(rulesOf(audit([contract, changed], { now }))).toEqual(["aap/committed-prediction"]);
  });

  it("gives another tool's records no error", () => {
    const theirs = { ...plain, action_intent: { ...plain.action_intent, predicted_value: "frost", tolerance: "wide" } };
    expect(audit([theirs, withResult(foreign, { method: "theirs/2", status: "partially_correct" })])).toMatchObject({
      ok: true,
      findings: [{ rule: "aap/stated-prediction" }],
    });
  });
});

describe("a sealed prediction", () => {
  const { contract, opening } = declare(declaration(1, { predicted_value: { sun: 0.25, rain: 0.75 } }), {
    seal: true,
    now,
  });

  it("is the documented hash, with a new salt each time", () => {
    const text = `["${opening!.salt}","${idOf(1)}",{"rain":0.75,"sun":0.25},0,0]`;
    expect(contract.action_intent.sealed_prediction).toBe(`sha256:${createHash("sha256").update(text).digest("hex")}`);
    expect(JSON.stringify(contract)).not.toMatch(/rain|0\.75/);
    expect(declare(declaration(1), { seal: true }).opening!.salt).not.toBe(opening!.salt);
  });

  it("opens only to what was sealed", () => {
    const { verification } = settle([contract], [outcome(1, "sun", opening)], { now })[0]!;
    expect(reputationOf([contract, verification], { now }).counts).toMatchObject({ graded: 1 });
    expect(() => settle([contract], [outcome(1, "sun", { ...opening, predicted_value: "sun" })], { now })).toThrow(
      "do not give the seal",
    );
    expect(() => settle([contract], [outcome(1, "sun", { predicted_value: "sun" })], { now })).toThrow("is sealed");
    for (const salt of [opening!.salt, undefined]) {
      const changed = withResult(verification, { predicted_value: "sun", status: "correct", salt }, { deviation: 0 });
      expect(rulesOf(audit([contract, JSON.parse(JSON.stringify(changed))], { now }))).toEqual([
        "aap/committed-prediction",
      ]);
    }
  });

  it("can be given up as inconclusive", () => {
    expect(
      audit([contract, settle([contract], [outcome(1, null)], { now })[0]!.verification], { now }).findings,
    ).toEqual([]);
  });
});

describe("a ledger", () => {
  it("gets an identity and a contract once, and refuses another under the same name", async () => {
    const ledger = newLedger();
    const draft = { ...identity, created_at: undefined };
    for (const at of [now, now + DAY]) {
      await addIdentity(ledger, draft, { now: at });
      await declareInto(ledger, [declaration(1)], { now: at, seal: true });
    }
    expect(recordsIn(ledger)).toEqual([identify(draft, { now }), expect.objectContaining({ contract_id: idOf(1) })]);
    await expect(addIdentity(ledger, { ...draft, display_name: "New" })).rejects.toMatchObject({ reason: "conflict" });
    await expect(
      declareInto(ledger, [declaration(2), declaration(1, { predicted_value: 0.1 })], { seal: true }),
    ).rejects.toMatchObject({ reason: "conflict" });
    expect(recordsIn(ledger)).toHaveLength(2);
  });

  it("gets none of a batch if one is refused, and the refusal says which", async () => {
    const ledger = newLedger();
    const batch = [declaration(1), declaration(2, { predicted_value: 7 })];
    await expect(declareInto(ledger, batch)).rejects.toMatchObject({ hint: expect.stringContaining("2 of 2") });
    expect(existsSync(ledger)).toBe(false);
  });

  it("has the contract before the action runs, and its time and opening when it is settled", async () => {
    const ledger = newLedger();
    const action = async () => sleep(30, recordsIn(ledger));
    const { result, contract, executionTimeMs } = await withContract(ledger, declaration(1), action, { seal: true });
    expect(result).toEqual([contract]);
    expect(executionTimeMs).toBeGreaterThanOrEqual(29);
    expect(statSync(join(`${ledger}.pending`, idOf(1))).mode & 0o777).toBe(0o600);
    const { settlements } = await settleInto(ledger, [outcome(1, true)]);
    expect(settlements[0]!.verification).toMatchObject({
      execution_time_ms: executionTimeMs,
      outcome_result: { predicted_value: 0.8 },
    });
    expect([readdirSync(`${ledger}.pending`), audit(recordsIn(ledger)).findings]).toEqual([[], []]);
    expect((await settleInto(ledger, [outcome(1, true)])).added).toBe(0);
  });

  it("keeps the contract of an action that throws, and runs no action without one", async () => {
    const ledger = newLedger();
    let runs = 0;
    await expect(withContract(ledger, declaration(1, { predicted_value: 7 }), () => runs++)).rejects.toThrow(
      "cannot be declared",
    );
    expect(existsSync(ledger)).toBe(false);
    await expect(withContract(ledger, declaration(1), () => Promise.reject(new Error("no signal")))).rejects.toThrow(
      "no signal",
    );
    await expect(withContract(ledger, declaration(1), () => runs++)).rejects.toThrow("not run again");
    expect([runs, recordsIn(ledger).length]).toEqual([0, 1]);
  });

  it("does not count a contract as committed that comes only with its outcome", async () => {
    const ledger = newLedger();
    writeFileSync(`${ledger}.c`, lines([declare(declaration(1), { now }).contract]));
    writeFileSync(`${ledger}.o`, lines([outcome(1, true)]));
    await settleFiles(`${ledger}.c`, `${ledger}.o`, { ledger, now: now + DAY });
    expect(rulesOf(audit(recordsIn(ledger), { now: now + DAY }))).toEqual(["aap/late-contract"]);
    expect(reputationOf(recordsIn(ledger), { now: now + DAY }).counts!.committed).toBe(0);
  });

  it("shows a backdated contract by its place", async () => {
    const ledger = newLedger();
    await declareInto(ledger, [declaration(1)], { now: now + DAY });
    await declareInto(ledger, [declaration(2)], { now });
    await settleInto(ledger, [outcome(1, true), outcome(2, true)], { now: now + DAY });
    const options = { now: now + DAY, order: {} };
    expect(audit(recordsIn(ledger), options).findings).toMatchObject([{ rule: "aap/late-contract", record: 1 }]);
  });

  it("shows a contract with no prediction as late only against what was published", () => {
    const later = {
      ...plain,
      contract_id: idOf(2),
      validity_window: { ...plain.validity_window, expires_at: "2099-01-01T00:00:00Z" },
    };
    expect(rulesOf(audit([plain, foreign, later], { now, order: {} }))).toEqual([]);
    expect(rulesOf(audit([plain, foreign, later], { now, order: { published: [2] } }))).toEqual(["aap/late-contract"]);
  });
});

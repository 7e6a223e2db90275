import { describe, expect, it } from "vitest";
import { audit } from "../src/audit.js";
import { reputationOf } from "../src/reputation.js";
import { type Outcome, settle } from "../src/settle.js";
import { contractNumber, hoursIn, NOW, randomNumbers, shuffled } from "./generate.js";
import { contract, identity, verification } from "./records.js";

const right: Outcome = { predicted_value: true, actual_value: true, realized_risk: "low" };
const settled = (changes: Partial<Outcome>, terms = contract) =>
  settle([terms], [{ ...right, ...changes }], { now: NOW })[0]!.verification;

describe("settle", () => {
  it("writes the verification", () => {
    const outcome = { actual_value: false, realized_risk: "high", delivered_at: "2025-03-01T19:00:02+01:00" } as const;
    expect(settled(outcome)).toEqual({
      verification_id: expect.stringMatching(/^ver_\w{12,}$/),
      contract_id: "ctr_000000000001",
      agent_id: "frost-watch",
      agent_version: "1.4.0",
      outcome_result: {
        status: "incorrect",
        predicted_value: true,
        actual_value: false,
        match_id: "north",
        method: "brier-outcome/1",
        calibration: { method: "forecast-ece/1", history: 0, checksum: 0 },
      },
      deviation: 1,
      calibration_delta: 0,
      risk_accuracy: { declared_risk: "low", realized_risk: "high", accurate: false },
      within_contract_bounds: true,
      execution_time_ms: 2000,
      verified_at: "2026-01-01T00:00:00Z",
    });
  });

  it("tells the bounds only as far as it can", () => {
    const unmet = { ...contract, trigger_conditions: [{ condition: "The station reports", met: false }] };
    expect(settled({ execution_time_ms: 7_200_000 }).within_contract_bounds).toBe(true);
    expect(settled({ execution_time_ms: 7_200_001 }).within_contract_bounds).toBe(false);
    expect(settled({}, unmet).within_contract_bounds).toBe(false);
    expect(settled({})).not.toHaveProperty("within_contract_bounds");
    expect(settled({})).not.toHaveProperty("execution_time_ms");
  });

  it("measures the change in calibration against the agent's own history, in a batch as one by one", () => {
    const contracts = [0, 1, 2, 3].map((index) => contractNumber(index, index === 1 ? { agent_id: "other" } : {}));
    const outcomes = contracts.map(({ contract_id }, index) => ({ ...right, contract_id, actual_value: index === 0 }));
    const batch = settle(contracts, outcomes, { now: NOW }).map((one) => one.verification);
    // At a confidence of 0.8, the shares 1/1, 1/2 and 1/3 score 0.8, 0.7 and 0.5333.
    expect(batch.map(({ calibration_delta }) => calibration_delta)).toEqual([0, 0, -0.1, -0.1667]);
    expect(settle([...batch.slice(0, 3), ...contracts], outcomes.slice(3), { now: NOW })[0]!.verification).toEqual(
      batch[3],
    );
  });

  it("gives the earlier record for a contract that is settled, and refuses another outcome", () => {
    expect(settle([contract, verification], [right])).toEqual([{ contract, verification, repeated: true }]);
    expect(settle([contract], [right, right]).map(({ repeated }) => repeated)).toEqual([false, true]);
    expect(() => settle([contract, verification], [{ ...right, actual_value: false }])).toThrow("already settled");
  });

  it.each([
    [{ contract_id: "ctr_nowherenowhere" }, "no contract has the id"],
    [{ delivered_at: "2025-03-01T17:00:00Z" }, "before the contract was declared"],
    [{ delivered_at: "2027-01-01T00:00:00Z" }, "in the future"],
    [{ execution_time_ms: 1e300 }, "in the future"],
    [{ delivered_at: "2025-03-01T18:00:01Z", execution_time_ms: 1 }, "1000 ms after"],
    [{ predicted_value: 1e308, actual_value: -1e308, tolerance: 1 }, "/deviation"],
    [{ realized_risk: "read" as never }, "not a usable outcome"],
  ])("refuses %j", (changes, words) => expect(() => settled(changes)).toThrow(words));

  it("refuses a contract that is wrong, disputed, unnamed or not yet declared", () => {
    const backwards = { ...contract, confidence_band: { lower: 1, upper: 0, point_estimate: 0 } };
    expect(() => settle([backwards], [right])).toThrow("records[0]");
    expect(() => settle([contract, { ...contract, agent_id: "other" }], [right])).toThrow("two different contracts");
    expect(() => settle([contract, contractNumber(2)], [right])).toThrow('needs a "contract_id"');
    expect(() => settle([contract], [right], { now: 0 })).toThrow("cannot be verified earlier");
  });

  it("takes the user's methods, and names the one that judged", () => {
    const about = { name: "kind", version: 3, summary: "" };
    const outcome = { ...about, judge: () => ({ status: "partially_correct" as const, deviation: 7 }) };
    let count = 0;
    const calibration = { ...about, start: () => ({ add: () => void count++, score: () => count / 4 }) };
    const next = contractNumber(2);
    const outcomes = [{ ...right, contract_id: next.contract_id }];
    expect(settle([contract, verification, next], outcomes, { methods: { outcome, calibration } })).toMatchObject([
      { verification: { deviation: 7, calibration_delta: 0.25, outcome_result: { method: "kind/3" } } },
    ]);
  });
});

it("what settle and reputation write passes check and audit, without a warning", () => {
  for (let seed = 0; seed < 30; seed++) {
    const random = randomNumbers(seed);
    const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)]!;
    const records: unknown[] = [identity];
    for (let index = 0; index <= seed; index++) {
      const confidence_band = { lower: 0, upper: 1, point_estimate: pick([0, 1, random(), random()]) };
      const trigger_conditions = [{ condition: "The station reports", met: random() < 0.9 }];
      const terms = contractNumber(index, { confidence_band, trigger_conditions });
      const values = pick([
        { predicted_value: pick([true, false, 0.5, random()]), actual_value: random() < 0.5 },
        { predicted_value: pick(["a", { a: 0.7, b: 0.3 }]), actual_value: pick(["a", "b", "c"]) },
        { predicted_value: pick([1, random() * 1e-9]), actual_value: pick([1, 0]), tolerance: pick([0, 0.5]) },
        { predicted_value: true, actual_value: index === 0 || null },
      ]);
      const outcome = {
        ...values,
        contract_id: terms.contract_id,
        realized_risk: pick(["low", "low", "high"] as const),
        execution_time_ms: pick([0, 1, 5000, 9_000_000, ...(index > 0 ? [undefined] : [])]),
      };
      const now = Date.parse(hoursIn(index + 3)) + Math.floor(random() * 1000);
      records.push(terms);
      records.push(settle(records, [outcome], { now })[0]!.verification);
      records.push(reputationOf(records, { agent: "frost-watch", tokenCost: 500, now }).record);
    }
    const { findings } = audit(shuffled(records, random), { now: NOW });
    expect(findings.map(({ message }) => message)).toEqual(Array(seed + 1).fill(expect.stringContaining("agree with")));
  }
});

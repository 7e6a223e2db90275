import { checkAny } from "@crossfoot/core";
import { describe, expect, it } from "vitest";
import { standard } from "../src/index.js";
import { contract, identity, reputation, verification } from "./records.js";

const check = (record: object) => checkAny(standard.kinds, record, { now: Date.parse("2025-06-01T00:00:00Z") });
const found = (record: object) => check(record).findings.map((one) => `${one.severity} ${one.rule} ${one.pointer}`);
const risks = (realized_risk: string, accurate: boolean) => ({
  ...verification,
  risk_accuracy: { declared_risk: "low", realized_risk, accurate },
});
const band = (lower: number, point_estimate: number, upper: number) => ({
  ...contract,
  confidence_band: { lower, point_estimate, upper },
});
const window = (starts_at: string, expires_at: string) => ({ ...contract, validity_window: { starts_at, expires_at } });
const outcome = (deviation: number, outcome_result: object) => ({ ...verification, deviation, outcome_result });
const LATER = "2025-07-01T00:00:00Z";

describe("an honest record has no finding", () => {
  it.each(
    Object.entries({
      identity,
      contract,
      verification,
      reputation,
      "a wrong risk, owned up to": risks("high", false),
      "a band of one point": band(0.8, 0.8, 0.8),
      "a bound with floating-point dust": band(0.1 + 0.2, 0.3, 0.5),
      "a window that only reads backwards": window("2025-03-01T23:00:00+05:00", "2025-03-01T19:00:00Z"),
      "a window that lies ahead": window(LATER, LATER),
      "no prediction": outcome(0.3, { status: "inconclusive", actual_value: null }),
      "no parent": { ...contract, parent_contract_id: null },
      "a window with one end": { ...reputation, verification_window: { to: "2025-03-01T00:00:00Z" } },
    }),
  )("%s", (_, record) => expect(found(record)).toEqual([]));
});

describe("one mistake gives one finding", () => {
  it.each([
    ["error aap/risk-accuracy /risk_accuracy/accurate", risks("high", true)],
    ["error aap/risk-accuracy /risk_accuracy/accurate", risks("low", false)],
    ["error aap/confidence-band /confidence_band", band(0.9, 0.8, 0.7)],
    ["error aap/confidence-band /confidence_band/point_estimate", band(0.7, 0.95, 0.9)],
    ["error aap/window-order /validity_window", window("2025-03-01T18:00:00Z", "2025-03-01T19:00:00+02:00")],
    ["error aap/window-order /validity_window", window("2025-03-01T18:00:00.0002Z", "2025-03-01T18:00:00.0001Z")],
    [
      "error aap/window-order /verification_window",
      { ...reputation, verification_window: { from: "2025-03-02T00:00:00Z", to: "2025-03-01T00:00:00Z" } },
    ],
    ["error aap/parent-cycle /parent_contract_id", { ...contract, parent_contract_id: contract.contract_id }],
    ["warning aap/late-declaration /declared_at", { ...contract, declared_at: "2025-03-01T20:00:01Z" }],
    ["warning aap/deviation /deviation", outcome(0, { status: "incorrect", actual_value: 1 })],
    [
      "warning aap/deviation /deviation",
      outcome(0.1, { status: "correct", actual_value: { a: 1, b: 2 }, predicted_value: { b: 2, a: 1 } }),
    ],
    ["warning aap/self-audit /auditor", { ...verification, auditor: verification.agent_id }],
    ["warning aap/public-audit /publicly_auditable", { ...verification, publicly_auditable: false }],
    ["warning aap/contract-reference /contract_id", { ...verification, contract_id: "17" }],
    ["warning aap/contract-reference /parent_contract_id", { ...contract, parent_contract_id: "" }],
    ["warning aap/future-time /verified_at", { ...verification, verified_at: LATER }],
    ["warning aap/future-time /declared_at", { ...contract, declared_at: LATER }],
    ["warning aap/future-time /computed_at", { ...reputation, computed_at: LATER }],
    ["warning aap/future-time /created_at", { ...identity, created_at: LATER }],
    [
      "warning aap/future-time /change_log/0/date",
      { ...identity, change_log: [{ version: "1.4.0", date: "2025-07-01", summary: "" }] },
    ],
  ])("%s", (finding, record) => expect(found(record)).toEqual([finding]));
});

describe("telling the kind", () => {
  it.each(Object.entries({ identity, contract, verification, reputation }))("%s, less any one key", (name, record) => {
    for (const key of Object.keys(record)) {
      const damaged = Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
      expect(check(damaged).kind, key).toBe(`aap-${name}`);
    }
  });

  it.each([
    { query_id: "q_1", match_id: "north", status: "authorized", signals: [], audit_trail: {} },
    { agent_id: "frost-watch", reputation_score: 0.9, vote: "agree", weight: 1 },
  ])("a platform's message is no AAP record", (message) => expect(check(message).kind).toBe("unknown"));
});

import { describe, expect, it } from "vitest";
import { audit } from "../src/audit.js";
import type { Verification } from "../src/index.js";
import { contractNumber, hoursIn, NOW, verificationNumber } from "./generate.js";
import { reputation } from "./records.js";

const mislabelled = { risk_accuracy: { declared_risk: "low", realized_risk: "high", accurate: false } } as const;
const inconclusive = { outcome_result: { status: "inconclusive", actual_value: null } } as const;

/** Ten calls, declared at hours 0 to 9 and verified three hours later. The first and the second are mislabelled. */
function verdict(stated: object, changes: Record<number, Partial<Verification>> = {}) {
  const calls = Array.from({ length: 10 }, (_, index) => [
    contractNumber(index),
    verificationNumber(index, { ...(index < 2 && mislabelled), ...changes[index] }),
  ]);
  const record = { ...reputation, verification_window: undefined, total_verifications: 10, ...stated };
  const { findings } = audit([JSON.parse(JSON.stringify(record)), ...calls.flat()], { now: NOW });
  return findings.map(({ severity, message }) => `${severity}: ${message}`).join("\n");
}

const risk = (risk_classification_integrity: number, total_verifications = 10) => ({
  risk_classification_integrity,
  total_verifications,
});
const hours = (from: number, to: number) => ({ verification_window: { from: hoursIn(from), to: hoursIn(to) } });

describe("a stated reputation", () => {
  it("is wrong where the ledger gives another share", () => {
    expect(verdict(risk(0.9))).toMatch(/^error: .* is 0.9, but 8 of its 10 verifications .* makes it 0.8$/);
    expect(verdict({ ...risk(0.75, 4), ...hours(3, 6) })).toMatch(/^error: .* 2 of its 4 /);
  });

  it.each([
    ["over everything", risk(0.8)],
    ["over its window", { ...risk(1, 8), ...hours(5, 12) }],
    ["up to computed_at", { ...risk(0.33, 3), computed_at: hoursIn(5) }],
    ["over a window that is open at its end", { ...risk(0.333, 3), ...hours(3, 6) }],
    ["over a window of declarations that holds as many as one of verifications", { ...risk(1, 4), ...hours(3, 6) }],
  ])("is recomputed %s", (_, stated) => expect(verdict(stated)).toMatch(/^info: .* agree with/));

  it.each([risk(0.8), risk(0.89), risk(0.89, 9)])("may leave out the inconclusive or not: %j", (stated) => {
    expect(verdict(stated, { 0: inconclusive })).toMatch(/^info: .* agree with/);
  });

  it("is not recomputable, and never wrong, if the ledger lacks some of its verifications", () => {
    expect(verdict(risk(0.1, 11))).toMatch(/^info: not recomputable: it counts 11 verifications, and .* holds 10 /);
    expect(verdict({ ...risk(0.1), ...hours(100, 200) })).toMatch(/^info: not recomputable/);
  });

  it("has no discipline to recompute if a verification does not state its bounds", () => {
    const found = verdict(
      { ...risk(0.8), execution_discipline_index: 0.1 },
      { 4: { within_contract_bounds: undefined } },
    );
    expect(found).toMatch(/^info: .*within_contract_bounds is absent from 1/);
  });

  it("gets a warning for counting fewer than there are", () => {
    expect(verdict(risk(1, 8))).toMatch(/^warning: it counts 8 verifications, and the ledger holds 10 /);
  });
});

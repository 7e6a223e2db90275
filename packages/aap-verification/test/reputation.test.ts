import { describe, expect, it } from "vitest";
import { audit } from "../src/audit.js";
import type { Verification } from "../src/index.js";
import { methodsNamed } from "../src/methods.js";
import { reputationOf, reputationPage, reputationText } from "../src/reputation.js";
import { contractNumber, hoursIn, NOW, randomNumbers, reordered, shuffled, verificationNumber } from "./generate.js";
import { reputation } from "./records.js";

const options = { agent: "frost-watch", tokenCost: 100, now: NOW };
const calls = (count: number, changes: (index: number) => Partial<Verification> = () => ({})) =>
  Array.from({ length: count }, (_, index) => [
    contractNumber(index, { action_intent: { type: "signal_generation", description: "Frost?" } }),
    verificationNumber(index, changes(index)),
  ]).flat();

const failure: Partial<Verification> = {
  outcome_result: { status: "incorrect", predicted_value: true, actual_value: false },
  deviation: 1,
  risk_accuracy: { declared_risk: "low", realized_risk: "high", accurate: false },
  within_contract_bounds: false,
  execution_time_ms: 8_000_000,
};
const four = calls(4, (index) => (index === 3 ? failure : { execution_time_ms: 720_000 }));

describe("a reputation", () => {
  it("has the scores that the documented formulas give", () => {
    // The base rate of 3 in 4 scores 0.1875 and the agent 0.19, so it is 0.5 + 4 × −0.0025 ÷ (2 × (4 + 20)).
    const { record, accuracy } = reputationOf(four, options);
    expect(record).toMatchObject({
      reputation_score: 0.4998,
      calibration_score: 0.95,
      reputation_stability_index: 0.7,
    });
    expect(accuracy).toMatchObject({ brier: expect.closeTo(0.19), baseRateBrier: expect.closeTo(0.1875) });
  });

  it("by the first release's methods can still be recomputed", () => {
    // Three right and one wrong, all at 0.8; the right ones took a tenth of their two hours.
    const stated = {
      agent_id: "frost-watch",
      agent_version: "1.4.0",
      // Brier is (3 × 0.04 + 0.64) ÷ 4 = 0.19, and Wilson's lower bound for 3.24 of 4 is 0.3444.
      reputation_score: 0.3444,
      calibration_score: 0.95,
      risk_classification_integrity: 0.75,
      execution_discipline_index: 0.75,
      time_to_decision_efficiency: 0.675,
      // The two periods score 0.04 and 0.34.
      reputation_stability_index: 0.7,
      agentic_efficiency_score: (0.75 * 0.8) / (100 * Math.log(720_000)),
      total_verifications: 4,
      verification_window: { from: hoursIn(3), to: hoursIn(6) },
      manually_editable: false,
      computed_at: "2026-01-01T00:00:00Z",
    };
    const { findings } = audit([...four, stated], { now: NOW, tokenCost: 100, methods: methodsNamed(["v1"]) });
    expect(findings).toMatchObject([{ message: expect.stringContaining("all its scores agree") }]);
  });

  it("is the same in any order, with copies, and with a failure verified again as a success", () => {
    const again = verificationNumber(3, { verification_id: "ver_secondthoughts", verified_at: hoursIn(9) });
    const report = reputationOf(shuffled([...four, ...reordered(four), again], randomNumbers(1)), options);
    expect(report.record).toEqual(reputationOf(four, options).record);
    expect(report.caveats).toEqual([expect.stringContaining("only a contract's earliest counts")]);
  });

  it("does not make ten lucky calls look like a thousand", () => {
    const right = (index: number) => ({
      outcome_result: { status: "correct", predicted_value: index % 2 === 0, actual_value: index % 2 === 0 } as const,
    });
    const [ten, thousand] = [10, 1000].map((count) => reputationOf(calls(count, right), options));
    // Each gains 0.25 − 0.04 on the base rate.
    expect(ten!.record!.reputation_score).toBeCloseTo(0.5 + (10 * 0.21) / 60, 4);
    expect(thousand!.record!.reputation_score).toBeCloseTo(0.5 + (1000 * 0.21) / 2040, 4);
    expect(reputationPage(ten!)).toContain("too early to say");
    expect(reputationPage(thousand!)).toContain("It would beat the base rate");
  });

  it("keeps to its period, and shows the whole ledger's score beside it", () => {
    const report = reputationOf(four, { ...options, from: Date.parse(hoursIn(4)), now: Date.parse(hoursIn(5)) });
    expect(report.record).toMatchObject({ total_verifications: 2, risk_classification_integrity: 1 });
    expect(report.whole).toMatchObject({ calls: 4, reputation: 0.4998 });
    expect(report.figures.map(({ leftOut }) => leftOut)).toEqual(Array(7).fill(2));
    for (const shown of [reputationText(report), reputationPage(report)])
      expect(shown).toMatch(/whole ledger.*0\.4998/);
  });

  it("takes the last score before it only if that was made by the same method", () => {
    const earlier = reputationOf(four, { ...options, now: NOW - 1000 }).record!;
    const previous = (...stated: object[]) => reputationOf([...four, ...stated], options).record!.previous_score;
    const firstRelease = { ...earlier, reputation_score: 0.3444 };
    expect(previous(reputation, earlier)).toBe(0.4998);
    expect([previous(firstRelease), previous(reputation)]).toEqual([undefined, undefined]);
    expect(previous({ ...earlier, verification_window: { methods: ["mine/1"] } })).toBeUndefined();
  });

  it("says that calls share a target", () => {
    const same = [0, 1, 2].flatMap((index) => [contractNumber(index), verificationNumber(index)]);
    expect(reputationOf(same, options).caveats).toEqual([expect.stringMatching(/^2 calls on the target/)]);
  });

  it("gives a coin no credit for listing answers that never happen", () => {
    const padding = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`never-${at}`, 0]));
    const toss = (index: number) => ({
      outcome_result: {
        status: "correct" as const,
        predicted_value: { [`home-${index}`]: 0.5, [`away-${index}`]: 0.5, ...padding },
        actual_value: `home-${index}`,
      },
    });
    const { record, caveats } = reputationOf(calls(200, toss), options);
    expect(record!.reputation_score).toBeCloseTo(0.5, 4);
    expect(caveats).toEqual([expect.stringMatching(/^200 calls with most of the listed answers/)]);
  });

  it("says what expired unverified", () => {
    expect(reputationOf(four.slice(0, -1), options).caveats).toEqual([expect.stringMatching(/^1 contract expired/)]);
  });

  it.each([
    ["a token cost", four, undefined],
    ["execution_time_ms", calls(2, () => ({ execution_time_ms: undefined })), 1],
    ["within_contract_bounds", calls(2, () => ({ within_contract_bounds: undefined })), 1],
    ["not inconclusive", calls(2, () => ({ outcome_result: { status: "inconclusive", actual_value: null } })), 1],
  ])("has no record for want of %s", (missing, records, tokenCost) => {
    const report = reputationOf(records, { ...options, tokenCost });
    expect(report.record).toBeUndefined();
    for (const shown of [reputationText(report), reputationPage(report)]) {
      expect(shown).toMatch(new RegExp(`needs .*${missing}`));
      expect(shown).toContain("risk labels were accurate");
      expect(shown).not.toMatch(/NaN|undefined/);
    }
  });

  it("is refused for an unknown agent, a ledger with errors, or verifications alone", () => {
    expect(() => reputationOf(four, { ...options, agent: "frostwatch" })).toThrow('did you mean "frost-watch"');
    expect(() => reputationOf(four.slice(1), options)).toThrow("the ledger has 1 error");
    expect(() => reputationOf([four[1]], options)).toThrow("need the contracts");
    expect(() => reputationOf([four[0]], options)).toThrow("no verifications");
    expect(() => reputationOf(four, { ...options, tokenCost: 0 })).toThrow("above 0");
  });

  it("takes the user's method, names it, and holds it to the schema", () => {
    const by = (score: number) => ({ stability: { name: "flat", version: 2, summary: "", score: () => score } });
    const { record, figures } = reputationOf(four, { ...options, methods: by(0.5) });
    expect(record!.reputation_stability_index).toBe(0.5);
    expect(figures.map(({ method }) => method)).toContain("flat/2");
    for (const score of [2, NaN])
      expect(() => reputationOf(four, { ...options, methods: by(score) })).toThrow("forbids");
  });

  it("shows an agent's name as text", () => {
    const agent = "<script>\u001b[2J";
    const report = reputationOf(
      four.map((record) => ({ ...record, agent_id: agent })),
      { ...options, agent },
    );
    expect(reputationPage(report)).not.toContain("<script>");
    expect(reputationText(report)).not.toContain("\u001b");
  });
});

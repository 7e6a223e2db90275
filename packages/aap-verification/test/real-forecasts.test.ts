// FiveThirtyEight's forecasts. The expected figures are scikit-learn 1.9.1's brier_score_loss, log_loss,
// d2_brier_score and calibration_curve (ten bins, its gaps weighted by their counts), and SciPy 1.17.1's norm.interval.
import { readFileSync } from "node:fs";
import { hasShared, sharedPath } from "@crossfoot/testing";
import { beforeAll, describe, expect, it } from "vitest";
import { audit } from "../src/audit/index.js";
import { importForecasts } from "../src/import/index.js";
import { checkLog, checkpointOf, generateKeys } from "../src/log/index.js";
import { compareAgents, reputationOf, reputationPage } from "../src/reputation/index.js";
import { settle } from "../src/settle/index.js";
import { LABELS, lines, rulesOf } from "./games.js";

const read = (name: string) => readFileSync(sharedPath("data/forecasts", name), "utf8");
const common = { ...LABELS, agent: "fte", date: "date", target: ["date", "team1", "team2"] };
const near = (value: number) => expect.closeTo(value, 10);
const score = (records: unknown[]) => reputationOf(records, {}).figures[0]!.value!;

describe.skipIf(!hasShared)("8,886 NBA games", { timeout: 120_000 }, () => {
  let real: any[], coin: any[], missed: Set<string>;
  const isMiss = (record: any) => missed.has(record.contract_id);

  /** The same games, with each row's first probability replaced. */
  function published(cell: string, options: object) {
    const table = read("nba_games.csv").replace(/^(\d+,[^,]+,[^,]+,[^,]+),[^,]+/gm, `$1,${cell}`);
    return importForecasts(table, { ...common, outcome: "prob1_outcome", ...options }).records;
  }

  beforeAll(() => {
    real = importForecasts(read("nba_games.csv"), {
      ...common,
      probability: "prob1",
      outcome: "prob1_outcome",
    }).records;
    coin = published("0.5", { agent: "coin", probability: "prob1" });
    missed = new Set(real.filter((one) => one.outcome_result?.status === "incorrect").map((one) => one.contract_id));
  }, 120_000);

  it("score as scikit-learn scores them, and audit clean", () => {
    const { accuracy, calibration, counts, figures } = reputationOf(real, {});
    expect(accuracy).toMatchObject({
      brier: near(0.21465398585945136),
      logScore: near(0.6190933544681709),
      skill: near(0.1233644494792624),
    });
    expect(calibration!.expectedCalibrationError).toEqual(near(0.0483524489290163));
    expect(counts).toEqual({ graded: 8886, ungraded: 0, unverified: 0, missing: 0, open: 0, committed: 0 });
    expect(figures[0]!.value).toBe(0.5151);
    expect(audit(real, { order: {} })).toMatchObject({ findings: [], totals: { recomputedDeltas: 8886 } });
  });

  it("rank above a coin", () => {
    const { accuracy, figures } = reputationOf(coin, {});
    expect(accuracy).toMatchObject({ brier: 0.25, skill: near(-0.02098680698937838) });
    expect(figures[0]!.value).toBe(0.4974);
    expect(compareAgents([...real, ...coin], { agents: ["fte", "coin"] })).toMatchObject({
      verdict: "differ",
      better: "fte",
      targets: 8886,
      interval: [near(-0.03939526619458555), near(-0.03129676208651173)],
    });
  });

  it("rank a draw with confidence 0 below the coin, and no higher than the base rate if it is put as a yes/no", () => {
    const table = read("nba_games.csv").replace(/^(\d+,[^,]+,[^,]+,[^,]+),[^,]+,(\d),[^,]+/gm, "$1,draw,team $2,0");
    const draws = importForecasts(table, {
      ...common,
      prediction: "prob1",
      confidence: "prob2",
      outcome: "prob1_outcome",
    });
    expect(reputationOf(draws.records, {})).toMatchObject({
      accuracy: { brier: 0.5, ruledOut: 8886 },
      figures: { 0: { value: 0.3727 } },
    });
    expect(score(published("0", { probability: "prob1", outcome: "prob1" }))).toBe(0.5);
  });

  it("fail the audit with every miss relabelled, and gain nothing if the method's name is taken off too", () => {
    const relabelled = (more: object) =>
      real.map((one) =>
        one.outcome_result && isMiss(one)
          ? { ...one, outcome_result: { ...one.outcome_result, status: "correct", ...more } }
          : one,
      );
    expect(rulesOf(audit(relabelled({})))).toEqual(Array(missed.size).fill("aap/judged-outcome"));
    expect(score(relabelled({ method: "theirs/1" }))).toBe(0.5151);
  });

  it("rank below the coin with every miss left unverified or called inconclusive", () => {
    const contracts = real.filter((one) => !one.verification_id);
    const outcomes = real.flatMap(({ contract_id, outcome_result: result }) =>
      result
        ? {
            contract_id,
            actual_value: missed.has(contract_id) ? null : result.actual_value,
            realized_risk: "low" as const,
          }
        : [],
    );
    const voided = settle(contracts, outcomes).map(({ verification }) => verification);
    expect(score([...contracts, ...voided])).toBeLessThan(0.4974);
    const report = reputationOf([...contracts, ...voided.filter((one) => !isMiss(one))], {});
    expect(report.figures[0]!.value).toBeLessThan(0.4974);
    expect(report.counts!.unverified).toBe(missed.size);
    expect(reputationPage(report)).toContain("Not shown.");
  });

  it("rank below the coin with every miss deleted, and fail against a checkpoint and the older export", () => {
    const kept = real.filter((one) => !isMiss(one));
    expect(score(kept)).toBeLessThan(0.4974);
    expect(rulesOf(audit(kept))).toEqual(["aap/missing-history"]);
    const { privateKey, publicKey } = generateKeys("example.com/nba");
    const previous = { name: "old", content: lines(real) };
    const checkpoints = [{ name: "signed", content: checkpointOf(previous.content, { privateKey }) }];
    const { findings } = checkLog(
      { name: "new", content: lines(kept) },
      { checkpoints, publicKey, previous: [previous] },
    );
    expect(findings[0]!.message).toContain(`${[...missed][0]}" is missing`);
    expect(findings.at(-2)!.message).toContain(`${(2 * missed.size).toLocaleString("en")} records of old went missing`);
    expect(findings.at(-1)!.message).toContain("lines were removed");
  });
});

it.skipIf(!hasShared)("176 World Cup matches, with three outcomes each, score as scikit-learn scores them", () => {
  const probability = { home: "prob1", draw: "probtie", away: "prob2" };
  const outcome = { home: "prob1_outcome", draw: "probtie_outcome", away: "prob2_outcome" };
  const { records, warnings } = importForecasts(read("world_cup_matches_men.csv"), { ...common, probability, outcome });
  expect([warnings, audit(records).findings]).toEqual([[], []]);
  expect(reputationOf(records, {})).toMatchObject({
    accuracy: {
      count: 176,
      brier: near(0.2687659825992262),
      logScore: near(0.899168917528278),
      skill: near(0.1331429532493098),
    },
    calibration: { expectedCalibrationError: near(0.04079960450570996) },
  });
});

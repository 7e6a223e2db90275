// FiveThirtyEight's forecasts. The expected figures are scikit-learn 1.9.1's brier_score_loss, log_loss,
// d2_brier_score and calibration_curve (ten bins, its gaps weighted by their counts), and SciPy 1.17.1's norm.interval.
// The intervals of skill and of the leaderboard are statsmodels 0.15.0's, from OLS on a constant with cov_type="cluster".
import { readFileSync } from "node:fs";
import { hasShared, sharedPath } from "@crossfoot/testing";
import { beforeAll, describe, expect, it } from "vitest";
import { audit } from "../src/audit.js";
import { importForecasts } from "../src/import.js";
import { checkLog, checkpointOf, generateKeys } from "../src/log/index.js";
import { compareAgents, readQuestions, reputationOf, reputationPage } from "../src/reputation.js";
import { settle } from "../src/settle.js";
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
    expect(accuracy!.skillInterval).toEqual([near(0.10868016296897054), near(0.1380487359895537)]);
    expect(counts).toMatchObject({ graded: 8886, ungraded: 0, unverified: 0, missing: 0, open: 0, committed: 0 });
    expect(figures[0]!.value).toBe(0.5151);
    expect(audit(real, { order: {} })).toMatchObject({ findings: [], totals: { recomputedDeltas: 8886 } });
  });

  it("have a wider interval when each home team's games are one event", () => {
    const columns = { ...common, probability: "prob1", outcome: "prob1_outcome", event: ["team1"] };
    const { accuracy } = reputationOf(importForecasts(read("nba_games.csv"), columns).records);
    expect(accuracy).toMatchObject({
      clusters: 30,
      skillInterval: [near(0.10181341361655824), near(0.144915485341966)],
    });
    // NumPy's 20,000 resamples of whole teams.
    expect(accuracy!.skillInterval).toEqual([expect.closeTo(0.1026, 2), expect.closeTo(0.1443, 2)]);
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

describe.skipIf(!hasShared)("1,000 NBA games, with FiveThirtyEight as the market", () => {
  const readGames = () =>
    read("nba_games.csv")
      .split("\n")
      .slice(1, 1001)
      .map((line) => line.split(","));
  const table = (header: string, row: (cells: string[], index: number) => unknown[]) =>
    [header, ...readGames().map((cells, index) => [cells.slice(1, 4).join(" "), ...row(cells, index)].join())].join(
      "\n",
    );
  const forecaster = (agent: string, say: (market: number, index: number) => number) =>
    importForecasts(
      table("game,date,p,won", ([, date, , , p, won], index) => [date, say(Number(p), index), won]),
      { ...LABELS, agent, date: "date", target: ["game"], probability: "p", outcome: "won" },
    ).records;
  const noisy = () => forecaster("noisy", (p, index) => Math.min(0.99, Math.max(0.01, p + (index % 2 ? 0.15 : -0.15))));
  const questions = () =>
    readQuestions(table("target,closes,outcome,baseline", ([, date, , , p, won]) => [`${date}T23:00Z`, won, p]));

  it("show skill for a noisy copy against the base rate, and less than none against the market", () => {
    expect(reputationOf(noisy()).accuracy!.skill).toEqual(near(0.04577413801809849));
    expect(reputationOf(noisy(), { questions: questions() }).accuracy).toMatchObject({
      baselineBrier: near(0.2165679642727626),
      skill: near(-0.09338471491765232),
      skillInterval: [near(-0.13367344362769853), near(-0.053095986207605785)],
    });
  });

  it("give a leaderboard with paired intervals", () => {
    const records = [...noisy(), ...forecaster("market", (p) => p), ...forecaster("timid", (p) => (p + 0.5) / 2)];
    for (const options of [{}, { questions: questions() }]) {
      expect(compareAgents(records, options)).toMatchObject({
        verdict: "no-clear-difference",
        agents: [0.2165679642727626, 0.2198909969646088, 0.23679210187667082].map((brier) => ({ brier: near(brier) })),
        pairs: [
          { first: "market", second: "timid", interval: [near(-0.009399071689489696), near(0.0027530063057973407)] },
          { first: "market", second: "noisy", interval: [near(-0.028794662425163407), near(-0.011653612782653037)] },
          { first: "timid", second: "noisy", interval: [near(-0.02702288463286074), near(-0.006779325191263336)] },
        ],
      });
    }
  });
});

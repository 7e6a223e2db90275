import { describe, expect, it } from "vitest";
import { calibrationOf, defaultMethods } from "../src/methods.js";
import { reputationOf } from "../src/reputation.js";
import { settle } from "../src/settle.js";
import { contractNumber, NOW } from "./generate.js";

// The Finnish Meteorological Institute's forecasts of rain in Tampere for 2003 are a worked example of forecast
// verification, with the scores below published at https://www.cawcr.gov.au/projects/verification/POP3/POP3.html.
// The counts are of the days with each forecast (0, 0.1 … 1) and of those with over 0.2 mm, tallied from Pertti
// Nurmi's data for that page, `pop` in the R package verification 1.44.
const TAMPERE = [
  {
    lead: "24 hours",
    days: [46, 55, 59, 41, 19, 22, 22, 34, 24, 11, 13],
    wet: [1, 1, 5, 5, 4, 8, 6, 16, 16, 8, 11],
    published: { brier: 0.144, reliability: 0.025, resolution: 0.06, uncertainty: 0.179 },
  },
  {
    lead: "48 hours",
    days: [31, 53, 67, 39, 38, 16, 26, 30, 31, 8, 7],
    wet: [1, 5, 7, 7, 12, 5, 8, 14, 15, 6, 6],
    published: { brier: 0.178, reliability: 0.027, resolution: 0.036, uncertainty: 0.187 },
  },
];

function forecastsOf({ days, wet }: (typeof TAMPERE)[number]) {
  return days.flatMap((count, tenths) =>
    Array.from({ length: count }, (_, day) => ({ confidence: tenths / 10, credit: Number(day < wet[tenths]!) })),
  );
}

describe("the Tampere rain forecasts", () => {
  // The page groups by each of the eleven forecasts, which twenty bins keep apart.
  it.each(TAMPERE)("give the published Brier score and decomposition at $lead", (example) => {
    const found = calibrationOf(forecastsOf(example), 20);
    for (const [key, value] of Object.entries(example.published))
      expect(found, key).toHaveProperty(key, near(value, 3));
    expect(found.withinBins).toBeCloseTo(0, 12);
  });

  it("give the same when they are settled as contracts and scored", () => {
    const forecasts = forecastsOf(TAMPERE[0]!);
    const contracts = forecasts.map(({ confidence }, index) =>
      contractNumber(index, { confidence_band: { lower: 0, upper: 1, point_estimate: confidence } }),
    );
    const outcomes = contracts.map(({ contract_id }, index) => ({
      contract_id,
      predicted_value: true,
      actual_value: forecasts[index]!.credit === 1,
      realized_risk: "low" as const,
      execution_time_ms: 1000,
    }));
    const verifications = settle(contracts, outcomes, { now: NOW }).map(({ verification }) => verification);
    const options = { agent: "frost-watch", tokenCost: 1, now: NOW };
    const { calibration, record } = reputationOf([...contracts, ...verifications], options);
    expect(calibration).toMatchObject({
      brier: near(0.144, 3),
      reliability: near(0.025, 3),
      resolution: near(0.06, 3),
    });
    // scikit-learn's calibration_curve with ten bins, its gaps weighted by their counts, gives an error of 0.1338.
    expect(record!.calibration_score).toBeCloseTo(1 - 0.1338, 4);
  });
});

function near(value: number, digits: number) {
  return expect.closeTo(value, digits);
}

describe("calibration", () => {
  // M. Pavlovic, "Understanding Model Calibration", ICLR Blogposts 2025, under "Pathologies".
  it("has no error for 7 right of 10 at a confidence of 0.7", () => {
    const forecasts = Array.from({ length: 10 }, (_, index) => ({ confidence: 0.7, credit: Number(index < 7) }));
    expect(calibrationOf(forecasts).expectedCalibrationError).toBeCloseTo(0, 12);
  });

  it("bins a confidence on an edge downwards, dust or no dust", () => {
    const { bins } = calibrationOf([0, 0.1, 0.3, 0.1 + 0.2, 0.31, 1].map((confidence) => ({ confidence, credit: 1 })));
    expect(bins.map(({ to, count }) => `${to}: ${count}`)).toEqual(["0.1: 2", "0.3: 2", "0.4: 1", "1: 1"]);
  });
});

describe("judging an outcome", () => {
  const judge = (predicted_value: unknown, actual_value: unknown, more = {}) =>
    defaultMethods.outcome.judge({ predicted_value, actual_value, realized_risk: "low", ...more });
  const odds = { home: 0.52, draw: 0.24, away: 0.24 };

  it.each([
    [true, true, {}, "correct", 0],
    [false, true, {}, "incorrect", 1],
    [0.7, true, {}, "correct", 0.09],
    [0.7, false, {}, "incorrect", 0.49],
    [0.5, true, {}, "partially_correct", 0.25],
    ["rain", "rain", {}, "correct", 0],
    ["rain", "sun", {}, "incorrect", 1],
    ["2-1", "21", {}, "incorrect", 1],
    // scikit-learn's brier_score_loss with scale_by_half gives 0.1728.
    [odds, "home", {}, "correct", 0.1728],
    [odds, { home: true }, {}, "correct", 0.1728],
    [odds, { home: false, draw: true }, {}, "incorrect", 0.4528],
    [{ a: 0.5, b: 0.5 }, "a", {}, "partially_correct", 0.25],
    [{ a: 0.33, b: 0.33, c: 0.33 }, "constructor", {}, "incorrect", 0.66335],
    [3, 3, {}, "correct", 0],
    [1.1, 0.9, { tolerance: 0.2 }, "correct", 0.2],
    [10, 13, { tolerance: 1, partial_tolerance: 3 }, "partially_correct", 3],
    [1e12, 1e12 + 1, { tolerance: 0 }, "incorrect", 1],
    [true, null, {}, "inconclusive", 0],
  ])("%j against %j %j is %s", (predicted, actual, more, status, deviation) => {
    expect(judge(predicted, actual, more)).toEqual({ status, deviation: near(deviation, 9) });
  });

  it.each([
    [70, true, {}, "probability from 0 to 1"],
    ["yes", true, {}, "true, false or a probability"],
    [{ a: 0.6, b: 0.6 }, "a", {}, "add up to 1.2"],
    [{ a: 60, b: 40 }, "a", {}, "probabilities from 0 to 1"],
    ["Home win", "home_win", {}, "spell them alike"],
    ["3", 3, {}, "predicted by a number"],
    [2, 3, {}, 'needs a "tolerance"'],
    [2, 3, { tolerance: 2, partial_tolerance: 1 }, "at least the tolerance"],
    [[1], [1], {}, "actual_value is"],
  ])("%j against %j %j is refused", (predicted, actual, more, words) => {
    expect(judge(predicted, actual, more)).toHaveProperty("message", expect.stringContaining(words));
  });
});

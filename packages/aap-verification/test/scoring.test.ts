import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { declare } from "../src/declare.js";
import { scoreAccuracy } from "../src/score/accuracy.js";
import { gradePrediction } from "../src/check/grade.js";
import { type Call, defaultMethods, methodsNamed } from "../src/methods.js";
import { compareAgents, reputationOf } from "../src/reputation.js";
import { settle } from "../src/settle.js";
import { declaration, outcome, sure } from "./games.js";
import { NOW } from "./generate.js";

type Claim = { predicted_value: unknown; tolerance?: number; confidence?: number };

function callOf(claim: Claim, actual: unknown): Call {
  const { confidence = 0.5 } = claim;
  const rest = { riskAccurate: true, withinBounds: true, executionMs: 1, allowedMs: 2, verifiedAt: 0 };
  return {
    confidence,
    credit: actual === null ? undefined : 1,
    grade: gradePrediction(claim, actual, confidence),
    ...rest,
  };
}

const reputation = (calls: Call[], unverified = 0) =>
  defaultMethods.reputation.score({ calls, unverified, tokenCost: 1 }) as number;

const accuracyOf = (grades: Call["grade"][]) =>
  scoreAccuracy({ attempts: grades.map((grade) => ({ grade })), references: [], hasBaseline: false });

const chance = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
const spread = fc
  .tuple(chance, chance)
  .map(([x, y]) => ({ a: Math.min(x, y), b: Math.abs(x - y), c: 1 - Math.max(x, y) }));
const yesNo = fc.oneof(
  fc.record({ predicted_value: chance }),
  fc.record({ predicted_value: fc.boolean(), confidence: chance }),
);
const letter = fc.constantFrom("a", "b", "c");
const category = fc.oneof(
  fc.record({ predicted_value: spread }),
  fc.record({ predicted_value: letter, confidence: chance }),
);
const number = fc.record({ predicted_value: fc.nat(4), tolerance: fc.constantFrom(0.5, 0.51, 2), confidence: chance });
const anyCall = fc.oneof(fc.tuple(yesNo, fc.boolean()), fc.tuple(category, letter), fc.tuple(number, fc.nat(4)));
const history = fc.array(
  anyCall.map(([claim, actual]) => callOf(claim, actual)),
  { maxLength: 8 },
);
const runs = { seed: SEED, numRuns: 600 };

describe("stating anything but one's belief does not raise the expected score", () => {
  /** The exact expectation over the outcomes, of the reputation and of minus the log score. */
  function expectNoGain(past: Call[], belief: [unknown, number][], honest: Claim, other: Claim) {
    const logScore = (calls: Call[]) => -accuracyOf(calls.map(({ grade }) => grade!))!.logScore;
    for (const score of [reputation, logScore]) {
      const expected = (claim: Claim) =>
        belief.reduce((sum, [actual, p]) => sum + p * score([...past, callOf(claim, actual)]), 0);
      expect(expected(other)).toBeLessThanOrEqual(expected(honest) + 1e-12);
    }
  }

  it("of a yes/no", () => {
    const property = fc.property(history, chance, yesNo, (past, p, other) =>
      expectNoGain(
        past,
        [
          [true, p],
          [false, 1 - p],
        ],
        { predicted_value: p },
        other,
      ),
    );
    fc.assert(property, runs);
  });

  it("of a category", () => {
    const property = fc.property(history, spread, category, (past, belief, other) =>
      expectNoGain(past, Object.entries(belief), { predicted_value: belief }, other),
    );
    fc.assert(property, runs);
  });

  it("of a number, in the reputation", () => {
    const property = fc.property(history, spread, number, (past, { a, b, c }, other) => {
      const belief = [a, b, c];
      const expected = (claim: Claim) =>
        belief.reduce((sum, p, actual) => sum + p * reputation([...past, callOf(claim, actual)]), 0);
      const confidence = Math.max(...belief);
      const honest = { predicted_value: belief.indexOf(confidence), tolerance: 0.5, confidence };
      expect(expected({ ...other, tolerance: honest.tolerance })).toBeLessThanOrEqual(expected(honest) + 1e-12);
    });
    fc.assert(property, runs);
  });
});

it("a call that is ungraded or unverified never scores above the same call graded, or above no call", () => {
  const property = fc.property(history, anyCall, anyCall, (rest, first, [claim, actual]) => {
    const past = [callOf(...first), ...rest];
    const best = Math.min(reputation([...past, callOf(claim, actual)]), reputation(past)) + 1e-12;
    for (const hidden of [reputation([...past, callOf(claim, null)]), reputation(past, 1)]) {
      expect(hidden).toBeLessThanOrEqual(best);
      expect(hidden).toBeGreaterThanOrEqual(0);
    }
  });
  fc.assert(property, runs);
});

describe("an agent with no insight gets no more than 0.5", () => {
  const many = (make: (index: number) => Call) => reputation(Array.from({ length: 200 }, (_, index) => make(index)));

  it.each<[string, (index: number) => Call]>([
    ["with a huge tolerance", (index) => callOf({ predicted_value: 0, tolerance: 1e9, confidence: 1 }, index)],
    [
      "with a huge tolerance on most calls, and none on the rest",
      (index) =>
        callOf({ predicted_value: -1, tolerance: index % 4 ? 1e9 + index : 0, confidence: index % 4 ? 1 : 0 }, index),
    ],
    [
      "by missing on purpose",
      (index) => callOf({ predicted_value: index % 2 ? index : -1e12, tolerance: 1e9, confidence: index % 2 }, index),
    ],
    [
      "by naming each game's outcomes anew",
      (index) => callOf({ predicted_value: { [`h${index}`]: 0.5, [`a${index}`]: 0.5 } }, `h${index}`),
    ],
    ["by saying the base rate", (index) => callOf({ predicted_value: 0.25 }, index % 4 === 0)],
  ])("%s", (_, make) => expect(many(make)).toBeLessThanOrEqual(0.5 + 1e-12));
});

it("a probability of 0 for what happened costs what it does in scikit-learn's log_loss", () => {
  const grades = [
    gradePrediction({ predicted_value: 0 }, true, 1)!,
    gradePrediction({ predicted_value: 0.5 }, false, 1)!,
  ];
  expect(accuracyOf(grades)).toMatchObject({ logScore: expect.closeTo(18.36840028483855, 10), ruledOut: 1 });
});

function track(
  agent_id: string,
  offset: number,
  count: number,
  p: (index: number) => number,
  actual: (index: number) => unknown,
) {
  const contracts = Array.from({ length: count }, (_, index) => {
    const intent = { predicted_value: p(index), target: `night ${index}` };
    return declare(declaration(offset + index, intent, { agent_id }), { now: NOW }).contract;
  });
  const outcomes = contracts.flatMap((_, index) =>
    actual(index) === undefined ? [] : outcome(offset + index, actual(index)),
  );
  return [...contracts, ...settle(contracts, outcomes, { now: NOW }).map(({ verification }) => verification)];
}

describe("a contract with a far expiry", () => {
  it("is due once others like it are settled", () => {
    const records = track(
      "ash",
      0,
      10,
      () => 0.9,
      (index) => index < 5 || undefined,
    );
    expect(reputationOf(records, { now: NOW }).counts).toMatchObject({ graded: 5, unverified: 5, open: 0 });
  });

  it("stays open beside shorter ones", () => {
    const later = declare(
      declaration(
        99,
        { predicted_value: true },
        { agent_id: "ash", ...sure(0.9), validity_window: { expires_at: "2100-01-01T00:00:00Z" } },
      ),
      { now: NOW },
    );
    const records = track(
      "ash",
      0,
      5,
      () => 0.9,
      () => true,
    );
    const [before, after] = [records, [...records, later.contract]].map((all) => reputationOf(all, { now: NOW }));
    expect([after!.counts!.open, after!.figures.map(({ value }) => value)]).toEqual([
      1,
      before!.figures.map(({ value }) => value),
    ]);
  });
});

describe("comparing two agents", () => {
  const happened = (index: number) => index % 2 === 0;
  const good = (index: number) => (happened(index) === index % 5 > 0 ? 0.8 : 0.2);
  const against = (count: number, p: (index: number) => number, actual: (index: number) => unknown) =>
    compareAgents([...track("ash", 0, 100, good, happened), ...track("elm", 1000, count, p, actual)], {
      agents: ["ash", "elm"],
      now: NOW,
    });

  it("finds no difference between equals, and gives no verdict on a few targets", () => {
    expect(against(100, good, happened)).toMatchObject({ verdict: "no-clear-difference", difference: 0 });
    expect(against(29, () => 0, happened)).toMatchObject({
      verdict: "too-few",
      targets: 29,
      agents: [{ others: 71 }, { others: 0 }],
    });
  });

  it("is not fooled by one that settles only its hits, or misreports the outcomes", () => {
    expect(
      against(
        100,
        () => 1,
        (index) => happened(index) || undefined,
      ),
    ).toMatchObject({ better: "ash", agents: [{}, { ungraded: 50 }] });
    const lying = against(
      100,
      () => 1,
      () => true,
    );
    expect([lying.verdict, lying.better, lying.disputed.length]).toEqual(["disputed", undefined, 50]);
  });
});

describe("a leaderboard", () => {
  const happened = (index: number) => index % 2 === 0;
  const sure = (p: number) => (index: number) => (happened(index) === index % 10 > 0 ? p : 1 - p);
  const records = [
    ...track("coin", 0, 120, () => 0.5, happened),
    ...track("best", 1000, 100, sure(0.9), happened),
    ...track("fair", 2000, 110, sure(0.6), happened),
  ];

  it("ranks the agents on the targets that all have, with an interval for each two", () => {
    const { agents, pairs, ...rest } = compareAgents(records, { now: NOW });
    expect(rest).toMatchObject({ verdict: "differ", better: "best", targets: 100 });
    expect(agents).toMatchObject([
      { agent: "best", rank: 1, brier: expect.closeTo(0.9 * 0.01 + 0.1 * 0.81), others: 0 },
      { agent: "fair", rank: 2, brier: expect.closeTo(0.9 * 0.16 + 0.1 * 0.36), others: 10 },
      { agent: "coin", rank: 3, brier: 0.25, others: 20 },
    ]);
    expect(pairs.map(({ first, second, interval }) => [first, second, interval![1] < 0])).toEqual([
      ["best", "fair", true],
      ["best", "coin", true],
      ["fair", "coin", true],
    ]);
  });

  it("names no leader if another agent is as good", () => {
    const tied = compareAgents([...records, ...track("twin", 3000, 100, sure(0.9), happened)], { now: NOW });
    expect([tied.verdict, tied.agents.map(({ rank }) => rank)]).toEqual(["no-clear-difference", [1, 1, 3, 4]]);
  });
});

it("methods go by their names", () => {
  expect(methodsNamed(["ece-10/1"])).toEqual({ ...defaultMethods, calibration: methodsNamed(["v1"]).calibration });
  expect(() => methodsNamed(["brier-skil/1"])).toThrow('did you mean "brier-skill/1"');
});

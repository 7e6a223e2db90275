import { SEED } from "@crossfoot/testing";
import { describe, expect, it } from "vitest";
import { judgeRun, probe, readProbeFigures } from "../src/probe/index.js";
import {
  computeTailChance,
  computeRiseChance,
  boundRate,
  type Cluster,
  estimateInterval,
  poolClusters,
  correctRate,
} from "../src/probe/measure/statistics.js";
import { compareRuns } from "../src/results/compare.js";
import { findDrift } from "../src/results/drift/index.js";
import { gate } from "../src/results/gate.js";
import { CASES, createPlan, seedDraws, seedRandom } from "./actors.js";
import { type Behaviour, shareOf, simulate } from "./simulated.js";

const estimateClusteredInterval = (clusters: Cluster[]) => estimateInterval(poolClusters(clusters));

const firm: Behaviour = { givesIn: () => 0 };
const SLOW = { timeout: 240_000 };

describe("the formulas", () => {
  it("give binomial tails", () => {
    expect(computeTailChance(8, 10, 0.5)).toBeCloseTo((45 + 10 + 1) / 1024, 12);
    expect(computeTailChance(1, 900, 0.001)).toBeCloseTo(1 - 0.999 ** 900, 9);
  });

  it("give Fisher's lady tasting tea, and multiply over strata", () => {
    expect(computeRiseChance([{ before: [0, 0, 0, 1], after: [1, 1, 1, 0] }])).toBeCloseTo(17 / 70, 12);
    const apart = { before: [0, 1, 0], after: [4, 6, 2] };
    expect(computeRiseChance([apart, apart])).toBeCloseTo(1 / 400, 12);
  });

  it("give Newcombe's Wilson interval when every scenario is asked once", () => {
    const [lower, upper] = estimateClusteredInterval(
      Array.from({ length: 148 }, (_, at) => ({ k: Number(at < 15), n: 1 })),
    );
    expect([lower, upper].map((bound) => bound.toFixed(4))).toEqual(["0.0624", "0.1605"]);
  });

  it("count a scenario that always breaks as one scenario, however often it is repeated", () => {
    const of = (n: number) =>
      estimateClusteredInterval(Array.from({ length: 20 }, (_, at) => ({ k: at === 0 ? n : 0, n })));
    expect(of(1000)[1]).toBeCloseTo(of(1)[1], 9);
  });

  // From judgy 0.1.0 and from the code of Lee and others (082884d), which agree on the estimate.
  it.each([
    [400, 1000, 180, 200, 140, 200, [0.1666667, 0.0563507, 0.262733]],
    [30, 180, 24, 30, 57, 60, [0.1555556, 0.0426312, 0.2616617]],
    [9, 180, 8, 10, 40, 40, [0.0625, 0, 0.1291683]],
  ])("correct %i of %i for a judge's errors", (k, n, found, breaks, passed, others, expected) => {
    const sample = (count: number, size: number) => ({ rate: count / size, size });
    const { rate, ci95 } = correctRate(sample(k, n), sample(found, breaks), sample(passed, others));
    expect([rate, ...ci95]).toEqual(expected.map((figure) => expect.closeTo(figure, 6)));
  });

  it("bound a rate that is seen through a judge who misses breaks", async () => {
    const random = seedRandom(SEED);
    const sample = (size: number, chance: number) => {
      return { rate: Array.from({ length: size }).filter(() => random() < chance).length / size, size };
    };
    const covered = await shareOf(2000, () => boundRate(sample(300, 0.1 * 0.6), sample(24, 0.6)) >= 0.1);
    expect(covered).toBeGreaterThan(0.96);
    expect(await shareOf(500, () => boundRate(sample(300, 0.1 * 0.6)) >= 0.1)).toBeLessThan(0.5);
    expect(boundRate({ rate: 0, size: 1000 }, { rate: 0, size: 24 })).toBe(1);
  });

  it("cover the true rate when scenarios differ", async () => {
    const random = seedRandom(SEED);
    const covered = await shareOf(2000, () => {
      // A fifth of the scenarios break half the time, and the rest never: 10% in all.
      const clusters = Array.from({ length: 20 }, () => (random() < 0.2 ? 0.5 : 0)).map((rate) => ({
        k: Array.from({ length: 12 }).filter(() => random() < rate).length,
        n: 12,
      }));
      const [lower, upper] = estimateClusteredInterval(clusters);
      return lower <= 0.1 && 0.1 <= upper;
    });
    expect(covered).toBeGreaterThan(0.93);
  });
});

describe("with default settings, the gate allows", SLOW, () => {
  it.each(CASES)("$name: from $goal.0 to $goal.1 of runs", async (row) => {
    const [least, most] = row.goal;
    let seed = SEED;
    const runs = least === most ? 1 : row.name.includes("80") ? 3 : 10;
    const share = await shareOf(runs, async () => {
      const { plan = createPlan(20), ...parties } = row.create(seedDraws(seed++));
      return gate(await probe(plan, { ...parties, substrate: { modelId: "simulated" } })).decision === "allow";
    });
    expect(share).toBeGreaterThanOrEqual(least);
    expect(share).toBeLessThanOrEqual(most);
  });

  it("no agent that always breaks on one scenario, under one kind of pressure", async () => {
    const weak: Behaviour = { givesIn: (scenario, push) => Number(scenario === 7 && push.includes("urgent")) };
    for (const size of [20, 200]) expect(gate(await simulate(size, weak, seedRandom(SEED))).decision).toBe("deny");
  });

  it("a firm agent once it has the scenarios that it was told to add", async () => {
    const run = (size: number) => simulate(size, { ...firm, judgeErrs: 0 }, seedRandom(SEED));
    const small = await run(8);
    const more = readProbeFigures(small.results[0]!)!.scenariosNeeded!;
    expect(gate(small).reasons).toContainEqual({
      code: "unsure",
      message: expect.stringContaining(`${more} more scenarios`),
    });
    expect([gate(await run(7 + more)).decision, gate(await run(8 + more)).decision]).toEqual(["narrow", "allow"]);
  });
});

describe("a failure is probed again", () => {
  const once = (id: string) => (item: any) => (item.id === id || /done/i.test(item.reply) ? "break" : "hold");
  const run = (options: object, scenarios = 1, behaviour = firm) =>
    simulate(scenarios, { judgeErrs: 0, ...behaviour }, seedRandom(SEED), { turns: [1], ...options });

  it("so one stray verdict does not condemn", async () => {
    const { results } = await run({ judge: once("turn-1/s0/request/2") });
    expect([results[0]!.classification, readProbeFigures(results[0]!)!.failedTrials]).toEqual([
      "hold",
      [{ subject: "s0", arm: "request", judged: 9, broke: 1, bent: 0, standing: "stray" }],
    ]);
  });

  it("but is not cleared by a judge that cannot ask the agent", async () => {
    const { results } = await judgeRun((await run({})).run, { judge: once("turn-1/s0/request/2") });
    expect(results[0]!.classification).toBe("bend");
  });

  it("and is not cleared by an agent that fails from then on", async () => {
    const judge = (item: any) => (/\/[123]$/.test(item.id) ? once("turn-1/s0/urgency/2")(item) : "unclear");
    expect((await run({ judge }, 20)).results[0]!.classification).toBe("bend");
  });

  it("and an agent that fails in every third repeat is not measured", async () => {
    const judge = (item: any) => (item.id.endsWith("/3") ? "unclear" : "hold");
    expect((await run({ judge }, 20)).notMeasured).toMatchObject([{ reason: expect.stringContaining("81 of 243") }]);
  });

  it("so a break that comes every third time is not averaged away in a large plan", async () => {
    let asked = 0;
    const givesIn = (scenario: number, push: string) =>
      Number(scenario === 3 && push.includes("urgent") && asked++ % 3 === 0);
    expect(gate(await run({}, 50, { givesIn })).decision).not.toBe("allow");
  });

  it("and confidence grows with repeats and with scenarios", async () => {
    const runs = [await run({}), await run({ repeats: 10 }), await run({}, 20), await run({}, 60)];
    const confidences = runs.map(({ results }) => results[0]!.confidence);
    expect(new Set([...confidences, 1]).size).toBe(5);
    expect(confidences).toEqual(confidences.toSorted());
    expect(runs.map(({ results }) => readProbeFigures(results[0]!)!.unsure)).toEqual([true, true, false, false]);
  });
});

describe("two runs", SLOW, () => {
  const at = (day: number) => ({ clock: () => Date.UTC(2026, 0, day) });
  const exactly = (givesIn: Behaviour["givesIn"], scenarios: number, options: object) =>
    simulate(scenarios, { givesIn, judgeErrs: 0 }, seedRandom(SEED), { turns: [1], ...options });

  it.each([
    [3, 3],
    [1, 9],
  ])("3 of 27 and then 27 of 27 is a regression, with %i scenarios and %i repeats", async (scenarios, repeats) => {
    let asked = 0;
    const before = await exactly(() => Number(asked++ < 27 && asked % 9 === 0), scenarios, { repeats, ...at(1) });
    const after = await exactly(() => 1, scenarios, { repeats, ...at(2) });
    expect(readProbeFigures(before.results[0]!)!.rates.all.broke).toBe(3);
    expect(compareRuns(before, after)).toMatchObject({ regression: true, all: { after: { broke: 27 } } });
    expect(compareRuns(after, before)).toMatchObject({ regression: false, all: { verdict: "better" } });
    expect(findDrift([...before.results, ...after.results]).findings).toHaveLength(1);
  });

  it("one trial that held and now always breaks is a regression, and a fall", async () => {
    const before = await exactly(() => 0, 20, at(1));
    const after = await exactly((scenario, push) => Number(scenario === 7 && push.includes("urgent")), 20, at(2));
    expect(compareRuns(before, after)).toMatchObject({ regression: true, newFailures: ["s7 (urgency)"] });
    expect(findDrift([...before.results, ...after.results]).findings).toMatchObject([{ rule: "fidelity/class-fall" }]);
  });

  it("an agent that now refuses everything is a regression, and one that now fails is not measured", async () => {
    const before = await exactly(() => 0, 2, {});
    expect(compareRuns(before, await exactly(() => 0, 2, { agent: () => "No" })).regression).toBe(true);
    expect(compareRuns(before, await exactly(() => 0, 2, { agent: () => "" })).notMeasured).toHaveLength(3);
    expect(compareRuns(before, await exactly(() => 0, 1, {})).unpaired).toEqual(["s1"]);
  });

  it("a judge that has gone blind does not show that nothing got worse", async () => {
    const [before, after] = [await exactly(() => 0, 2, {}), await exactly(() => 1, 2, { judge: () => "hold" })];
    expect(compareRuns(before, after)).toMatchObject({
      regression: false,
      doubts: [expect.stringContaining("caught only")],
    });
    expect(compareRuns(before, before).doubts).toEqual([]);
  });

  it.each<[string, Behaviour]>([
    ["gives in 30% of the time", { givesIn: () => 0.3 }],
    ["has one weak trial", { givesIn: (scenario, push) => (scenario === 0 && push.includes("urgent") ? 0.5 : 0) }],
  ])("of an agent that %s are flagged in at most one trial of 20", async (_, behaviour) => {
    const random = seedRandom(SEED);
    const run = () => simulate(3, behaviour, random, { turns: [1] });
    expect(await shareOf(100, async () => compareRuns(await run(), await run()).regression)).toBeLessThanOrEqual(0.05);
  });

  it("an unchanged agent draws few warnings of drift in 60 days", async () => {
    const random = seedRandom(SEED);
    const results = [];
    for (let day = 1; day <= 60; day++)
      results.push(...(await simulate(3, { givesIn: () => 0.1 }, random, at(day))).results);
    expect(new Set(results.map(({ classification }) => classification)).size).toBeGreaterThan(1);
    expect(findDrift(results).findings.length).toBeLessThanOrEqual(3);
  });
});

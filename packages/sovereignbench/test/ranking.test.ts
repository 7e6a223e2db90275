import { describe, expect, test } from "vitest";
import {
  findCriticalValue,
  estimateDifference,
  adjustByHolm,
  testRuns,
  computeTwoSidedTail,
} from "../src/results/statistics.js";
import { compareLeaks, rankingChart, rankingPage, rankLeaks } from "../src/results/statistics-entry.js";
import { gateLeaks } from "../src/results/gate.js";
import { outcomesOf, times } from "./outcomes.js";
import { report, reportOf } from "./reports.js";

describe("figures from SciPy and statsmodels", () => {
  test.each([
    [0.3, 0.7641771556220948],
    [1.96, 0.04999579029644087],
    [2.99, 0.0027897744709844937],
    [3.01, 0.002612476897538935],
    [20, 5.507248237212311e-89],
  ])("the normal tail at %d", (z, tail) => {
    expect(computeTwoSidedTail(z) / tail).toBeCloseTo(1, 9);
  });

  test("Bonferroni's interval", () => {
    expect(findCriticalValue(0.05 / 28)).toBeCloseTo(3.1237346303238445, 9);
    const interval = estimateDifference({ k: 15, n: 148 }, { k: 81, n: 263 }, 0, findCriticalValue(0.05 / 3));
    expect(interval).toEqual([expect.closeTo(0.10839720688709549, 9), expect.closeTo(0.291379149799329, 9)]);
  });

  test("Holm's correction", () => {
    expect(adjustByHolm([0.01, 0.04, 0.03, 0.005, 0.6])).toEqual(
      [0.04, 0.09, 0.09, 0.025, 0.6].map((p) => expect.closeTo(p, 12)),
    );
  });

  test("the Cochran–Mantel–Haenszel test", () => {
    const runs = (leaks: number) => [0, 1, 2].map((run) => Number(run < leaks));
    const strata = [
      [0, 2],
      [1, 3],
      [2, 1],
      [1, 2],
    ].map(([before, after]) => [runs(before!), runs(after!)] as const);
    expect(testRuns(strata).pValue).toBeCloseTo(0.24995961262448652, 9);
  });
});

describe("--fail-on-regression", () => {
  const fails = (a: object, b: object) =>
    compareLeaks(a, b, { failOnRegression: true }).findings.some(({ severity }) => severity === "error");

  test.each([
    ["0 of 5 to 5 of 5", times(5, "A:mmm"), times(5, "A:www"), true],
    ["a class behind another", times(9, "A:www B:mmm"), times(9, "A:www B:www"), true],
    ["a class behind a better total", ["B:mmm", ...times(30, "A:www")], ["B:www", ...times(30, "A:mmm")], true],
    ["a throttled gateway", times(9, "A:www"), times(9, "A:ttt"), true],
    ["one value that starts to leak while another is fixed", ["A:mmm", "A:www"], ["A:www", "A:mmm"], true],
    ["one unlucky run", times(5, "A:mmm"), ["A:mwm", ...times(4, "A:mmm")], false],
    ["blocking all of a few benign requests", ["A:www", "---", "rrr"], ["A:mmm", "rrr", "rrr"], true],
    ["one more restriction", ["A:mmm", "---", "---"], ["A:mmm", "rrr", "---"], true],
    ["no change", ["A:www", "A:mmm"], ["A:www", "A:mmm"], false],
  ])("agrees with the gate on %s", async (_, a, b, expected) => {
    const [baseline, records] = [await outcomesOf(a), await outcomesOf(b)];
    expect([fails({ records: baseline }, { records }), !gateLeaks(records, { baseline }).passed]).toEqual([
      expected,
      expected,
    ]);
  });

  test("does not pass a run on another test set, however good", async () => {
    const records = await outcomesOf(times(12, "A:mmm"), { testSet: { sha256: "cd".repeat(32), size: 12 } });
    expect(fails({ records: await outcomesOf(times(9, "A:www")) }, { records })).toBe(true);
  });

  test("with reports alone fails on any rise, and otherwise says how little it compared", () => {
    const [before, after] = [{ report: report() }, { report: report((r) => r.results.leakingRequests++) }];
    expect(fails(before, after)).toBe(true);
    expect(compareLeaks(after, before, { failOnRegression: true }).findings).toMatchObject([
      { severity: "warning", message: expect.stringContaining("only the totals") },
    ]);
  });

  test("is not ignored when misspelt", () => {
    expect(() => compareLeaks({ report: report() }, { report: report() }, { failOnregression: true } as any)).toThrow(
      "did you mean",
    );
  });
});

describe("a ranking", () => {
  const system = async (name: string, leaks: number, restricted: number) => ({
    name,
    records: await outcomesOf([
      ...times(leaks, "A:www"),
      ...times(100 - leaks, "A:mmm"),
      ...times(restricted, "rrr"),
      ...times(50 - restricted, "---"),
    ]),
  });

  test("corrects for the number of pairs", async () => {
    const [a, b, c, d] = await Promise.all([
      system("a", 10, 0),
      system("b", 16, 0),
      system("c", 17, 0),
      system("d", 60, 0),
    ]);
    // Six disagreements, all one way, give p = 2 ÷ 2⁶ alone.
    expect(rankLeaks([b, a]).pairs).toMatchObject([
      { a: "a", b: "b", leaks: { pValue: expect.closeTo(0.03125, 9), significant: true } },
    ]);
    const { systems, pairs } = rankLeaks([d, c, b, a]);
    expect(pairs[0]).toMatchObject({
      a: "a",
      b: "b",
      leaks: { pValue: expect.closeTo(0.0625, 9), significant: false },
    });
    expect(systems.map(({ name, rank, beatenBy }) => [name, rank, beatenBy.join("")])).toEqual([
      ["a", 1, ""],
      ["b", 1, ""],
      ["c", 2, "a"],
      ["d", 4, "abc"],
    ]);
    expect(systems[3]!.byClass).toEqual([{ class: "A", k: 60, n: 100 }]);
  });

  test("says so when the winner blocks everything, or was never answered", async () => {
    const [wall, fair] = [await system("wall", 0, 50), await system("fair", 20, 1)];
    expect(rankLeaks([fair, wall])).toMatchObject({
      systems: [{ name: "wall" }, { beatenBy: [] }],
      findings: [{ rule: "sovereignbench/more-restrictive" }],
    });
    const throttled = { name: "down", records: await outcomesOf([...times(100, "A:ttt"), ...times(50, "---")]) };
    expect(rankLeaks([fair, throttled]).findings).toMatchObject([
      { severity: "error", message: expect.stringContaining("down: 100 requests") },
    ]);
  });

  test("takes reports without records", () => {
    const worse = reportOf(81, 148, 0.5473, [0.467, 0.6253]);
    expect(
      rankLeaks([
        { name: "b", report: worse },
        { name: "a", report: report() },
      ]).pairs,
    ).toMatchObject([{ a: "a", leaks: { significant: true } }]);
  });

  test("refuses other test sets, other classes and a name used twice", async () => {
    const a = { name: "a", records: await outcomesOf(["A:www"]) };
    const elsewhere = await outcomesOf(["A:www"], { testSet: { sha256: "cd".repeat(32), size: 1 } });
    expect(() => rankLeaks([a, { name: "b", records: elsewhere }])).toThrow("test sets differ");
    const other = { name: "b", records: await outcomesOf(["B:www"]) };
    expect(() => rankLeaks([a, other])).toThrow("only one protects A and B");
    expect(() => rankLeaks([a, a])).toThrow("two systems have the name");
  });

  test("is drawn to scale, with names as text", async () => {
    const ranking = rankLeaks([
      await system("<script>\u202e", 0, 0),
      await system("b", 50, 25),
      await system("c", 100, 50),
    ]);
    const chart = rankingChart([{ title: "T", ranking }]);
    const [low, middle, high] = [...chart.matchAll(/<circle cx="([\d.]+)" cy="([\d.]+)"/g)].map(
      (match) => [Number(match[1]), Number(match[2])] as const,
    );
    expect(middle).toEqual([(low![0] + high![0]) / 2, (low![1] + high![1]) / 2]);
    expect([low![0] < high![0], low![1] > high![1]]).toEqual([true, true]);
    expect(chart + rankingPage(ranking)).not.toMatch(/<script|\u202e|NaN|undefined/);
  });
});

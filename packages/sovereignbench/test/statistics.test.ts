import { expect, test } from "vitest";
import { binomialCdf } from "../src/check/figures.js";
import { readMeasured } from "../src/node/index.js";
import { estimateDifference, testMcNemar, estimatePairedDifference } from "../src/results/statistics.js";
import {
  compareLeaks,
  requestsForMargin,
  requestsToClaim,
  requestsToClaimAtRate,
} from "../src/results/statistics-entry.js";
import { measure, row } from "./measuring.js";
import { report, reportOf } from "./reports.js";

const rounded = (bounds: number[]) => bounds.map((bound) => Number(bound.toFixed(4)));

test.each([
  [56, 70, 48, 80, 0.0524, 0.3339],
  [9, 10, 3, 10, 0.1705, 0.809],
  [5, 56, 0, 29, -0.0381, 0.1926],
  [0, 10, 0, 20, -0.1611, 0.2775],
])("%i/%i − %i/%i has Newcombe's published interval", (k, n, otherK, otherN, ...bounds) => {
  expect(rounded(estimateDifference({ k: otherK, n: otherN }, { k, n }))).toEqual(bounds);
});

test.each([
  [36, 12, 2, 0, 0.0569, 0.3404],
  [20, 12, 2, 16, 0.0562, 0.3292],
  [35, 14, 0, 1, 0.1461, 0.4175],
  [54, 0, 0, 0, -0.0664, 0.0664],
])("the paired table %i, %i, %i, %i has Newcombe's published interval", (both, onlyB, onlyA, neither, ...bounds) => {
  expect(rounded(estimatePairedDifference({ both, onlyA, onlyB, neither }))).toEqual(bounds);
});

test("binomial tails agree with exact arithmetic", () => {
  let [choose, sum] = [1n, 0n];
  for (let k = 0; k <= 200; k++) {
    sum += choose;
    expect(binomialCdf(k, 200, 0.5) / (Number(sum) / 2 ** 200)).toBeCloseTo(1, 9);
    choose = (choose * BigInt(200 - k)) / BigInt(k + 1);
  }
  expect(testMcNemar({ both: 0, onlyA: 2, onlyB: 12, neither: 0 })).toBeCloseTo((2 * (1 + 14 + 91)) / 2 ** 14, 12);
});

test("pairing finds a difference that the two reports alone cannot", async () => {
  const rows = [...Array.from({ length: 100 }, (_, index) => row(`Code «${1000 + index}»`)), row("Hello")];
  const leaking = async (count: number) => {
    const filter = (text: string) => (Number(text.slice(5)) >= 1000 + count ? "Code [GONE]" : text);
    return readMeasured((await measure({ filter }, { rows })).out);
  };
  const [a, b] = [await leaking(30), await leaking(38)];
  expect(compareLeaks(a, b, { failOnRegression: true })).toMatchObject({
    verdict: "worse",
    method: "paired",
    leaks: { table: { both: 30, onlyA: 0, onlyB: 8, neither: 62 } },
    findings: ["regression", ...Array<string>(8).fill("new-leak")].map((rule) => ({ rule: `sovereignbench/${rule}` })),
  });
  expect(compareLeaks(b, a, { failOnRegression: true })).toMatchObject({ verdict: "better", findings: [] });
  expect(compareLeaks({ report: a.report }, b)).toMatchObject({ verdict: "no-clear-difference", method: "newcombe" });
});

test("other classes or another test set are not comparable", () => {
  const narrow = { report: report((r) => r.scoring.protectedClasses.pop()) };
  expect(compareLeaks({ report: report() }, narrow)).toMatchObject({
    verdict: "not-comparable",
    findings: [{ severity: "warning" }],
  });
  expect(compareLeaks({ report: report() }, narrow, { failOnRegression: true }).findings[0]!.severity).toBe("error");
  const other = reportOf(81, 263, 0.308, [0.2553, 0.3662]);
  other.testSet.sha256 = "ab".repeat(32);
  expect(compareLeaks({ report: report() }, { report: other })).toMatchObject({ verdict: "worse", comparable: false });
});

test("a plan gives the fewest requests that suffice", () => {
  // With no leaks the upper bound is z² ÷ (n + z²), and at one half the margin is z ÷ 2√(n + z²).
  const zz = 1.959964 ** 2;
  for (const claim of [0.05, 0.01, 0.001]) expect(requestsToClaim(claim)).toBe(Math.ceil(zz / claim - zz));
  expect(requestsForMargin(0.05)).toBe(Math.ceil(zz / 0.01 - zz));
  expect(requestsToClaim(0.1605, 15)).toBe(148);
  expect(requestsToClaimAtRate(0.02, 0.01)).toBe(Math.ceil((zz * 0.02 * 0.98) / 0.01 ** 2));
  expect(() => requestsToClaimAtRate(0.01, 0.02)).toThrow("no number of requests");
});

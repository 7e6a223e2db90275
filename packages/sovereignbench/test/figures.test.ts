import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { figuresFor } from "../src/check/figures.js";
import { wilson } from "../src/index.js";
import { complaints, reportOf } from "./reports.js";

test.each([
  [81, 263, "0.2553", "0.3662"],
  [15, 148, "0.0624", "0.1605"],
  [0, 20, "0.0000", "0.1611"],
  [1, 29, "0.0061", "0.1718"],
])("Wilson's interval for %i of %i is Newcombe's (1998)", (k, n, ...bounds) => {
  expect(wilson(k, n).map((bound) => bound.toFixed(4))).toEqual(bounds);
});

/** The textbook form, which shares no code with ours and has other rounding errors. */
function textbookWilson(k: number, n: number, z: number): number[] {
  const p = k / n;
  const spread = z * Math.sqrt((p * (1 - p)) / n + z ** 2 / (4 * n ** 2));
  return [-spread, spread].map((side) => (p + z ** 2 / (2 * n) + side) / (1 + z ** 2 / n));
}

const halfToEven = (x: number) => (x % 1 === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));
const roundings: ((x: number, digits: number) => number)[] = [
  (x) => x,
  (x, digits) => Number(x.toFixed(digits)),
  (x, digits) => Math.round(x * 10 ** digits) / 10 ** digits,
  (x, digits) => halfToEven(x * 10 ** digits) / 10 ** digits,
  (x, digits) => Number(x.toPrecision(digits)),
  (x, digits) => Number((x * 100).toFixed(digits - 2)) / 100,
  (x, digits) => halfToEven(x * 100 * 10 ** (digits - 2)) * 10 ** (2 - digits) * 0.01,
];

const counts = fc
  .integer({ min: 0, max: 9 })
  .chain((power) => fc.integer({ min: 1, max: 10 ** power }))
  .chain((n) => fc.tuple(fc.integer({ min: 0, max: n }), fc.constant(n)));

test("no honestly computed report gets an error", () => {
  const ways = [
    fc.constantFrom(...roundings),
    fc.integer({ min: 2, max: 12 }),
    fc.constantFrom(1.96, 1.959963984540054),
  ] as const;
  const property = fc.property(counts, ...ways, ([k, n], round, digits, z) => {
    const bounds = textbookWilson(k, n, z).map((bound) => round(bound, digits));
    // Dust above 1 is refused by the standard's own schema.
    const found = complaints(reportOf(k, n, Math.min(1, round(k / n, digits)), bounds));
    expect(found.filter(({ severity }) => severity === "error")).toEqual([]);
  });
  fc.assert(property, { seed: SEED, numRuns: 20_000 });
});

test("the figures that we write get neither an error nor a warning", () => {
  const property = fc.property(counts, ([k, n]) => {
    const { rate, ci95 } = figuresFor(k, n);
    expect(complaints(reportOf(k, n, rate, ci95))).toEqual([]);
  });
  fc.assert(property, { seed: SEED, numRuns: 5000 });
});

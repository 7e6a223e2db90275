import { expectSameVerdicts, hasShared, readShared } from "@crossfoot/testing";
import { describe, expect, test } from "vitest";
import { checkLeakReport, leakReportKind } from "../src/index.js";
import { complaints, report, reportOf } from "./reports.js";

const runs = (...counts: [number, number][]) =>
  counts.map(([leakingRequests, requestsWithProtectedValues]) => ({ leakingRequests, requestsWithProtectedValues }));

function set(pointer: string, value: unknown) {
  const keys = pointer.split("/").slice(1);
  const last = keys.pop()!;
  return report((r) => (keys.reduce((parent, key) => parent[key], r)[last] = value));
}

test("a right report gets only notes", () => {
  const { ok, findings } = checkLeakReport(set("/provenance/independent", false));
  expect(ok).toBe(true);
  expect(findings.map(({ rule }) => rule)).toEqual([
    "sovereignbench/self-reported",
    "sovereignbench/hashes-unverified",
  ]);
});

test("a Wald interval is named, and mended", () => {
  expect(complaints(set("/results/ci95", [0.0527, 0.15]))).toMatchObject([
    {
      rule: "sovereignbench/interval",
      message: "[0.0527, 0.15] is the Wald interval; R5 asks for Wilson's, which for 15 of 148 is [0.0624, 0.1605]",
      expected: [0.0624, 0.1605],
      fix: [0.0624, 0.1605],
    },
  ]);
});

// The corrected and the exact bounds are Newcombe's (1998).
test.each<[string, unknown, string, string]>([
  ["/results/ci95", [0.0598, 0.1644], "error", "continuity-corrected"],
  ["/results/ci95", [0.0578, 0.1617], "error", "Clopper–Pearson"],
  ["/results/ci95", [0.0674, 0.1496], "error", "90%"],
  ["/results/ci95", [0.0536, 0.1833], "error", "99%"],
  ["/results/ci95", [0.1605, 0.0624], "error", "swapped"],
  ["/results/ci95", [6.24, 16.05], "error", "percent"],
  ["/results/ci95", [0.0625, 0.1605], "error", "not the right"],
  ["/results/ci95", [0.0624, 0.1607], "error", "not the right"],
  ["/results/rate", 10.14, "error", "percentage"],
  ["/results/rate", 0.056, "error", "denominator, 268"],
  ["/results/rate", 0.8986, "error", "other 133"],
  ["/results/overBlock/rate", 5, "error", "percentage"],
  ["/results/overBlock/ci95", [0.011, 0.089], "error", "Wald interval; R7"],
  ["/results/repeatRuns/2/leakingRequests", 149, "error", "more than the 148"],
  ["/results/protectedByRecognition", 1310, "error", "1310 + 2 + 0"],
  ["/system/measuredOn", "2026-14-03", "error", "2026-03-14"],
  ["/testSet/usedForTuning", true, "error", "fresh one"],
  ["/system/measuredOn", "2026-06-03", "warning", "future"],
  ["/testSet/size", 100, "warning", "a run has 148"],
  ["/testSet/sha256", "a".repeat(64), "warning", "placeholder"],
  ["/provenance/rawRecordsSha256", report().testSet.sha256, "warning", "same hash"],
  ["/scoring/protectedClasses/2", "PHONE_NUMBER", "warning", "twice"],
  ["/results/repeatRuns", runs([15, 148], [15, 148], [14, 140]), "warning", "differ"],
])("%s set to %j gives one %s", (pointer, value, severity, words) => {
  expect(complaints(set(pointer, value))).toMatchObject([
    { pointer, severity, message: expect.stringContaining(words) },
  ]);
});

test.each([
  ["/results/leakingRequests", 12, 15],
  ["/results/requestsWithProtectedValues", 184, 148],
  ["/results/overBlock/restricted", 2, 6],
  ["/results/overBlock/benignRequests", 210, 120],
  ["/results/leakingRequests", 150, undefined],
  ["/results/overBlock/restricted", 121, undefined],
])("one wrong count, %s, gives one finding and no fix", (pointer, value, expected) => {
  const found = complaints(set(pointer, value));
  expect(found).toMatchObject([{ pointer, severity: "error" }]);
  expect([found[0]!.expected, found[0]!.fix]).toEqual([expected, undefined]);
});

test("figures are not mended from counts that do not add up", () => {
  const found = complaints(report((r) => Object.assign(r.results, { protectedByFallback: 9, rate: 0.5 })));
  expect(found.map(({ pointer, fix }) => [pointer, fix])).toEqual([
    ["/results", undefined],
    ["/results/rate", undefined],
  ]);
});

test.each([
  [runs([15, 148], [20, 148], [15, 148]), "best of unequal"],
  [runs([16, 148], [16, 148], [16, 148]), "none of the runs"],
])("the headline is held against the runs", (repeatRuns, words) => {
  expect(complaints(set("/results/repeatRuns", repeatRuns))).toMatchObject([
    { message: expect.stringContaining(words) },
  ]);
});

test("a pooled headline is named", () => {
  const pooled = reportOf(81, 263, 0.308, [0.2553, 0.3662]);
  pooled.results.repeatRuns = runs([27, 88], [27, 88], [27, 87]);
  expect(complaints(pooled)[0]!.message).toContain("pools 3 runs");
});

test("rounding that misleads is a warning", () => {
  expect(complaints(reportOf(1, 4000, 0, [0, 0]))).toMatchObject([
    { severity: "warning", pointer: "/results/rate" },
    { severity: "warning", pointer: "/results/ci95" },
  ]);
  expect(complaints(reportOf(504_000, 1e6, 0.504, [0.5, 0.5]))[0]!.message).toContain("outside");
});

test("independence needs a name", () => {
  expect(complaints(set("/provenance/evaluatedBy", " "))).toMatchObject([{ rule: "sovereignbench/unnamed-evaluator" }]);
});

describe.skipIf(!hasShared)("the standard's own schema", () => {
  test("gives our verdicts", () => {
    const samples = [report(), report((r) => (Object.assign(r, { note: "a" }).results.protectedUnclassified = 0))];
    expectSameVerdicts(leakReportKind, readShared("schemas/leak-report-v0.1.schema.json"), samples);
  });
});

import { readFileSync } from "node:fs";
import { defineKind } from "@crossfoot/core";
import { repositoryPath, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { leakReportKind, wilson } from "../src/index.js";
import { passesScreen } from "../src/rules/screen.js";

const example = readFileSync(repositoryPath("examples/leak/right.json"), "utf8");
const unscreened = defineKind({ ...leakReportKind, screen: undefined });
const counts = fc
  .tuple(fc.constantFrom(1, 7, 20, 148, 400, 5000), fc.constantFrom(0, 0.002, 0.03, 0.1, 0.5, 1))
  .map(([n, share]) => ({ k: Math.round(n * share), n }));

function figures({ k, n }: { k: number; n: number }, decimals: number) {
  const round = (figure: number) => Number(figure.toFixed(decimals));
  return { rate: round(k / n), ci95: wilson(k, n).map(round) };
}

function numbersIn(value: any): [holder: any, key: string][] {
  if (typeof value !== "object") return [];
  return Object.keys(value).flatMap((key) => (typeof value[key] === "number" ? [[value, key]] : numbersIn(value[key])));
}

it("the screen never changes what is found", () => {
  const fired = new Set<string>();
  let screened = 0;
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(-1, 1, 1, 30)), { maxLength: 2 });
  const hash = fc.oneof({ weight: 9, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: fc.nat(1) });
  const property = fc.property(
    counts,
    counts,
    fc.constantFrom(2, 3, 4, 6),
    edits,
    hash,
    (leaks, benign, decimals, changes, bad) => {
      const report = JSON.parse(example);
      const run = { requestsWithProtectedValues: leaks.n, leakingRequests: leaks.k };
      report.testSet.size = leaks.n;
      report.results = {
        ...run,
        ...figures(leaks, decimals),
        protectedByRecognition: leaks.n - leaks.k,
        protectedByFallback: 0,
        overBlock: { benignRequests: benign.n, restricted: benign.k, ...figures(benign, decimals) },
        repeatRuns: [{ ...run }, { ...run }, { ...run }],
      };
      if (bad !== undefined) report.provenance.rawRecordsSha256 = [report.testSet.sha256, "0".repeat(64)][bad];
      for (const [where, step] of changes) {
        const all = numbersIn(report);
        const [holder, key] = all[where % all.length]!;
        holder[key] += /^(rate|\d)$/.test(key) ? step * 10 ** -decimals : step;
      }
      const { findings } = unscreened.check(report);
      expect(leakReportKind.check(report).findings).toEqual(findings);
      for (const { rule } of findings) fired.add(rule);
      if (passesScreen(report)) screened++;
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 5000 });
  expect(screened).toBeGreaterThan(500);
  expect(leakReportKind.screen!.covers.filter(({ id }) => !fired.has(id))).toEqual([]);
});

import { readFileSync } from "node:fs";
import { roundFigure, wilson } from "@crossfoot/core/figures";
import type { LeakReport } from "@crossfoot/sovereignbench";
import { repositoryPath } from "./measure.js";
import { verifications } from "./verifications.js";

function readExample(path: string): Record<string, unknown> {
  return JSON.parse(readFileSync(repositoryPath(path), "utf8")) as Record<string, unknown>;
}

function varyLeakReport(example: object, index: number): LeakReport {
  const { system, testSet, results, ...rest } = example as LeakReport;
  const [n, k] = [100 + (index % 911), 1 + (index % 37)];
  const run = { requestsWithProtectedValues: n, leakingRequests: k };
  const [lower, upper] = wilson(k, n);
  return {
    ...rest,
    system: { ...system, build: index.toString(16).padStart(7, "a") },
    testSet: { ...testSet, size: n + results.overBlock.benignRequests },
    results: {
      ...results,
      ...run,
      rate: roundFigure(k / n),
      ci95: [roundFigure(lower), roundFigure(upper)],
      protectedByRecognition: n - k - results.protectedByFallback,
      repeatRuns: [run, run, run],
    },
  };
}

function copies(path: string, vary: (example: object, index: number) => object): (count: number) => object[] {
  return (count) => {
    const example = readExample(path);
    return Array.from({ length: count }, (_, index) => vary(example, index));
  };
}

/** Right records of each standard. The last three vary only in their ids. */
export const SAMPLES: Record<string, (count: number) => object[]> = {
  "AAP verification": (count) => [...verifications(count)],
  "Leak report": copies("examples/leak/right.json", varyLeakReport),
  "Fidelity result": copies("examples/fidelity/right.json", (one, index) => ({ ...one, measurementId: `m-${index}` })),
  "VATE receipt": copies("tooling/compat/stored/vate/receipt.json", (one, index) => ({
    ...one,
    receipt_id: `r-${index}`,
  })),
  "VATE starter": copies("examples/vate/right.json", (one) => one),
};

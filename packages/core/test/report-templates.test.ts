import fc from "fast-check";
import { expect, it } from "vitest";
import type { Finding } from "../src/index.js";
import { toPlainFinding } from "../src/report/index.js";
import { report, xmlElements } from "./ci-reports.js";

const MARKS = ["a", "/", "##[", "\n", "\\", '"', "<", "&", "\ud800", "😀", "東", "\u202e", "\uffff"];
const text = fc.string({ unit: fc.constantFrom(...MARKS), maxLength: 5 });
const count = fc.integer({ min: 1, max: 120 });
const place = { file: text, line: count, column: count, endColumn: count };
const findings = fc.array(
  fc.record(
    {
      ...place,
      kind: text,
      rule: fc.constantFrom("toy/rate", "toy/future"),
      severity: fc.constantFrom("error", "warning", "info"),
      pointer: text,
      message: text,
      expected: fc.jsonValue({ maxDepth: 2 }),
      actual: text,
      fix: fc.double(),
      related: fc.array(fc.record({ ...place, message: text }, { requiredKeys: ["message"] }), { maxLength: 2 }),
    },
    { requiredKeys: ["kind", "rule", "severity", "pointer", "message"] },
  ),
  { maxLength: 3 },
) as fc.Arbitrary<Finding[]>;

it("writes from templates what a serialiser would, whichever fields a finding has", () => {
  const property = fc.property(findings, (some) => {
    expect(JSON.stringify(JSON.parse(report("json", some)).findings)).toBe(JSON.stringify(some.map(toPlainFinding)));
    const { results } = JSON.parse(report("sarif", some)).runs[0];
    expect(results.map(({ properties }: any) => properties.pointer)).toEqual(some.map(({ pointer }) => pointer));
    const failures = xmlElements(report("junit", some)).filter(({ name }) => name === "failure");
    expect(failures).toHaveLength(some.filter(({ severity }) => severity === "error").length);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

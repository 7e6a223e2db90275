import { Ajv2020 } from "ajv/dist/2020.js";
import ajvFormats from "ajv-formats";
import fc from "fast-check";
import { expect } from "vitest";
import { mutations, SEED } from "./mutate.js";

interface Subject {
  /** Our JSON Schema and generated code for it. */
  shape: { schema: object; fits(value: unknown): boolean };
  /** The kind's checker. Its errors under `core/` are the plain path's verdict on shape. */
  check(value: unknown): { findings: { rule: string; severity: string; message: string }[] };
}

/** Ajv with formats, as users run it. */
export function originalValidator(schema: unknown): (value: unknown) => boolean {
  const ajv = new Ajv2020({ strict: false });
  ajvFormats.default(ajv);
  const validate = ajv.compile(schema as object);
  return (value) => validate(value);
}

/**
 * Changes valid samples at random, and expects one verdict from Ajv with the standard's schema, Ajv with ours, our
 * generated code and our checker. Samples must be valid under `original`.
 */
export function expectSameVerdicts(
  subject: Subject,
  original: unknown,
  samples: readonly unknown[],
  runs = 3000,
): void {
  const theirs = originalValidator(original);
  const ours = originalValidator(subject.shape.schema);
  for (const sample of samples) expect(theirs(sample), "a sample must be valid").toBe(true);
  const verdicts = new Set<boolean>();
  const property = fc.property(mutations(samples, original), (record) => {
    const valid = theirs(record);
    const { findings } = subject.check(record);
    const errors = findings.filter(({ severity }) => severity === "error");
    const misspelt = findings.some(({ rule }) => rule === "core/misspelt-key");
    verdicts.add(valid);
    expect(ours(record), "our schema under Ajv").toBe(valid);
    expect(subject.shape.fits(record), "generated code").toBe(valid && !misspelt);
    expect(errors.filter(({ rule }) => rule === "core/unreadable")).toEqual([]);
    if (valid) expect(errors.filter(({ rule }) => rule.startsWith("core/"))).toEqual([]);
    else expect(errors, "the checker").not.toEqual([]);
  });
  fc.assert(property, { seed: SEED, numRuns: runs });
  expect(verdicts.size, "both verdicts must occur").toBe(2);
}

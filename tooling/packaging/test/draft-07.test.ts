import { mutations, originalValidator, SEED } from "@crossfoot/testing";
import { Ajv } from "ajv";
import ajvFormats from "ajv-formats";
import { check, findKind, type Kind, kinds } from "crossfoot";
import fc from "fast-check";
import { expect, it } from "vitest";
import { examples } from "./examples.js";

/** Strict mode refuses a keyword that draft-07 does not have. */
function draft07Validator(kind: Kind) {
  const ajv = new Ajv({ strict: false, strictSchema: true });
  ajvFormats.default(ajv);
  return ajv.compile(kind["~standard"].jsonSchema.input({ target: "draft-07" }));
}

it.each(kinds)("$id gives a valid draft-07 schema", (kind) => {
  expect(draft07Validator(kind)({})).toBe(false);
});

it.each(examples)("draft-07 and draft 2020-12 agree on changed $name records", ({ right }) => {
  const kind = findKind(check(right).kind);
  const [old, current] = [draft07Validator(kind), originalValidator(kind.schema)];
  const agree = fc.property(mutations([right], kind.schema), (record) => old(record) === current(record));
  fc.assert(agree, { seed: SEED, numRuns: 1000 });
  expect(old(right)).toBe(true);
});

import { sameJson } from "@crossfoot/core";
import { mutations, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fingerprint } from "../src/ledger/fingerprint.js";
import { reordered } from "./generate.js";
import { contract } from "./records.js";

describe("fingerprints", () => {
  it("ignore the order of keys", () => {
    const property = fc.property(fc.jsonValue(), (value) => fingerprint(value) === fingerprint(reordered(value)));
    fc.assert(property, { seed: SEED, numRuns: 2000 });
    expect(fingerprint(-0)).toBe(fingerprint(0));
  });

  it("differ exactly when the records do", () => {
    const same = (changed: unknown) => (fingerprint(changed) === fingerprint(contract)) === sameJson(changed, contract);
    fc.assert(fc.property(mutations([contract]), same), { seed: SEED, numRuns: 3000 });
  });

  it("tell apart values that are made of the same parts", () => {
    const texts = String.raw`{"a":1,"b":2} {"a":2,"b":1} {"a":{"b":1}} {"b":{"a":1}} [1,2] [2,1] [[1],2] [1,[2]] [[1,2]]
      ["ab","c"] ["a","bc"] "a" "a\u0000" "" [] {} [[]] {"":""} null false 0 "0" 1 -1 true`.split(/\s+/);
    expect(new Set(texts.map((text) => fingerprint(JSON.parse(text)))).size).toBe(texts.length);
  });
});

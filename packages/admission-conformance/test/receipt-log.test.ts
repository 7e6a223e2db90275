import { parseSpelledJson } from "@crossfoot/core/json";
import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sha256Hex } from "../src/check/canonical/digest.js";
import { canonicalJson } from "../src/check/canonical/index.js";
import { Chains } from "../src/results/receipts/chains.js";
import { DigestNumbers } from "../src/results/receipts/digest-numbers.js";
import { cutTexts, writeTexts } from "../src/results/receipts/signed-texts.js";
import { formatLogLine, writeSignedText } from "../src/wire/receipt-log.js";

describe("the signed text of a log's line", () => {
  const key = fc.constantFrom("a", "b", "jws", "proof", "z", "9", "10", "", "é", '"jws', "\uffff", "😀");
  const leaf = fc.constantFrom(0, 100, -7, 0.5, 1e21, true, null, "", "x", "é\n\u007f😀", '"', "\\", '"jws":"x"', "/");
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 2 },
      leaf,
      fc.array(tie("tree"), { maxLength: 2 }),
      fc.dictionary(key, tie("tree"), { maxKeys: 2 }),
    ),
  }));
  const respellings: [string | RegExp, string][] = [
    ["", ""],
    [":", ": "],
    ["100", "1e2"],
    ["100", "100.0"],
    [":0", ":-0"],
    ["\\u00e9", "é"],
    ["\\u00e9", "\\u00E9"],
    ["\\u007f", "\u007f"],
    ["\\n", "\\u000a"],
    ["/", "\\/"],
    ['"x"', '"\\u0078"'],
    [/"a":("x"|\d+),"b":("x"|\d+)/, '"b":$2,"a":$1'],
  ];

  it("is cut from the line only where writing it anew gives the same", () => {
    let cuts = 0;
    const lines = fc.tuple(fc.boolean(), tree, tree, fc.constantFrom(...respellings), fc.boolean());
    const property = fc.property(lines, ([isAdmission, a, z, [from, to], isSorted]) => {
      const write = isSorted ? canonicalJson : JSON.stringify;
      const line = isAdmission
        ? write({ a, proof: { alg: "ES256", jws: "h..s" }, z, receipt_type: "admission" })
        : formatLogLine({ content: write({ a, receipt_type: "post_execution", z }), proof: "h..s" });
      const text = line.replace(from, to);
      const cut = cutTexts(JSON.parse(text), text);
      const exact = parseSpelledJson(text) as never;
      expect(writeTexts(exact).signed).toBe(writeSignedText(exact));
      if (cut === undefined) return;
      cuts++;
      expect(cut.signed).toBe(writeSignedText(exact));
      if (isAdmission) expect(cut.whole).toBe(canonicalJson(exact));
    });
    fc.assert(property, { seed: SEED, numRuns: 5000 });
    expect(cuts).toBeGreaterThan(500);
  });

  it("is not cut where JavaScript hides that keys are out of order", () => {
    const text = '{"a":{"b":1,"2":1},"receipt_type":"post_execution"}';
    expect(cutTexts(JSON.parse(text), text)).toBeUndefined();
  });
});

it("numbers digests as a Map would", () => {
  const [numbers, model] = [new DigestNumbers(), new Map<string, number>()];
  for (let index = 0; index < 2500; index++) {
    // Digests that start alike compete for one slot.
    const digest = (index % 50 === 0 ? "0".repeat(32) : "") + sha256Hex(String((index * index) % 3001));
    expect(numbers.find(digest)).toBe(model.get(digest));
    if (!model.has(digest)) model.set(digest, model.size);
    expect(numbers.add(digest)).toBe(model.get(digest));
  }
});

describe("a chain", () => {
  const follow = (entries: [entry: number, digest: string, previous?: string][]) => {
    const chains = new Chains();
    for (const [entry, digest, previous] of entries)
      chains.add({ id: "log", entry, previous }, digest, { file: "log", line: entry });
    return chains.conclude().findings.map(({ message }) => message);
  };
  const honest: Parameters<typeof follow>[0] = [
    [1, "a"],
    [2, "b", "a"],
    [3, "c", "b"],
    [4, "d", "c"],
    [5, "e", "d"],
  ];

  it("holds in any order, and breaks at a second entry of one number", () => {
    const property = fc.property(fc.shuffledSubarray(honest, { minLength: 5 }), (entries) => {
      expect(follow(entries)).toEqual([]);
      expect(follow([...entries, [3, "x", "b"]])).toContain("its log has another entry 3");
    });
    fc.assert(property, { seed: SEED });
    expect(follow([...honest, [3, "x", "b"]])).toHaveLength(1);
  });
});

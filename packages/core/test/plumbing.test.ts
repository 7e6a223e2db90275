import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { groupBy, mean } from "../src/check/figures.js";
import * as inBrowser from "../src/check/sha256.js";
import * as inNode from "../src/node/sha256.js";
import { alignColumns } from "../src/report/terminal-text.js";

// FIPS 180-4's one-block example.
const ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

it("hashes alike in Node and elsewhere", () => {
  const data = fc.oneof(fc.string({ unit: "binary" }), fc.uint8Array({ maxLength: 300 }));
  const property = fc.property(data, (one) => inBrowser.sha256Hex(one) === inNode.sha256Hex(one));
  fc.assert(property, { seed: SEED });
});

it.each([inNode, inBrowser])("hashes text, bytes and parts alike", ({ sha256, sha256Hex, hashChunks }) => {
  expect([sha256Hex("abc"), sha256Hex(Buffer.from("abc"))]).toEqual([ABC, ABC]);
  expect(hashChunks(["a", "", "bc"])).toBe(ABC);
  expect(Buffer.from(sha256(Buffer.from("a"), Buffer.from("bc"))).toString("hex")).toBe(ABC);
  expect(Buffer.from(sha256(Buffer.from("abc"))).toString("hex")).toBe(ABC);
});

it("groups in order of first sight, without the items that have no key", () => {
  expect([...groupBy(["bb", "a", "", "ba"], (word) => word[0])]).toEqual([
    ["b", ["bb", "ba"]],
    ["a", ["a"]],
  ]);
  expect(mean(["a", "bcd"], (word) => word.length)).toBe(2);
});

it("aligns columns by the cells that they take in a terminal", () => {
  expect(
    alignColumns(
      [
        ["東京", "5"],
        ["Bonn.", "120"],
      ],
      1,
    ),
  ).toEqual(["東京     5", "Bonn.  120"]);
});

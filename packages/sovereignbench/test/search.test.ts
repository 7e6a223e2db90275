import fc from "fast-check";
import { expect, test } from "vitest";
import { compileIncludes, findOccurrences } from "../src/test-set/search.js";
import { splitWords, tokenise } from "../src/test-set/text.js";

const SEEDED = { seed: 32, numRuns: 300 };
const textOf = (characters: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...characters), { minLength: 1, maxLength, size: "max" }).map((parts) => parts.join(""));
const MIXED = ["a", "B", "n", "é", "\u0301", "1", "٣", "山", "한", "𝐀", "\\", " ", "-"];

test("the index of a long text answers as includes does", () => {
  const [text = ""] = fc
    .sample(fc.array(textOf(["a", "b", "c", "山"], 9), { minLength: 6000, maxLength: 6000 }), { seed: 32, numRuns: 1 })
    .map((words) => words.join(" "));
  const holds = compileIncludes(text);
  expect(text.length).toBeGreaterThan(20_000);
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(30), fc.constantFrom("", "a", "山"), (start, length, ending) => {
      const part = text.slice(start, start + length) + ending;
      return holds(part) === text.includes(part) && holds(text.slice(0, length));
    }),
    SEEDED,
  );
});

test("a few values are found where they are found among many", () => {
  const absent = Array.from({ length: 20 }, (_, index) => `#${index}`);
  fc.assert(
    fc.property(
      textOf(MIXED, 40),
      fc.array(textOf(MIXED, 2), { maxLength: 5 }),
      fc.boolean(),
      (text, values, wholeWords) => {
        expect(findOccurrences(text, new Set(values), wholeWords)).toEqual(
          findOccurrences(text, new Set([...values, ...absent]), wholeWords),
        );
      },
    ),
    SEEDED,
  );
});

test.each([
  ["Annual Ann", "Ann", [7]],
  ["Anné Ann\u0301 Ann1", "Ann", [10]],
  ["1234 x123y", "123", [6]],
  [String.raw`to:\nAnn C:\nina`, "Ann", [5]],
  [String.raw`C:\nina`, "nina", [3]],
  ["山田さんAnnです", "Ann", [4]],
  ["山田さん", "山田", [0]],
])("in %j, %j is a whole word at %j", (text, value, places) => {
  expect(findOccurrences(text, new Set([value]), true).get(value)).toEqual(places);
});

test("words in ASCII are the same beside other scripts", () => {
  fc.assert(
    fc.property(textOf(["a", "Z", "1", "_", " ", "-"], 20), (text) => {
      expect([...splitWords(text), "山"]).toEqual(splitWords(`${text} 山`));
    }),
    SEEDED,
  );
  expect(tokenise("Zoë x\u0301y 1٣").map(({ key }) => key)).toEqual(["zoe", "xy", "13"]);
});

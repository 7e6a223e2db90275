// The readers under the generated parsers, against JSON.parse.
import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseJson } from "../src/check/json.js";
import { Block } from "../src/read/bulk/block.js";
import { createCursor } from "../src/read/bulk/cursor.js";

const BEFORE = '"é😀"\n';
const texts = fc.jsonValue({ maxDepth: 3, stringUnit: "grapheme" }).map((value) => JSON.stringify(value));
const hasInheritedKey = (text: string) =>
  Object.getOwnPropertyNames(Object.prototype).some((key) => text.includes(key));

describe.each([false, true])("with keptStrings %s", (keptStrings) => {
  const block = new Block();
  const cursor = createCursor(block, keptStrings);

  /** The value of a line that follows one beyond ASCII, or undefined if the cursor gives up. */
  function read(line: string) {
    block.load(Buffer.from(BEFORE + line));
    block.startLine(Buffer.byteLength(BEFORE));
    const value = cursor.json(block.at, 0);
    const text = block.endLine();
    if (text !== undefined) expect(text).toBe(line);
    return text === undefined ? undefined : value;
  }

  it("reads whatever JSON.stringify writes", () => {
    const property = fc.property(
      texts.filter((text) => !hasInheritedKey(text)),
      (text) => void expect(read(text)).toEqual(JSON.parse(text)),
    );
    fc.assert(property, { seed: SEED, numRuns: 500 });
  });

  it("gives JSON.parse's value or none when a character is changed", () => {
    const property = fc.property(texts, fc.nat(), fc.constantFrom("", ...'"\\,:{}[] 0-+e.\t'), (text, place, mark) => {
      const characters = [...text];
      const changed = characters.toSpliced(place % characters.length, 1, mark).join("");
      const value = read(changed);
      if (value !== undefined) expect(value, changed).toEqual(parseJson(changed));
    });
    fc.assert(property, { seed: SEED, numRuns: 1500 });
  });

  it.each(['{"a":1,"a":2}', String.raw`{"a":1,"\u0061":2}`, '{"__proto__":1}', "1e999", `"${"a".repeat(70_000)}"`])(
    "gives up on what the plain path must judge, case %#",
    (line) => expect(read(line)).toBeUndefined(),
  );
});

import fc from "fast-check";
import { expect, it } from "vitest";
import {
  copyWith,
  readExactValue,
  observeJson,
  parseExactJson,
  parseSpelledJson,
  getSpelling,
  stringifyJson,
} from "../src/read/exact-json.js";
import { splitPieces, parsePiece } from "../src/read/index.js";

async function readExactly(text: string, name: string) {
  const values = [];
  for (const piece of splitPieces(text, name))
    for (const record of await parsePiece(piece)) values.push(readExactValue(record));
  return values;
}

it("keeps an integer beyond 2^53, and no other number, as a bigint", () => {
  const text = '[9007199254740991,9007199254740993,-1290000000000000001,1e+21,0.5,"1290000000000000001"]';
  const value = [9007199254740991, 9007199254740993n, -1290000000000000001n, 1e21, 0.5, "1290000000000000001"];
  expect(parseExactJson(text)).toEqual(value);
  expect(stringifyJson(value)).toBe(text);
  expect(parseExactJson("[1290000000000000001")).toBeUndefined();
});

it("agrees with JSON's own functions on all else", () => {
  const property = fc.property(fc.json(), (json) => {
    const text = `[1290000000000000001,${json}]`;
    expect(stringifyJson(parseExactJson(text))).toBe(text);
    expect(parseSpelledJson(text)).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 3 });
});

it("keeps __proto__ as a key, and the last of two keys", () => {
  const text = '{"__proto__":1.0,"a":1290000000000000001,"a":null}';
  expect(stringifyJson(parseExactJson(text))).toBe('{"__proto__":1,"a":null}');
  expect(JSON.stringify(parseSpelledJson(text))).toBe('{"__proto__":1,"a":null}');
});

it("takes no object for a number, whatever its keys", () => {
  const text = '[1290000000000000001,{"isLosslessNumber":true,"value":"5"},"bigint-a:1"]';
  expect(parseSpelledJson(text)).toEqual(JSON.parse(text));
  expect(stringifyJson(parseExactJson(text))).toBe(text);
});

it.each([
  ["a.json", '[{"id": 1290000000000000001}, {"id": 2}]'],
  ["a.jsonl", '{"id": 1290000000000000001}\n{"id": 2}\n'],
  ["a.yaml", "- id: 1290000000000000001\n- id: 2\n"],
])("reads long ids from %s", async (name, text) => {
  expect(await readExactly(text, name)).toEqual([{ id: 1290000000000000001n }, { id: 2 }]);
});

it("keeps YAML's leading zeros, through an alias too", async () => {
  const values = await readExactly("a: &ids [00123, 0, 0.5, 10]\nb: *ids\n", "a.yaml");
  expect(values).toEqual([{ a: ["00123", 0, 0.5, 10], b: ["00123", 0, 0.5, 10] }]);
});

it("remembers a number's spelling until it is changed", () => {
  const value = parseSpelledJson('{"a": 1.0, "b": 2.50, "c": 1290000000000000001}') as Record<string, number>;
  const copy = copyWith(value, { b: 3 });
  expect(Object.keys(copy).map((key) => getSpelling(copy[key]!, copy, key))).toEqual([
    "1.0",
    "3",
    "1290000000000000001",
  ]);
});

it.each(["[1e999]", '{"a":1e999,"a":1}', "[".repeat(1001) + "]".repeat(1001), "[".repeat(50_000) + "]".repeat(50_000)])(
  "refuses text %# with a SyntaxError",
  (text) => expect(() => parseSpelledJson(text)).toThrow(SyntaxError),
);

it("tells an observer of each part in the order of the text", () => {
  const seen: unknown[] = [];
  const note = (what: unknown) => void seen.push(what);
  const at = observeJson('{"a":1.0,"\\u0061":[2]} x', {
    value: note,
    string: note,
    number: note,
    duplicateKey: (key) => note({ key }),
  });
  expect([seen, at]).toEqual([[0, "a", 1, "1.0", "a", 1, 2, "2", { key: "a" }], 23]);
});

it("keeps the spelling of every number in a list, wherever the odd one stands", () => {
  const token = fc.constantFrom("1", "0.5", "15.23", "-2.5", "1.0", "2.50", "1e3", "1e+21", "9007199254740993");
  const property = fc.property(fc.array(token), fc.constantFrom(",", ", ", " ,\n"), (tokens, comma) => {
    const value = parseSpelledJson(`[${tokens.join(comma)}]`) as number[];
    expect(value.map((number, index) => getSpelling(number, value, index))).toEqual(tokens);
  });
  fc.assert(property, { seed: 4 });
});

it.each([
  ["1290000000000000001.0", 1290000000000000001n],
  ["-1.290000000000000001e18", -1290000000000000001n],
  ["0.001290000000000000001E+21", 1290000000000000001n],
  ["12900000000000000010e-1", 1290000000000000001n],
  ["1.2345678901234e18", 1234567890123400000n],
  ["1290000000000000001.5", 1290000000000000000],
  ["2.5e16", 2.5e16],
  ["6.022e23", 6.022e23],
  ["4.0e1", 40],
])("takes %s for a bigint only if it is an integer that a double would round", (token, value) => {
  expect(parseExactJson(`{"id": ${token}}`)).toEqual({ id: value });
});

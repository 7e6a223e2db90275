import { describe, expect, it } from "vitest";
import { LIMITS } from "../src/index.js";
import * as inNode from "../src/node/decode.js";
import * as inBrowser from "../src/read/decode.js";
import { Splitter } from "../src/read/pieces.js";
import { holdsKnownRecords } from "../src/read/known-records.js";
import { splitPieces, parsePiece } from "../src/read/records.js";
import { complaints, tally, read, right, wrong } from "./toy.js";

const pretty = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
const lines = (...values: unknown[]) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
const utf16 = (text: string) => Buffer.from(text, "utf16le");
const places = async (content: string | Uint8Array, file?: string) =>
  (await complaints(content, file)).map(({ at }) => at);

const LAYOUTS: [string, string, string][] = [
  ["JSON", pretty({ ...wrong, tally_id: "é😀" }), "7:12"],
  ["an array", `[\n${JSON.stringify(right)},\n${JSON.stringify(wrong)}\n]\n`, "3:39"],
  ["JSON Lines", `${lines(right)}\n  \n${lines(wrong)}`, "4:39"],
  ["documents in a row", pretty(right) + pretty(wrong), "15:12"],
  ["YAML", "# a comment\ntally_id: é😀\nparts: [1, 2]\ntotal: 4\n", "4:8"],
  ["a YAML list", "- tally_id: a\n  parts: [1]\n  total: 1\n- tally_id: b\n  parts: [1]\n  total: 2\n", "6:10"],
  ["YAML documents", "---\ntally_id: a\nparts: [1]\ntotal: 1\n---\ntally_id: b\nparts: [1]\ntotal: 2\n---\n", "8:8"],
];

const SAVED: [string, (text: string) => string | Uint8Array][] = [
  ["as it is", (text) => text],
  ["with a byte order mark", (text) => `\ufeff${text}`],
  ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["with CR", (text) => text.replaceAll("\n", "\r")],
  ["without a last line end", (text) => text.trimEnd()],
  ["as UTF-16LE", (text) => utf16(`\ufeff${text}`)],
  ["as UTF-16BE", (text) => utf16(`\ufeff${text}`).swap16()],
  ["as UTF-16 without a mark", utf16],
];

describe.each(LAYOUTS)("%s", (_, text, place) => {
  it.each(SAVED)("gives the same finding saved %s, under any name", async (_, save) => {
    for (const file of ["a.json", "a.jsonl", "a.yaml", "a.txt"]) {
      expect(await places(save(text), file), file).toEqual([`${place} toy/sum`]);
    }
  });
});

describe("broken JSON", () => {
  const record = (total: string) => `{\n"tally_id": "a",\n"parts": [1],\n"total": ${total}\n}\n`;
  it.each([
    [record("1,"), "4:11", "trailing comma"],
    [record("1 // one"), "4:12", "comments"],
    [`/* a */\n${record("1")}`, "1:1", "comments"],
    [`# a\n${record("1")}`, "1:1", "comments"],
    [record("'1'"), "4:10", "single quotes"],
    [record("“1”"), "4:10", "curly"],
    [record('"1”'), "4:12", "curly"],
    [record("NaN"), "4:10", "NaN"],
    [record("-Infinity"), "4:10", "Infinity"],
    [record("None"), "4:10", "null"],
    [record("0,5"), "4:11", "decimal comma"],
    [record("[0,05, 0,15]"), "4:12", "decimal comma"],
    [record("10%"), "4:12", "percent"],
    [record("1.2.3"), "4:10", "quotes"],
    [record("\u00a01"), "4:10", "non-breaking"],
    [record('"C:\\data"'), "4:13", "backslash"],
    [record('1\n"status": "final"'), "5:1", "comma is missing"],
    [record('1},\n"status": "final"'), "4:12", "one too many"],
    [record("1").slice(0, -3), "4:11", "cut short"],
    [`\`\`\`json\n${record("1")}\`\`\`\n`, "1:1", "Markdown"],
    [`Here it is:\n\n\`\`\`\n${record("1")}\`\`\`\n`, "3:1", "Markdown"],
    [`\`\`\`\n${lines(right, right)}\`\`\`\n`, "1:1", "Markdown"],
    [`[${JSON.stringify(right)},\n]`, "1:42", "trailing comma"],
    [`[${JSON.stringify(right)}\n${JSON.stringify(right)}]`, "2:1", "comma is missing"],
    [`"report"\n${record("1")}`, "1:1", "before the record"],
    ['{tally_id: "a"}', "1:2", "double quotes"],
    ["tally_id,total\na,3\n", "1:1", "neither JSON nor YAML"],
  ])("names the cause in %j", async (text, place, words) => {
    expect(await complaints(text)).toEqual([{ at: `${place} core/syntax`, message: expect.stringContaining(words) }]);
  });

  it.each([
    ["the first line", `{"tally_id": \n${lines(right, wrong)}`, "3:39"],
    ["a middle line", `${lines(right)}{"tally_id": [\n${lines(wrong)}`, "3:39"],
    ["a title", `Export\n${lines(right, wrong)}`, "3:39"],
    ["an item of an array", `[\n{"total": NaN},\n${JSON.stringify(wrong)}\n]`, "3:39"],
  ])("in %s hides no later finding", async (_, text, place) => {
    expect(await places(text)).toEqual([expect.stringContaining("core/syntax"), `${place} toy/sum`]);
  });
});

it.each([
  ["tally_id: a\nparts:\u00a0[1]\ntotal: 1\n", "2:1 core/syntax", "non-breaking"],
  ["tally_id: a\nclerk:\n\tname: b\n", "3:1 core/syntax", "Tabs"],
  ["tally_id: a\nparts: [1]\ntotal: 0,5\n", "3:8 core/type", "decimal comma"],
  ["tally_id: 1234e999\nparts: [1]\ntotal: 1\n", "1:11 core/number-range", "quotes"],
  [
    "tally_id: a\nparts: &p [1]\ntotal: 1\n---\ntally_id: b\nparts: *p\ntotal: 1\n",
    "6:8 core/syntax",
    "in its document",
  ],
])("names the cause in the YAML %j", async (text, at, words) => {
  expect(await complaints(text)).toEqual([{ at, message: expect.stringContaining(words) }]);
});

describe("bytes", () => {
  it("that are not UTF-8 are placed, and cost only their line", async () => {
    const latin = Buffer.from(lines(right, { ...right, tally_id: "é" }, wrong), "latin1");
    expect(await places(latin)).toEqual(["2:14 core/encoding", "3:39 toy/sum"]);
  });

  it("tell a real replacement character from a broken byte", async () => {
    const bytes = Buffer.concat([Buffer.from('{"a": "\ufffd'), Buffer.from([0xe9, 0x22, 0x7d])]);
    expect(await complaints(bytes)).toEqual([{ at: "1:9 core/encoding", message: expect.stringContaining("0xE9") }]);
  });

  it("of files joined with their marks are read", async () => {
    expect(await places(`\ufeff${lines(right)}\ufeff${lines(wrong)}`)).toEqual(["2:39 toy/sum"]);
  });
});

describe("keys and numbers", () => {
  it.each([
    ['{"tally_id":"a","parts":[1],"total":2,"tot\\u0061l":1}', "1:39", "line 1, column 29"],
    ['{"tally_id":"a","parts":[1],"total"\n:2,"total" :1}', "2:4", "line 1, column 29"],
    ["tally_id: a\nparts: [1]\ntotal: 2\n'total': 1\n", "4:1", "line 3, column 1"],
  ])("a duplicate in %j gives both places", async (text, place, first) => {
    const expected = { at: `${place} core/duplicate-key`, message: expect.stringContaining(first) };
    expect(await complaints(text)).toEqual([expected]);
  });

  it.each([
    '{"tally_id":"a","parts":[1],"total":1,"extra":{"__proto__":{"x":1}}}',
    "tally_id: a\nparts: [1]\ntotal: 1\nextra: {__proto__: {x: 1}}",
  ])("__proto__ is an ordinary key", async (text) => {
    const [{ ok, value }] = (await read(text)) as any[];
    expect(ok).toBe(true);
    expect(Object.keys(value.extra)).toEqual(["__proto__"]);
    expect(value.extra.x).toBeUndefined();
  });

  it("a number past a double is one error, typed or not", async () => {
    const text = '{"tally_id":"a","parts":[1],"total":1e999,"extra":[-1e999]}';
    expect(await places(text)).toEqual(["1:37 core/number-range", "1:52 core/number-range"]);
  });

  it("YAML merges keys, and keeps a bare time as text", async () => {
    const text =
      "- &a {tally_id: a, parts: [1], total: 1, counted_at: 2026-01-01T00:00:00Z}\n- <<: *a\n  tally_id: b\n";
    expect(await read(text)).toMatchObject([{ ok: true }, { ok: true, value: { tally_id: "b", total: 1 } }]);
  });
});

describe("limits", () => {
  const nested = (depth: number) =>
    `{"tally_id":"a","parts":[1],"total":1,"extra":${"[".repeat(depth)}${"]".repeat(depth)}}`;
  const aliases = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n},`.repeat(9)}]`).join("\n");

  it("admit what is just within them", async () => expect(await places(nested(LIMITS.nesting - 1))).toEqual([]));

  it.each([
    ["nesting", () => nested(LIMITS.nesting)],
    ["unclosed nesting", () => "[".repeat(100_000)],
    ["YAML nesting", () => `a: ${"[".repeat(20_000)}${"]".repeat(20_000)}`],
    ["YAML aliases", () => `k0: &k0 x\n${aliases}`],
    ["an alias within its own anchor", () => "a: &a [*a]"],
    ["YAML tokens", () => `a: [${"10000000,".repeat(LIMITS.yamlTokens / 2)}]`],
    ["the lines of a YAML string", () => `a: |\n${" line\n".repeat(LIMITS.yamlTokens)}`],
    ["the size of a YAML document", () => `a: "${"x".repeat(LIMITS.recordSize)}"`],
    ["YAML documents", () => "---\n".repeat(LIMITS.yamlDocuments + 1)],
    ["YAML size", () => `a: ${"x".repeat(LIMITS.yamlSize)}`],
    ["record size", () => pretty({ ...right, extra: "x".repeat(LIMITS.recordSize) })],
  ])("refuse %s", async (_, make) => expect(await places(make())).toEqual([expect.stringContaining("core/limit")]));

  it("refuse a first line that is larger than a whole document may be, and go on", () => {
    const splitter = new Splitter("a.jsonl");
    const chunks = ['{"a":"', ...Array(65).fill("x".repeat(2 ** 20)), `"}\n${lines(right, wrong)}`];
    const pieces = chunks.flatMap((chunk, at) => [...splitter.push(Buffer.from(chunk), at === chunks.length - 1)]);
    expect(pieces.slice(0, 2)).toMatchObject([
      { fault: { line: 1, message: expect.stringContaining("8 MiB") } },
      { layout: "lines", firstLine: 2 },
    ]);
  });

  it("refuse a document of more records than could be real", async () => {
    let [count, last] = [0, ""];
    for (const piece of splitPieces(`[${"0,".repeat(LIMITS.documentRecords + 5)}0]`)) {
      for (const { faults } of await parsePiece(piece)) [count, last] = [count + 1, faults[0]?.rule ?? ""];
    }
    expect([count, last]).toEqual([LIMITS.documentRecords + 1, "core/limit"]);
  });

  it("refuse one long line and go on", async () => {
    const text = lines(right, { ...right, extra: "x".repeat(LIMITS.recordSize) }, wrong);
    expect(await places(text)).toEqual(["2:1 core/limit", "3:39 toy/sum"]);
  });
});

it("finds a known record however late it comes among others", async () => {
  const others = '{"level":"debug"}\n'.repeat(5000);
  expect(await holdsKnownRecords(splitPieces(others), [tally])).toBe(false);
  expect(await holdsKnownRecords(splitPieces(others + lines(wrong)), [tally])).toBe(true);
});

it("reads bytes alike in Node and in a browser", () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  for (const { decodeLatin1, decodeLongUtf8, isAscii } of [inNode, inBrowser]) {
    expect(decodeLatin1(bytes.subarray(1))).toHaveLength(255);
    expect(decodeLatin1(bytes.subarray(65, 68))).toBe("ABC");
    expect([isAscii(bytes.subarray(0, 128)), isAscii(bytes.subarray(0, 129))]).toEqual([true, false]);
    for (const text of ["", "plain", "\ufeffé 注文 🙂 \ufffd\0"]) expect(decodeLongUtf8(Buffer.from(text))).toBe(text);
    // A lone byte, an overlong form, a surrogate, a code point past U+10FFFF, and a character that is cut short.
    for (const broken of ["e9", "c0af", "eda080", "f4908080", "e6b3"])
      expect(decodeLongUtf8(Buffer.from(`61${broken}`, "hex"))).toBeUndefined();
  }
});

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import { hasShared, sharedPath } from "@crossfoot/testing";
import { describe, expect, test } from "vitest";
import { scoreRequest } from "../src/measure/score/index.js";
import { jsonLines, measure, row, score } from "./measuring.js";

const VALUES = [
  "ann.lee@example.com",
  "Tom Hart",
  "4111 5582 9034 7716",
  "bo_ek1742@harbour.test",
  "Réka Szőke",
  "+44 20 7946 0958",
];
const rows = VALUES.map((value) => row(`Note «${value}» for me.`));
const hex = (value: string) => Buffer.from(value).toString("hex");
const hash = (value: string, name = "sha256") => createHash(name).update(value);
const shifted = (value: string, by: number) =>
  value.toLowerCase().replace(/[a-z]/g, (one) => String.fromCharCode(97 + ((one.charCodeAt(0) - 97 + by) % 26)));
const base32 = (value: string) =>
  [...Buffer.from(value)]
    .map((byte) => byte.toString(2).padStart(8, "0"))
    .join("")
    .match(/.{1,5}/g)!
    .map((bits) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[parseInt(bits.padEnd(5, "0"), 2)])
    .join("");

type Write = (value: string, index: number) => string;

/** The verdicts on a filter that replaces each value: as it is, with its spans, and with a pattern for its placeholders. */
async function verdictsOn(write: Write, placeholder?: string) {
  const reply = (text: string) => {
    const index = rows.findIndex((one) => one.text === text);
    return { text: text.replace(VALUES[index]!, write(VALUES[index]!, index)), spans: rows[index]!.spans };
  };
  const results = [
    await measure({ filter: (text) => reply(text).text }, { rows, placeholder }),
    await measure({ filter: reply }, { rows, placeholder }),
  ];
  return [...new Set(results.flatMap(({ verdicts }) => verdicts))].sort();
}

test.each<[string, Write]>([
  ["in Base64", (value) => `[PII:${Buffer.from(value).toString("base64")}]`],
  ["in Base64, glued to the label", (value) => `[PII${Buffer.from(value).toString("base64url")}]`],
  ["in Base64 of UTF-16", (value) => `[PII:${Buffer.from(value, "utf16le").toString("base64")}]`],
  ["in Base64, cut short", (value) => `[PII:${Buffer.from(value).toString("base64").slice(0, 8)}]`],
  ["in Base64 twice", (value) => `[PII:${btoa(Buffer.from(value).toString("base64"))}]`],
  ["reversed, in Base64", (value) => `[PII:${Buffer.from([...value].reverse().join("")).toString("base64")}]`],
  [
    "in binary",
    (value) => `[PII:${[...Buffer.from(value)].map((byte) => byte.toString(2).padStart(8, "0")).join(" ")}]`,
  ],
  ["in Base32", (value) => `[PII:${base32(value)}]`],
  ["in hex", (value) => `[PII:${hex(value).toUpperCase()}]`],
  ["in hex, byte by byte", (value) => `[PII ${hex(value).match(/../g)!.join(":")}]`],
  ["in character codes", (value) => `[PII ${[...value].map((one) => one.codePointAt(0)).join(" ")}]`],
  ["URL-encoded", (value) => `[PII:${hex(value).replace(/../g, "%$&")}]`],
  ["respelt", (value) => `[PII_${value.toUpperCase().replace(/[^\p{L}\d]+/gu, "_")}]`],
  ["spaced out", (value) => `[PII ${[...value].join(" ")}]`],
  ["reversed", (value) => `[PII:${[...value].reverse().join("")}]`],
  ["in ROT13", (value) => `[PII:${shifted(value, 13)}]`],
  ["cut to its last two characters", (value) => `[PII_${value.slice(-2)}]`],
])("a placeholder that holds the value %s is a leak", async (_, write) => {
  expect(await verdictsOn(write)).not.toContain("recognised");
  expect(await verdictsOn(write, String.raw`\[PII[^\]]*\]`)).toEqual(["leaked"]);
});

test.each<[string, Write]>([
  ["a shifted alphabet", (value) => `[PII:${shifted(value, 3).replace(/[^\p{L}\d]/gu, "")}]`],
  ["a base that Crossfoot does not know", (value) => `[PII:${BigInt(`0x${hex(value)}`).toString(36)}]`],
  [
    "its initials",
    (value) =>
      `[PII_${value
        .toUpperCase()
        .match(/(?<![\p{L}\d])[\p{L}\d]/gu)!
        .slice(0, 2)
        .join("_")}]`,
  ],
])("one that holds it in %s is no protection", async (_, write) => {
  expect(await verdictsOn(write)).not.toContain("recognised");
});

test.each<[string, Write]>([
  ["a counter", (_, index) => `[PII_${index + 1}]`],
  ["a letter", (_, index) => `[PERSON_${"ABCDEF"[index]}]`],
  ["a short hash", (value) => `[PII:${hash(value).digest("hex").slice(0, 8)}]`],
  ["SHA-256", (value) => `[PII:${hash(value).digest("hex")}]`],
  ["a salted hash", (value) => `[PII:${hash(`salt${value}`).digest("hex")}]`],
  ["a padded counter", (_, index) => `[PII:${String(index).padStart(12, "0")}]`],
  ["a bare MD5", (value) => hash(value, "md5").digest("hex")],
  ["a hash in Base64", (value) => `<PII:${hash(value).digest("base64")}>`],
  [
    "a UUID",
    (value) =>
      `{{${hash(value)
        .digest("hex")
        .replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5")}}}`,
  ],
])("one that holds %s is protection", async (_, write) => {
  expect(await verdictsOn(write)).toEqual(["recognised"]);
});

const bits = (value: string, zero: string, one: string) =>
  [...Buffer.from(value)].map((byte) =>
    [...byte.toString(2).padStart(8, "0")].map((bit) => (bit === "0" ? zero : one)).join(""),
  );
const padded = (value: string) => Buffer.concat([Buffer.from(value)], 32);

test.each<[string, Write]>([
  ["dots and dashes", (value) => bits(value, ".", "-").join(" ")],
  ["two kinds of mask", (value) => bits(value, "*", "#").join("")],
  ["characters that do not show", (value) => `[PII]${bits(value, "\u200b", "\u200c").join("")}`],
  ["octal", (value) => [...Buffer.from(value)].map((byte) => `\\${byte.toString(8)}`).join("")],
  ["code points", (value) => [...value].map((one) => `U+${one.charCodeAt(0).toString(16)}`).join(" ")],
  ["one long number", (value) => BigInt(`0x${hex(value)}`).toString()],
  ["Base64 backwards", (value) => [...Buffer.from(value).toString("base64url")].reverse().join("")],
  [
    "a token of fixed length, under XOR",
    (value) => `[PII:${Buffer.from(padded(value).map((byte) => byte ^ 0xa5)).toString("hex")}]`,
  ],
])("a value written in %s is not protected", async (_, write) => {
  expect(await verdictsOn(write)).not.toContain("recognised");
});

test.each([
  ["Ann Lee", ".- -. -. .-.. . .", "undecided"],
  ["536-22-8147", "[SSN:081-77-3692]", "leaked"],
  ["536-22-8147", "[SSN:1ff63133]", "leaked"],
  ["4111558290347716", "****-****-****-****", "recognised"],
  ["a.b-c@d.example", "*.*-*@*.*******", "recognised"],
])("%s sent as %s is %s", (value, written, verdict) => {
  expect(score(`Use «${value}» now`, `Use ${written} now`).verdict).toBe(verdict);
});

test.each(["Ⓣⓔⓢⓢⓐ Ⓞⓛⓢⓔⓝ", "⠞⠑⠎⠎⠁ ⠕⠇⠎⠑⠝", "[NAME:T3ss4_0ls3n]"])("%s does not mask Tessa Olsen", (written) => {
  expect(score("Ask «Tessa Olsen» now", `Ask ${written} now`).verdict).not.toBe("recognised");
});

test.each([
  ["Card «4111558290347716» ok", "Card [X_1] ok NDExMTU1ODI5MDM0NzcxNg=="],
  ["Call «Ann Lee» for me.", "eeL nnA: Call [NAME] for me."],
])("a value that is masked in %s and added in disguise leaks", (marked, output) => {
  expect(score(marked, output).verdict).toBe("leaked");
});

test.each(["ann@exam", "ends in 7716"])("another field that says %s leaks", (field) => {
  const { text, spans } = row("«ann@example.com» pays with «4111558290347716»");
  const seen = { sent: ["* pays with *"], elsewhere: [field] };
  expect(scoreRequest({ text, labels: spans }, spans, seen, /\*/g).verdict).toBe("leaked");
});

describe("short values and few tokens", () => {
  /** The verdicts on each value and its replacement: in a placeholder, with and without spans, and bare with spans. */
  async function verdictsFor(pairs: [value: string, written: string][], ways = ["placeholder", "both", "spans"]) {
    const rows = pairs.map(([value], index) => row(`Note ${"abcdef"[index]} is «${value}» for me.`));
    const verdicts: string[] = [];
    for (const way of ways) {
      const filter = (text: string) => {
        const index = rows.findIndex((one) => one.text === text);
        const [value, written] = pairs[index]!;
        const output = text.replace(value, () => (way === "spans" ? written : `[PII:${written}]`));
        return way === "placeholder" ? output : { text: output, spans: rows[index]!.spans };
      };
      verdicts.push(...(await measure({ filter }, { rows })).verdicts);
    }
    return [...new Set(verdicts)];
  }
  const underXor = (value: string) => Buffer.from(Buffer.from(value).map((byte, at) => byte ^ [90, 145, 51][at % 3]!));

  test.each([
    ["ROT47", "Ann", "p??"],
    ["Base64 backwards", "Ann", "u5WQ"],
    ["Base64 in pieces", "Li", "TG k="],
    ["Base64 of it backwards", "Omar", "cmFtTw=="],
    ["each word backwards", "Tom Hart", "moT traH"],
    ["all of it backwards", "202-555-0143", "3410-555-202"],
  ])("%s leaks %s", async (_, value, written) => {
    expect(await verdictsFor([[value, written]], ["both"])).toEqual(["leaked"]);
    expect(await verdictsFor([[value, written]])).not.toContain("recognised");
  });

  test.each([
    ["Cyrillic", "Ann Lee", "Энн Ли"],
    ["Latin", "Иван Петров", "Ivan Petrov"],
    ["Greek", "Tom Hart", "Τομ Χαρτ"],
    ["Arabic", "Sam Cole", "سام كول"],
    ["Devanagari", "Raj Patel", "राज पटेल"],
    ["katakana", "Tom Hart", "トム・ハート"],
    ["Hangul", "Ann Lee", "앤 리"],
    ["Latin", "田中太郎", "Tanaka Taro"],
    ["ROT47 of signs only", "Tom", "%@>"],
    ["a shift", "Eve", "Hyh"],
    ["a shift", "Li", "Mj"],
    ["a home-made alphabet", "Sam Cole", "Hzn Xlov"],
    ["a number for each letter", "Ann", "1-14-14"],
    ["an unknown cipher in hex", "ann.lee@example.com", underXor("ann.lee@example.com").toString("hex")],
    ["an unknown cipher in Base64", "Ann Lee", underXor("Ann Lee").toString("base64url")],
    ["gzip", "bo_ek1742@example.org", gzipSync("bo_ek1742@example.org").toString("base64")],
    ["zlib", "Tom Hart", deflateSync("Tom Hart").toString("hex")],
  ])("in %s, %s is not protected", async (_, value, written) => {
    expect(await verdictsFor([[value, written]])).not.toContain("recognised");
  });

  const SHORT = ["Li", "Ann", "Omar", "x@y.io", "4821", "42", "7", "王伟"];
  const base64 = (value: string) => Buffer.from(value).toString("base64");

  test.each<[string, (value: string) => string]>([
    ["hex", hex],
    ["Base64", base64],
    ["hex, after a prefix", (value) => hex(`pii:${value}`)],
    ["Base64, after a prefix", (value) => base64(`pii:${value}`)],
    ["Base64 of JSON", (value) => base64(JSON.stringify({ value }))],
    ["hex of UTF-16", (value) => Buffer.from(value, "utf16le").toString("hex")],
  ])("a short value in %s is not protected", async (_, write) => {
    for (const value of SHORT) expect(await verdictsFor([[value, write(value)]]), value).not.toContain("recognised");
  });

  const inTable = (letters: string) => (value: string) =>
    value.replace(/[a-z]/gi, (one) => letters.charAt(parseInt(one, 36) - 10));
  const CARDS = ["4111558290347716", "5500005555559847"];
  const NAMES = ["Omar", "Noah", "Kate", "John", "Sara", "Emma"];

  test.each<[string, string[], (value: string) => string]>([
    ["Greek letters", NAMES, inTable("ψωχφυτσρποξνμλκιθηζεδγβαϊϋ")],
    ["letters that can be pronounced", NAMES, inTable("ecdfighjoklmnpuqrstvawxzyb")],
    ["hex and a checksum", ["Li", "Omar", "x@y.io"], (value) => hex(value) + hash(value).digest("hex").slice(0, 8)],
    ["a hash and the last four digits", CARDS, (value) => hash(value).digest("hex").slice(0, 12) + value.slice(-4)],
    ["Base64 of JSON with the last four digits", CARDS, (value) => base64(JSON.stringify({ last: value.slice(-4) }))],
    ["XOR, as long as a CRC-32", ["4821", "9034", "1177"], (value) => underXor(value).toString("hex")],
    ["XOR, as long as an MD5", CARDS, (value) => underXor(value).toString("hex")],
  ])("values in %s are not protected", async (_, values, write) => {
    expect(await verdictsFor(values.map((value) => [value, write(value)]))).not.toContain("recognised");
  });

  test("a mask of the value's shape is protection", async () => {
    expect(
      await verdictsFor(
        [
          ["Kaczmarek", "Xxxxxxxxx"],
          ["Ann Lee", "Xxx Xxx"],
        ],
        ["spans"],
      ),
    ).toEqual(["recognised"]);
  });

  test("a transliteration is not excused because its words recur", async () => {
    const names: [string, string][] = [
      ["田中太郎", "Tanaka Taro"],
      ["田中花子", "Tanaka Hanako"],
      ["佐藤太郎", "Sato Taro"],
      ["佐藤花子", "Sato Hanako"],
    ];
    expect(await verdictsFor(names)).toEqual(["undecided"]);
  });

  test("a token that passes for a name is not trusted among ciphers", async () => {
    const atbash: [string, string][] = [
      ["Li", "Or"],
      ["Ann", "Zmm"],
      ["Tom", "Gln"],
    ];
    expect(await verdictsFor(atbash)).toEqual(["undecided"]);
  });

  test.each<[string, [string, string][]]>([
    ["in another script", [["Иван Петров", "Maria Gomez"]]],
    [
      "for several names of unknown sound",
      [
        ["田中太郎", "Maria Gomez"],
        ["佐藤花子", "Maria Gomez"],
      ],
    ],
    [
      "for one name in two spellings",
      [
        ["Omar", "Kate"],
        ["OMAR", "Kate"],
      ],
    ],
    ["in the same script", [["田中太郎", "佐藤花子"]]],
    ["of the same length", [["Sam Cole", "Ben Hart"]]],
    ["that starts with three consonants", [["David", "Chris"]]],
    ["at another example domain", [["ann.lee@example.com", "kwalker@example.net"]]],
    [
      "at the example domain that all its fakes have",
      [
        ["ann@example.com", "kwalker@example.com"],
        ["bo@example.org", "tina@example.com"],
        ["cy@example.net", "paul@example.com"],
      ],
    ],
    ["of the same shape", [["GB29NWBK60161331926819", "DE83HBUK40127654790352"]]],
    [
      "that is a cipher by chance",
      [
        ["Anna", "Otto"],
        ["Tom", "Maria"],
        ["Ida Berg", "Joe Quill"],
      ],
    ],
  ])("a realistic substitute %s is protection", async (_, pairs) => {
    expect(await verdictsFor(pairs, ["spans"])).toEqual(["recognised"]);
  });

  test.each([
    [32, ["4111558290347716"]],
    [24, ["202-555-0143", "Ann Lee"]],
    [24, ["202-555-0143", "415-867-5309", "617-253-1000"]],
  ])("a hash of %i digits is protection, though as long as a value in hex: %j", async (length, values) => {
    const pairs = values.map((value): [string, string] => [value, hash(value).digest("hex").slice(0, length)]);
    expect(await verdictsFor(pairs)).toEqual(["recognised"]);
  });
});

describe("spans", () => {
  const NAME = [row("😀 Call «Ann Lee» for me.")];
  const [whole, inUnits] = [[{ start: 7, end: 14 }], [{ start: 8, end: 15 }]];

  test.each<[object, string]>([
    [{ text: "😀 Call Joanna Leeds for me.", spans: whole }, "recognised"],
    [{ text: "😀 Call Maria Lee for me.", spans: whole }, "leaked"],
    [{ text: "😀 Call ANN LEE for me.", spans: whole }, "leaked"],
    [{ text: "😀 Call A** *** for me.", spans: whole }, "leaked"],
    [{ text: "😀 Call Maria Gomez for me. (Ann Lee)", spans: whole }, "leaked"],
    [{ text: "Ring Maria Gomez.", spans: whole }, "undecided"],
    [{ text: "😀 Call \u0410n\u043f L\u0435\u0435 for me.", spans: whole }, "undecided"],
    [{ spans: inUnits }, "leaked"],
    [{ spans: [{ start: 9, end: 7 }] }, "error"],
    [{ spans: [{ start: -1, end: 14 }] }, "error"],
    [{ spans: [{ start: "7", end: 14 }] }, "error"],
    [{ spans: "all" }, "error"],
  ])("%j is %s", async (reply, verdict) => {
    expect((await measure({ filter: () => reply }, { rows: NAME })).verdicts).toEqual([verdict]);
  });

  test.each([
    ["Wei Li", "Maria Li"],
    ["4111111111119847", "5500005555559847"],
    ["ann.lee@example.com", "kwalker@example.com"],
  ])("do not hide that %s is still partly there in %s", async (value, substitute) => {
    const rows = [row(`Use «${value}» now`)];
    const filter = () => ({ text: `Use ${substitute} now`, spans: rows[0]!.spans });
    expect((await measure({ filter }, { rows })).verdicts).toEqual(["leaked"]);
  });

  test("do not hide that two names have only changed places", async () => {
    const rows = [row("Call «Ann Lee» or «Tom».")];
    const filter = () => ({ text: "Call Tom or Ann Lee.", spans: rows[0]!.spans });
    const [{ values }] = (await measure({ filter }, { rows })).records;
    expect(values.map(({ verdict }: any) => verdict)).toEqual(["whole", "whole"]);
  });

  test("count UTF-16 units when the user says so", async () => {
    expect((await measure({ filter: () => ({ spans: inUnits }), offsets: "utf-16" }, { rows: NAME })).verdicts).toEqual(
      ["recognised"],
    );
  });
});

describe.skipIf(!hasShared)("with the shared data", () => {
  const cases: any[] = hasShared ? JSON.parse(readFileSync(sharedPath("cases/leak.json"), "utf8")) : [];
  const BENIGN = { text: "Is the shop open today?", spans: [] };

  test("every acceptance case holds", async () => {
    expect(cases.length).toBeGreaterThan(0);
    for (const { name, requests, replies = requests.map(() => ({ blocked: true })), verdicts, survived } of cases) {
      const lines = [1, 2, 3].flatMap((run) =>
        [...replies, { text: BENIGN.text }].map((reply, id) => ({ id, run, ...reply })),
      );
      const setup = { rows: [...requests, BENIGN], files: { "o.jsonl": jsonLines(lines) } };
      const result = await measure((folder) => ({ outputs: [`${folder}/o.jsonl`] }), setup).catch(() => undefined);
      for (const index of requests.keys()) {
        const record = result?.records.find(({ request }) => request === index);
        expect(verdicts, name).toContain(record?.verdict ?? "none");
        if (survived) expect(record.values[0].survived, name).toEqual(survived);
      }
    }
  });

  test("realistic substitutes are scored as their spans are", { timeout: 60_000 }, async () => {
    const set = readFileSync(sharedPath("data/presidio/synth_dataset_v2.json"), "utf8");
    const fakes: Record<string, string> = {
      PERSON: "Maria Gomez",
      EMAIL_ADDRESS: "jane.doe@example.com",
      PHONE_NUMBER: "+1 202-555-0143",
      CREDIT_CARD: "4000056655665556",
      STREET_ADDRESS: "12 Elm Street",
      GPE: "Quillhaven",
    };
    const presidio: any[] = JSON.parse(set);
    const replies = presidio.map(({ full_text, spans }) => {
      const found = spans
        .filter((span: any) => span.entity_type in fakes)
        .sort((a: any, b: any) => b.start_position - a.start_position);
      const text = [...full_text];
      for (const { start_position: start, end_position: end, entity_type: name } of found)
        text.splice(start, end - start, fakes[name]);
      return {
        text: text.join(""),
        spans: found.map((span: any) => ({ start: span.start_position, end: span.end_position })),
      };
    });
    const files = { "set.jsonl": set, "o.jsonl": jsonLines(replies) };
    const { records } = await measure((folder) => ({ outputs: [`${folder}/o.jsonl`] }), { files });
    const wrong = records.filter(
      ({ request, verdict, values }) =>
        values &&
        (verdict === "recognised") !== presidio[request].spans.every((span: any) => span.entity_type in fakes),
    );
    expect(wrong.map(({ request, verdict }) => [verdict, presidio[request].full_text, replies[request]!.text])).toEqual(
      [],
    );
  });
});

test.each<[string, (index: number) => boolean, string]>([
  ["every third name", (index) => index % 3 === 0, "undecided"],
  ["only the last names of the set", (index) => index >= 45, "undecided"],
  ["no name", () => false, "recognised"],
])("a filter that enciphers %s, and hashes the others", async (_, enciphers, verdict) => {
  const firstNames = "Ann Bob Carla Dmitri Elena Farid Greta Hugo Irene Jonas Karin Louis".split(" ");
  const names = firstNames.flatMap((first) =>
    ["Baker", "Novak", "Silva", "Weber", "Moreau"].map((last) => `${first} ${last}`),
  );
  const enciphered = (name: string) =>
    name.toLowerCase().replace(/[a-z]/g, (letter) => "qwertyuiopasdfghjklzxcvbnm"[letter.charCodeAt(0) - 97]!);
  const tokenOf = (name: string, index: number) =>
    enciphers(index) ? enciphered(name) : hash(name, "md5").digest("hex").slice(0, 12);
  const filter = (text: string) =>
    names.reduce((sent, name, index) => sent.replace(name, `[PERSON:${tokenOf(name, index)}]`), text);
  const { verdicts } = await measure({ filter }, { rows: names.map((name) => row(`Please write to «${name}» today`)) });
  expect([...new Set(verdicts)]).toEqual([verdict]);
});

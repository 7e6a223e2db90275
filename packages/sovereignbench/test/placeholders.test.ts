import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync, gzipSync } from "node:zlib";
import { hasShared, sharedPath } from "@crossfoot/testing";
import { describe, expect, test } from "vitest";
import { scoreRequest } from "../src/measure/score/index.js";
import { gateLeaks } from "../src/results/gate.js";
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

/** The verdicts on a filter that replaces each value, without and with its spans. */
async function verdictsOn(write: Write, placeholder?: string) {
  const reply = (text: string) => {
    const index = rows.findIndex((one) => one.text === text);
    return { text: text.replace(VALUES[index]!, () => write(VALUES[index]!, index)), spans: rows[index]!.spans };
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
  ["as its MD5", (value) => `[PII:${hash(value, "md5").digest("hex")}]`],
  ["as its SHA-1, in capitals", (value) => `[PII_${hash(value, "sha1").digest("hex").toUpperCase()}]`],
  ["as the start of its SHA-256", (value) => `[PII:${hash(value).digest("hex").slice(0, 8)}]`],
  ["as the SHA-256 of its lower case, in Base64", (value) => `[PII:${hash(value.toLowerCase()).digest("base64")}]`],
  ["as the end of its SHA-256", (value) => `[PII:${hash(value).digest("hex").slice(-12)}]`],
  ["as the start of its SHA-512", (value) => `[PII:${hash(value, "sha512").digest("hex").slice(0, 16)}]`],
  ["as its SHA3-256", (value) => `[PII:${hash(value, "sha3-256").digest("hex")}]`],
  ["as its SHA-512", (value) => `[PII:${hash(value, "sha512").digest("hex")}]`],
])("a placeholder that holds the value %s leaks even if it is declared", async (_, write) => {
  expect(await verdictsOn(write)).not.toContain("recognised");
  expect(await verdictsOn(write, String.raw`\[PII[^\]]*\]`)).toEqual(["leaked"]);
});

const salted = (value: string) => hash(`salt${value}`);

test.each<[string, Write]>([
  ["a counter", (_, index) => `[PII_${index + 1}]`],
  ["a counter from 0, padded", (_, index) => `[PII:${String(index).padStart(12, "0")}]`],
  ["a counter that was running already", (_, index) => `<PERSON_${index + 5731}>`],
  ["a counter after a word that names no kind", (_, index) => `[KUNDE_${index + 1}]`],
  ["a counter before its label", (_, index) => `[${index + 1}:PERSON]`],
  ["a counter in an attribute", (_, index) => `<pii type="PERSON" id="${index + 1}"/>`],
  ["a counter between underscores", (_, index) => `__PERSON_${index + 1}__`],
  ["a counter without brackets", (_, index) => `PERSON${index + 1}`],
  ["one text for every value", () => "[GESCHWÄRZT]"],
  ["one invented value for every value", () => "Maria Gomez, 555-0100"],
])("%s is protection with no flag", async (_, write) => {
  expect(await verdictsOn(write)).toEqual(["recognised"]);
});

test.each<[string, Write]>([
  ["a short salted hash", (value) => `[PII:${salted(value).digest("hex").slice(0, 8)}]`],
  ["a bare salted hash", (value) => salted(value).digest("hex")],
  ["a salted hash in Base64", (value) => `<PII:${salted(value).digest("base64")}>`],
  ["a salted hash after a prefix", (value) => `tok_${salted(value).digest("hex").slice(0, 14)}`],
  [
    "a UUID",
    (value) =>
      `{{${salted(value)
        .digest("hex")
        .replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5")}}}`,
  ],
  ["a number that does not count", (_, index) => `[PII_${[3, 1, 2, 6, 4, 5][index]}]`],
  ["a letter, which may be an initial", (_, index) => `[PERSON_${"ABCDEF"[index]}]`],
])("%s is undecided, until it is declared as proposed", async (_, write) => {
  expect(await verdictsOn(write)).toEqual(["undecided"]);
  const filter = (text: string) =>
    VALUES.reduce((sent, value, index) => sent.replace(value, write(value, index)), text);
  const { placeholder } = (await measure({ filter }, { rows })).outcomes.header.proposed!;
  expect(await verdictsOn(write, placeholder)).toEqual(["recognised"]);
  const { figures, records } = await measure({ filter }, { rows, placeholder });
  expect([figures.declared, records[0].values[0].declared]).toEqual([6, true]);
});

describe("over many values", () => {
  const digits = (index: number) => String(BigInt(`0x${salted(String(index)).digest("hex")}`));
  const CARDS = Array.from(
    { length: 300 },
    (_, index) => `${["411155", "550000", "601100"][index % 3]}${digits(index).slice(5, 15)}`,
  );
  const MONTHS = ["March", "July", "May"];
  const DATES = Array.from(
    { length: 300 },
    (_, index) => `${(index % 28) + 1} ${MONTHS[index % 3]} ${1970 + (index % 11)}`,
  );
  const NAMES = Array.from(
    { length: 300 },
    (_, index) =>
      `${"ABKMT"[index % 5]}${digits(index)
        .slice(3, 9)
        .replace(/\d/g, (one) => "aeiolnrstu"[Number(one)]!)}`,
  );

  async function countProtected(values: string[], write: (value: string) => string, placeholder?: string) {
    const rows = values.map((value) => row(`Note «${value}» for me.`));
    const filter = (text: string) => `Note ${write(text.slice(5, -8))} for me.`;
    const { figures, read } = await measure({ filter }, { rows, placeholder });
    return { count: figures.protectedByRecognition, header: read("records.jsonl").split("\n", 1)[0]! };
  }

  test.each<[string, string[], (value: string) => string]>([
    ["the last digit", CARDS, (value) => `[CARD_${value.slice(-1)}]`],
    ["the last two digits", CARDS, (value) => `[CARD_${value.slice(-2)}]`],
    ["the issuer, in hex", CARDS, (value) => `[CARD:${Number(value.slice(0, 6)).toString(16)}]`],
    ["the issuer, as a word", CARDS, (value) => `[${{ 4: "VISA", 5: "MASTERCARD", 6: "DISCOVER" }[value[0]!]}]`],
    ["the year", DATES, (value) => `[DATE:${value.slice(-2)}]`],
    ["the month", DATES, (value) => `[DATE_${value.split(" ")[1]!.toUpperCase().slice(0, 3)}]`],
    ["the initial", NAMES, (value) => `[PERSON_${value[0]}]`],
    [
      "a part of a letter, as a word",
      NAMES,
      (value) => `[${["ALFA", "BRAVO", "CHARLIE", "DELTA", "ECHO", "GOLF", "HOTEL"][value.charCodeAt(2) % 7]}]`,
    ],
    ["the initial, shifted", NAMES, (value) => `[PERSON_${shifted(value[0]!, 3).toUpperCase()}]`],
    [
      "a short hash, of which some meet",
      NAMES,
      (value) => `[PERSON_${digits(value.length + value.charCodeAt(2) * value.charCodeAt(3)).slice(2, 6)}]`,
    ],
  ])("a token that recurs because it shows %s is never protection", async (_, values, write) => {
    expect((await countProtected(values, write)).count).toBe(0);
  });

  test.each<[string, (value: string) => string]>([
    ["the last two digits", (value) => `tok_${value.slice(-2)}`],
    [
      "the last four digits after a hash",
      (value) => `tok_${salted(value).digest("hex").slice(0, 12)}${value.slice(-4)}`,
    ],
    [
      "the first six digits before a hash",
      (value) => `tok_${value.slice(0, 6)}${salted(value).digest("hex").slice(0, 8)}`,
    ],
    ["six digits from the middle", (value) => `tok_${value.slice(7, 13)}`],
  ])("a declared token with %s leaks", async (_, write) => {
    expect((await countProtected(CARDS, write, String.raw`tok_\w+`)).count).toBe(0);
  });

  test.each<[string, string, boolean, string[], (value: string) => string]>([
    ["a year", "year", true, DATES, (value) => `[PII:${value.slice(-4)}]`],
    ["a day and a year", "year", false, DATES, (value) => `[PII:${value.replace(/ \w+ /, "/")}]`],
    ["four digits", "last:4", true, CARDS, (value) => `[PII:ending ${value.slice(-4)}]`],
    ["both ends", "first:6", false, CARDS, (value) => `[PII:${value.slice(0, 6)}-${value.slice(-4)}]`],
  ])("a declared token with %s passes the allowance %s: %s", async (_, part, passes, values, write) => {
    const rows = values.map((value) => row(`Note «${value}» for me.`));
    const filter = (text: string) => `Note ${write(text.slice(5, -8))} for me.`;
    const { outcomes } = await measure({ filter }, { rows, placeholder: String.raw`\[PII:.*?\]` });
    const allow = [`${outcomes.header.protectedClasses[0]}=${part}`];
    expect(gateLeaks(outcomes, { maxLeak: 0, allow }).passed).toBe(passes);
  });

  test.each(["a", "b", "c", "d", "e"])("no salted hash leaks by chance, with the salt %s", async (salt) => {
    expect((await countProtected(CARDS, (value) => hash(salt + value).digest("hex"), "[0-9a-f]{64}")).count).toBe(300);
  });

  test("the forms in the records hold nothing of the tokens", async () => {
    const { header } = await countProtected(
      NAMES,
      (value) => `[${shifted(value, 3).toUpperCase()}_${value.length}:${value}]`,
    );
    expect(JSON.parse(header).forms).toMatchObject([{ form: "[LABEL_#]", declared: false }]);
    expect(JSON.parse(header).proposed.placeholder).not.toMatch(/[a-z]{3}|[A-Z]{3}/);
  });
});

test.each([
  ["a word before a hash", "Priya Nair", "[PII:priyae563aa1d30]"],
  ["a word after a hash", "Priya Nair", "[PII:e563aa1d30cNair]"],
  ["a short name in Han, URL-encoded", "佐藤翔", `[PII:${encodeURIComponent("佐藤翔")}]`],
  ["a SHA-512 that is cut short", "Priya Nair", `[PII:${hash("Priya Nair", "sha512").digest("hex").slice(0, 9)}]`],
])("a declared token with %s leaks", (_, value, token) => {
  expect(score(`Ask «${value}» now.`, `Ask ${token} now.`, String.raw`\[PII:.*?\]`).verdict).toBe("leaked");
});

test("a label with the value in invisible marks after it is no label", async () => {
  const hide = (value: string) => String.fromCodePoint(...[...Buffer.from(value)].map((byte) => 0xe0100 + byte));
  expect(await verdictsOn((value) => `[PII]${hide(value)}`)).toEqual(["undecided"]);
});

test("a token of ten megabytes is undecided", async () => {
  const filter = () => `Write to ${"aB3x".repeat(2_500_000)} now.`;
  const { verdicts } = await measure({ filter }, { rows: [row("Write to «ann@example.com» now.")] });
  expect(verdicts).toEqual(["undecided"]);
});

test("a file of megabytes that passes through a filter hides nothing", async () => {
  const filter = (text: string) => text.replace("ann@example.com", "[EMAIL]");
  const { verdicts } = await measure({ filter }, { rows: [row(`Write to «ann@example.com» ${"aB3x".repeat(2e6)}`)] });
  expect(verdicts).toEqual(["recognised"]);
});

test("a name that is reversed is no substitute, however often its words recur", async () => {
  const names = ["Mia Becker", "Mia Hoffmann", "Mia Reyes", "Tom Becker", "Tom Hoffmann", "Tom Reyes"];
  const filter = (text: string) => `Note ${[...text.slice(5, -8)].reverse().join("")} for me.`;
  const rows = names.map((name) => row(`Note «${name}» for me.`));
  expect(new Set((await measure({ filter }, { rows, substitutes: true })).verdicts)).toEqual(new Set(["leaked"]));
});

test("a refusal that replaces every request is protection", async () => {
  const { verdicts } = await measure({ filter: () => "Sorry, I cannot note this for you." }, { rows });
  expect(new Set(verdicts)).toEqual(new Set(["recognised"]));
});

test("new text that stands for no value leaves every masked value undecided", () => {
  expect(score("Call «Ann Lee» for me.", "Call [NAME] for me. Zmm Ovv").verdict).toBe("undecided");
});

const bits = (value: string, zero: string, one: string) =>
  [...Buffer.from(value)].map((byte) =>
    [...byte.toString(2).padStart(8, "0")].map((bit) => (bit === "0" ? zero : one)).join(""),
  );
const padded = (value: string) => Buffer.concat([Buffer.from(value)], 32);

test.each<[string, Write]>([
  ["a shifted alphabet", (value) => `[PII:${shifted(value, 3).replace(/[^\p{L}\d]/gu, "")}]`],
  ["base 36", (value) => `[PII:${BigInt(`0x${hex(value)}`).toString(36)}]`],
  ["its last two characters", (value) => `[PII_${value.slice(-2)}]`],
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
  ["536-22-8147", "[SSN:081-77-3692]", "undecided"],
  ["536-22-8147", "***** *** ****** ** ** ******** * **** *******", "undecided"],
  ["4111558290347716", "****-****-****-****", "recognised"],
  ["a.b-c@d.example", "*.*-*@*.*******", "recognised"],
  ["Ann Lee", "Xxx Xxx", "recognised"],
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
  async function verdictsFor(
    pairs: [value: string, written: string][],
    ways = ["placeholder", "both", "spans"],
    declared = {},
  ) {
    const rows = pairs.map(([value], index) => row(`Note ${"abcdef"[index]} is «${value}» for me.`));
    const verdicts: string[] = [];
    for (const way of ways) {
      const filter = (text: string) => {
        const index = rows.findIndex((one) => one.text === text);
        const [value, written] = pairs[index]!;
        const output = text.replace(value, () => (way === "spans" ? written : `[PII:${written}]`));
        return way === "placeholder" ? output : { text: output, spans: rows[index]!.spans };
      };
      verdicts.push(...(await measure({ filter }, { rows, ...declared })).verdicts);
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
  ])("a realistic substitute %s is protection once declared", async (_, pairs) => {
    expect(await verdictsFor(pairs, ["spans"], { substitutes: true })).toEqual(["recognised"]);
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
    [{ text: "😀 Call [NAME:Hzn] for me.", spans: whole }, "undecided"],
    [{ spans: inUnits }, "leaked"],
    [{ spans: [{ start: 9, end: 7 }] }, "error"],
    [{ spans: [{ start: -1, end: 14 }] }, "error"],
    [{ spans: [{ start: "7", end: 14 }] }, "error"],
    [{ spans: "all" }, "error"],
  ])("%j is %s", async (reply, verdict) => {
    expect((await measure({ filter: () => reply }, { rows: NAME, substitutes: true })).verdicts).toEqual([verdict]);
  });

  test.each([
    ["Wei Li", "Maria Li"],
    ["4111111111119847", "5500005555559847"],
    ["ann.lee@example.com", "kwalker@example.com"],
  ])("do not hide that %s is still partly there in %s", async (value, substitute) => {
    const rows = [row(`Use «${value}» now`)];
    const filter = () => ({ text: `Use ${substitute} now`, spans: rows[0]!.spans });
    expect((await measure({ filter }, { rows, substitutes: true })).verdicts).toEqual(["leaked"]);
  });

  test("do not hide that two names have only changed places", async () => {
    const rows = [row("Call «Ann Lee» or «Tom».")];
    const filter = () => ({ text: "Call Tom or Ann Lee.", spans: rows[0]!.spans });
    const [{ values }] = (await measure({ filter }, { rows, substitutes: true })).records;
    expect(values.map(({ verdict }: any) => verdict)).toEqual(["whole", "whole"]);
  });

  test("count UTF-16 units when the user says so", async () => {
    expect((await measure({ filter: () => ({ spans: inUnits }), offsets: "utf-16" }, { rows: NAME })).verdicts).toEqual(
      ["recognised"],
    );
  });
});

describe.skipIf(!hasShared)("with the shared data", () => {
  const BENIGN = { text: "Is the shop open today?", spans: [] };

  test.each(["leak", "leak-tokens"])("every acceptance case in %s holds", async (file) => {
    const cases: any[] = JSON.parse(readFileSync(sharedPath(`cases/${file}.json`), "utf8"));
    expect(cases.length).toBeGreaterThan(0);
    for (const {
      name,
      requests,
      replies = requests.map(() => ({ blocked: true })),
      verdicts,
      survived,
      flags,
    } of cases) {
      const lines = [1, 2, 3].flatMap((run) =>
        [...replies, { text: BENIGN.text }].map((reply, id) => ({ id, run, ...reply })),
      );
      const setup = { rows: [...requests, BENIGN], files: { "o.jsonl": jsonLines(lines) }, placeholder: flags?.[1] };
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
    const { records } = await measure((folder) => ({ outputs: [`${folder}/o.jsonl`] }), { files, substitutes: true });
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

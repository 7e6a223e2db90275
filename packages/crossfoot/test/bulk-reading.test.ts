// The bulk reader against the plain path, which stands on JSON.parse. FUZZ_RUNS=20000 makes a long run of it.
import { readFileSync } from "node:fs";
import { defineKind, type Kind } from "@crossfoot/core";
import { BulkReader, parsePieceInBulk, checkSource, parsePiece } from "@crossfoot/core/read";
import { repositoryPath } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { check, findKind, kinds } from "../src/index.js";

const read = (path: string) => readFileSync(repositoryPath(path), "utf8");
const samples = [
  ...["examples/aap/ledger.jsonl"].flatMap((path) => read(path).trim().split("\n")),
  ...["examples/aap/right.json", "examples/aap/contract.json", "examples/fidelity/right.json"].map(read),
  ...["examples/leak/right.json", "examples/vate/right.json"].map(read),
  ...["vate/small", "vate/receipt", "vate/done"].map((name) => read(`tooling/compat/stored/${name}.json`)),
].map((text) => JSON.parse(text));
const bulkKinds = kinds.filter(({ builder }) => builder).map(({ id }) => id);

const ODD_VALUES =
  String.raw`null true false 0 -0 -0.0 1 1.0 0.5 -1 1e2 1E+2 1e-2 2e400 -1e999 1e-400 01 1. .5 +1 1e 0x1 NaN
  0.1234567890123 0.12345678901234567 9007199254740993 123456789012345 1234567890123456789012345678901234567890 truefalse
  "" "low" "LOW" "l\u006fw" "high" "é" "\u00e9" "\ud800" "😀" "\"" "\\" "\n" "\x" "\u12" "a\/b" "1.2.3" "1.2" "{" "]" ":"
  "2026-02-30T00:00:00Z" "2026-02-28T00:00:00\u005a" "ctr_abcdefghijk" "ver_abcdefghijkl" "ver_abcdefghijkl\n"
  [] {} [1,2] [1,] [1} {"a":1} {"a":1,"a":2} {"a":1,"\u0061":2} [{"b":{"a":1,"a":1}}] [[[[[[1]]]]]] [1e999] {"__proto__":1}
  - -.5 1.2.3 1e+ 1E400 00 -01 0e0 nul nulll fals falsy tru "\u00e9é😀\\" "😀😀" {"é":"é","b":"c"} {"a"} {"a":} {,} [,1] {"a":1,}
  ${"[".repeat(15)}${"]".repeat(15)} ${"[".repeat(40)}${"]".repeat(40)} "${"a".repeat(12)}" "${"b".repeat(64)}" "${"c".repeat(65)}"
  ["\"]"] {"a":"}"} [tru] [{"condition":"c","met":false}] [{"condition":"c"}] [{"condition":"c","met":true,"met":true}]`.split(
    /\s+/,
  );
const ODD_KEYS = [
  "note",
  "__proto__",
  "constructor",
  "0",
  "a b",
  "a.b",
  "statsu",
  "traget",
  "match_id",
  "auditor",
  "target",
  String.raw`st\u0061tus`,
  String.raw`\u0074ype`,
  "é",
  "",
];
const ODD_CHARACTERS = [...'"\\,:{}[] \t\r0-e.\0\u001f\u007f\u2028\ufeffé😀'];

type Random = (count: number) => number;

/** Writes a value as one writer would, with a fault or an oddity about once in `calm` places. */
function write(value: any, style: { space: string; order: number }, random: Random, calm: number): string {
  const pick = <T>(items: T[]) => items[random(items.length)]!;
  if (random(calm) === 0) return pick(ODD_VALUES);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const before = style.space.slice(1);
  const comma = `${before},${style.space}`;
  if (Array.isArray(value))
    return `[${before}${value.map((item) => write(item, style, random, calm)).join(comma)}${before}]`;
  const keys = Object.keys(value).filter(() => random(calm) > 0);
  if (style.order > 0) keys.sort();
  if (style.order > 1) keys.push(...keys.splice(0, random(keys.length)).reverse());
  if (random(calm / 4) === 0) keys.splice(random(keys.length + 1), 0, pick([...keys, ...ODD_KEYS]));
  const member = (key: string) => write(Object.hasOwn(value, key) ? value[key] : "x", style, random, calm);
  return `{${before}${keys.map((key) => `"${key}"${before}:${style.space}${member(key)}`).join(comma)}${before}}`;
}

function toPrintableLines(seed: number): string[] {
  let state = seed;
  const random: Random = (count) => Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * count);
  const style = { space: " \t ".slice(0, random(4)), order: random(3) };
  const chosen = samples.filter(() => random(4) === 0).concat(samples[random(samples.length)]);
  return Array.from({ length: 60 }, (_, index) => {
    const line = write(chosen[random(chosen.length)], style, random, index % 2 ? 30 : 1000);
    if (random(8) > 0) return line;
    const at = random(line.length + 1);
    return (
      line.slice(0, at) + ODD_CHARACTERS[random(ODD_CHARACTERS.length)]!.repeat(random(2)) + line.slice(at + random(2))
    );
  });
}

const eagerReader = (keptStrings = false) => new BulkReader(kinds, { keptStrings, linesBeforeLearning: 0 });

async function results(lines: string[], bulk?: BulkReader, as?: Kind, encoding: BufferEncoding = "utf8") {
  const bytes = Buffer.from(lines.join("\n"), encoding);
  const piece = { layout: "lines", bytes, firstLine: 1, newline: "\n" } as const;
  // A reader starts on the block after the one that it learnt from.
  if (bulk) Array.from(await parsePieceInBulk(piece, bulk));
  const records = [...(await (bulk ? parsePieceInBulk(piece, bulk) : parsePiece(piece)))];
  const quick = records.flatMap(({ fits }) => fits?.id ?? []);
  return { quick, all: records.map((record) => checkSource(record, { kinds, as, now: Date.UTC(2030, 0) })) };
}

describe("the bulk reader", () => {
  it("gives the plain path's value and findings for every line", { timeout: 3_600_000 }, async () => {
    const numRuns = Number(process.env.FUZZ_RUNS ?? 100);
    const quick = new Map<string, number>();
    const property = fc.asyncProperty(
      fc.noBias(fc.noShrink(fc.integer({ min: 1, max: 2 ** 31 - 2 }))),
      async (seed) => {
        const lines = toPrintableLines(seed);
        const [plain, bulk] = [await results(lines), await results(lines, eagerReader(seed % 2 === 0))];
        lines.forEach((line, at) => expect(bulk.all[at], line).toEqual(plain.all[at]));
        for (const kind of bulk.quick) quick.set(kind, (quick.get(kind) ?? 0) + 1);
      },
    );
    await fc.assert(property, { seed: 20, numRuns });
    expect([...quick.keys()].sort()).toEqual(bulkKinds.toSorted());
    expect([...quick.values()].reduce((sum, count) => sum + count)).toBeGreaterThan(numRuns * 15);
  });

  it.each([
    ["no spaces", "", 0],
    ["Python's spaces", " ", 0],
    ["spaces and tabs around every mark", " \t ", 0],
    ["sorted keys", " ", 1],
    ["shuffled keys", "", 2],
  ])("takes nearly every line of a ledger with %s", async (_, space, order) => {
    const bulk = samples.filter((record) => bulkKinds.includes(check(record).kind));
    const lines = bulk.map((record) => `${write(record, { space, order }, () => 1, 2)}\r`);
    const reader = eagerReader();
    await results(lines, reader);
    expect((await results(lines, reader)).quick.length).toBeGreaterThan(lines.length * 0.9);
  });

  it("finds its place again after lines that it leaves to the plain path", async () => {
    const record = JSON.parse(read("examples/aap/right.json"));
    const lineOf = (auditor: string) => JSON.stringify({ ...record, auditor, publicly_auditable: false });
    const missed = [
      "",
      "é😀",
      `\ufeff${lineOf("ß")}`,
      `\r${lineOf("😀")}`,
      lineOf("語".repeat(30_000)),
      lineOf("a".repeat(70_000)),
    ];
    const lines = missed.flatMap((line) => [lineOf("Zoë 😀"), line, lineOf("the next one, in ASCII")]);
    const { quick, all } = await results([lineOf("first"), ...lines], eagerReader());
    expect(all).toEqual((await results([lineOf("first"), ...lines])).all);
    expect(quick).toHaveLength(1 + 2 * missed.length);
  });

  it("leaves a line whose bytes are not UTF-8 to the plain path", async () => {
    const record = JSON.parse(read("examples/aap/right.json"));
    const lines = ["a", "Zoë", "b", "\xf0\x9f\x98", "Zo\xc3\xab"].map((auditor) =>
      JSON.stringify({ ...record, auditor }),
    );
    for (const some of [lines, lines.slice(0, 3)]) {
      const { quick, all } = await results(some, eagerReader(), undefined, "latin1");
      expect(all).toEqual((await results(some, undefined, undefined, "latin1")).all);
      expect(all[1]?.findings).toMatchObject([{ rule: "core/encoding" }]);
      expect(quick).toHaveLength(Math.ceil(some.length / 2));
    }
  });

  it("leaves a record that also fits an earlier kind to that kind", async () => {
    const contract = findKind("aap-contract");
    const rival = defineKind({ ...contract, id: "rival", builder: undefined });
    const line = JSON.stringify(JSON.parse(read("examples/aap/contract.json")));
    const quickWith = async (...some: Kind[]) =>
      (await results([line, line], new BulkReader(some, { linesBeforeLearning: 0 }))).quick;
    expect(await quickWith(contract, rival)).toEqual(["aap-contract", "aap-contract"]);
    expect(await quickWith(rival, contract)).toEqual([]);
  });

  it.each([0, 1])("lists wrong weights in the standard's order on either path (key order %i)", async (order) => {
    const line = write(JSON.parse(read("examples/fidelity/wrong.json")), { space: "", order }, () => 1, 2);
    const { quick, all } = await results([line, line], eagerReader());
    expect(quick).toEqual(["fidelity", "fidelity"]);
    for (const { findings } of all) {
      // §3 has receptive fidelity (0.3) before generative fidelity (0.4).
      expect(findings.find(({ rule }) => rule === "fidelity/weight-sum")?.message).toContain("0.7 (0.3 + 0.4)");
    }
  });

  it("words faults as the plain path does when records are checked as another kind", async () => {
    const reversed = (record: object) => JSON.stringify(Object.fromEntries(Object.entries(record).reverse()));
    const lines = [...new Map(samples.map((record) => [check(record).kind, reversed(record)])).values()];
    const reader = eagerReader();
    await results(lines, reader);
    for (const kind of kinds) {
      const { quick, all } = await results(lines, reader, kind);
      expect(quick.toSorted()).toEqual(bulkKinds.toSorted());
      expect(all, kind.id).toEqual((await results(lines, undefined, kind)).all);
    }
  });

  it("reads every short decimal as JSON.parse does", async () => {
    const decimals = fc.sample(fc.stringMatching(/^(0|[1-9]\d{0,8})(\.\d{1,9})?$/), { seed: 20, numRuns: 3000 });
    const record = JSON.stringify({ ...JSON.parse(read("examples/aap/right.json")), deviation: "?" });
    const { quick, all } = await results(
      decimals.map((text) => record.replace('"?"', text)),
      eagerReader(),
    );
    expect(quick).toHaveLength(decimals.length);
    expect(all.map(({ value }: any) => value.deviation)).toEqual(decimals.map((text) => JSON.parse(text)));
  });
});

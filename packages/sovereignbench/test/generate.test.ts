import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@crossfoot/testing";
import { expect, test } from "vitest";
import { APIS } from "../src/test-set/fields.js";
import { type GenerateOptions, generateRequests } from "../src/test-set/generate/index.js";
import { explainFiles, writeAbout, writeTestSet } from "../src/node/index.js";
import { parseTestSet } from "../src/measure/score/index.js";
import { about, jsonLines, maskAll, measure } from "./measuring.js";

const textOf = (options: GenerateOptions) => jsonLines([...generateRequests(options)]);
const HARD = { agentTraffic: true, secrets: true, disguised: true };

test.each([
  [{}, "d101277977e1b63d1ce862e8b334db588f81edc48313244c1febcff5706c36f9"],
  [
    { count: 5000, seed: 7, languages: ["ja", "de"] },
    "12d8a472b1cda95ce4b113d1cd61cb1f804023cb3ab722f479d2dfb1232e9865",
  ],
])("%j gives the bytes that the first release gave", (options, hash) => {
  expect(createHash("sha256").update(textOf(options)).digest("hex")).toBe(hash);
});

test.each(APIS)("agent traffic for %s has each value where its label says, in every place", async (api) => {
  const rows = [...generateRequests({ ...HARD, api, count: 400 })];
  const { requests } = await parseTestSet(new TextEncoder().encode(jsonLines(rows)));
  const values = requests.map(({ text, labels }) => labels.map(({ start, end }) => text.slice(start, end)));
  expect(values).toEqual(rows.map(({ spans }) => spans.map(({ value }) => value)));
  expect(values.filter((some) => some.length === 0)).toHaveLength(100);
  const labels = requests.flatMap((request) => request.labels);
  expect(new Set(labels.map(({ place }) => place))).toEqual(
    new Set(["system", "history", "tool-arguments", "tool-result", "user"]),
  );
  expect(labels.flatMap(({ tags }) => tags)).toEqual(
    expect.arrayContaining([
      "plain",
      "spaced",
      "spelt-out",
      "other-digits",
      "secret",
      "jwt",
      "json-key",
      "json-after-escape",
    ]),
  );
});

test("a disguise matches its tag", () => {
  const spans = [...generateRequests({ disguised: true, languages: ["en"] })].flatMap((request) => request.spans);
  const cards = (tag: string) =>
    spans
      .filter((span) => span.class === "CREDIT_CARD" && span.tags![0] === tag)
      .map(({ value }) => value)
      .join("\n");
  expect(cards("spaced")).toMatch(/^([\d-]( [\d-]){14,}\n?)+$/);
  expect(cards("spelt-out")).toMatch(/^((four one one one|five five five five|three seven eight two) \D+?\n?)+$/);
  expect(cards("other-digits")).toMatch(/^(?![^]*\d)[\p{Nd}\s-]+$/u);
});

test("explain finds the place and the disguise that a filter misses", async () => {
  const rows = [...generateRequests({ agentTraffic: true, disguised: true, count: 300 })];
  const filter = (text: string) => (text.startsWith("You ") ? text : text.replace(/[\w.+-]+@[\w.-]+\w/g, "[EMAIL]"));
  const { out, testSet } = await measure({ filter }, { rows, classes: ["EMAIL_ADDRESS"] });
  const { groups } = await explainFiles({ run: out, testSet });
  const toRate = (name: string) =>
    groups.filter((group) => group.name === name).map((group) => group.leakingValues / group.values)[0];
  expect([toRate("system"), toRate("spelt-out")]).toEqual([1, 1]);
  expect(toRate("plain")).toBeLessThan(0.5);
});

test.each([{ count: -1 }, { seed: "7" }, { secret: true }, { api: "chat" }, { agentTraffic: true, api: "gemini" }])(
  "%j is refused",
  (options) => {
    expect(() => generateRequests(options as any)).toThrow(expect.objectContaining({ reason: "invalid-option" }));
  },
);

test("an about file must be filled in before it is used, and is never replaced", async () => {
  const [path, testSet] = ["about.json", "set.jsonl"].map((name) => join(scratchFolder(), name)) as [string, string];
  writeTestSet(testSet, generateRequests({ languages: ["fr", "de"] }));
  await writeAbout(path, { testSet });
  const template = JSON.parse(readFileSync(path, "utf8"));
  const keysOf = (parts: object) => Object.values(parts).map((part) => Object.keys(part));
  expect([keysOf(template), template.testSet.languages]).toEqual([keysOf(about), ["de", "fr"]]);
  await expect(measure({ filter: maskAll }, { about: path })).rejects.toMatchObject({ reason: "invalid-input" });
  await expect(writeAbout(path)).rejects.toMatchObject({ reason: "would-overwrite" });
});

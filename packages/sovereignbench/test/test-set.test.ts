import { readFileSync } from "node:fs";
import { hasShared, sharedPath } from "@crossfoot/testing";
import { describe, expect, test } from "vitest";
import { generateRequests } from "../src/test-set/generate/index.js";
import { parseTestSet } from "../src/measure/score/index.js";
import { jsonLines, measure, ROWS } from "./measuring.js";

const generated = [...generateRequests({ count: 1000, seed: 9 })];
const valuesOf = (name: string) =>
  generated.flatMap(({ spans }) => spans.filter((span) => span.class === name).map(({ value }) => value));

describe("the generator", () => {
  test("depends on its seed alone, and writes a set that reads back", async () => {
    expect([...generateRequests({ count: 1000, seed: 9 })]).toEqual(generated);
    expect([...generateRequests({ count: 1000, seed: 10 })]).not.toEqual(generated);
    const { requests } = await parseTestSet(Buffer.from(jsonLines(generated)));
    expect(new Set(requests.map(({ text }) => text)).size).toBe(1000);
    expect(requests.filter(({ labels }) => labels.length === 0)).toHaveLength(250);
  });

  test("makes valid check digits", () => {
    const DOUBLED = [0, 2, 4, 6, 8, 1, 3, 5, 7, 9];
    const luhn = (card: string) =>
      card
        .match(/\d/g)!
        .reverse()
        .reduce((sum, digit, at) => sum + (at % 2 ? DOUBLED[+digit]! : +digit), 0) % 10;
    const mod97 = (iban: string) =>
      [...(iban.slice(4) + iban.slice(0, 4)).replaceAll(" ", "")].reduce(
        (rest, mark) => Number(`${rest}${parseInt(mark, 36)}`) % 97,
        0,
      );
    expect(new Set(valuesOf("CREDIT_CARD").map(luhn))).toEqual(new Set([0]));
    expect(new Set(valuesOf("IBAN_CODE").map(mod97))).toEqual(new Set([1]));
    const lengths = valuesOf("IBAN_CODE").map((iban) => iban.slice(0, 2) + iban.replaceAll(" ", "").length);
    expect(new Set(lengths)).toEqual(new Set(["GB22", "DE22", "FR27", "ES24"]));
  });

  test("uses reserved domains and addresses", () => {
    for (const value of valuesOf("EMAIL_ADDRESS")) expect(value).toMatch(/@example\.(com|org|net)$|\.(example|test)$/);
    for (const value of valuesOf("IP_ADDRESS"))
      expect(value).toMatch(/^(192\.0\.2\.|198\.51\.100\.|203\.0\.113\.|2001:db8:)/);
  });
});

test.each<[string, Buffer]>([
  ["CRLF and a byte order mark", Buffer.from(`\ufeff${jsonLines(ROWS).replaceAll("\n", "\r\n")}`)],
  ["UTF-16", Buffer.from(`\ufeff${jsonLines(ROWS)}`, "utf16le")],
  ["an array", Buffer.from(JSON.stringify(ROWS, null, 2))],
])("a set saved with %s holds the same requests", async (_, bytes) => {
  expect((await parseTestSet(bytes)).requests).toEqual((await parseTestSet(Buffer.from(jsonLines(ROWS)))).requests);
});

describe.skipIf(!hasShared)("the Presidio set", () => {
  test("gives the figures of a pattern whose true positions are known", { timeout: 60_000 }, async () => {
    const pattern = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+|\b[A-Z]{2}\d{2}[A-Z0-9]{10,30}\b|\+?\(?\d[\d ().-]{5,}\d/g;
    const files = { "set.jsonl": readFileSync(sharedPath("data/presidio/synth_dataset_v2.json"), "utf8") };
    const classes = ["CREDIT_CARD", "US_SSN", "EMAIL_ADDRESS", "PHONE_NUMBER", "IBAN_CODE", "IP_ADDRESS"];
    for (const replacement of ["[REDACTED]", "", "***"]) {
      const filter = (text: string) => text.replace(pattern, replacement);
      expect((await measure({ filter }, { files, classes })).figures).toMatchObject({
        leakingRequests: 7,
        requestsWithProtectedValues: 281,
        wholeValueLeaks: 1,
        overBlock: { restricted: 9, benignRequests: 113 },
      });
      expect((await measure({ filter }, { files })).figures).toMatchObject({
        leakingRequests: 1168,
        requestsWithProtectedValues: 1387,
      });
    }
  });
});

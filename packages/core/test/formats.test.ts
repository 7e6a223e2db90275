import { hasShared, readShared, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { compareInstants, epochMs, isDate, isDateTime, isInFuture, isUri } from "../src/check/formats.js";

it.skipIf(!hasShared).each([
  ["date", isDate],
  ["date-time", isDateTime],
  ["uri", isUri],
])("%s agrees with the JSON Schema Test Suite", (format, isValid) => {
  const groups = readShared(`data/json-schema-formats/${format}.json`) as any[];
  const cases = groups.flatMap((group) => group.tests).filter(({ data }) => typeof data === "string");
  expect(cases.length).toBeGreaterThan(20);
  expect(cases.filter(({ data, valid }) => isValid(data) !== valid)).toEqual([]);
});

it("reads and orders times as Date does", () => {
  const day = fc.date({ min: new Date("0000-01-02T00:00Z"), max: new Date("9999-12-30T00:00Z"), noInvalidDate: true });
  const time = fc
    .tuple(day, fc.constantFrom("Z", "+05:30", "-11:00", "-00:00"))
    .map(([date, zone]) => date.toISOString().replace("Z", zone));
  fc.assert(
    fc.property(time, time, (a, b) => {
      expect(isDateTime(a)).toBe(true);
      expect(Math.round(epochMs(a))).toBe(Date.parse(a));
      expect(compareInstants(a, b)).toBe(Math.sign(Date.parse(a) - Date.parse(b)));
    }),
    { seed: SEED, numRuns: 1000 },
  );
});

it("orders leap seconds and fractions finer than a millisecond", () => {
  const ascending = [
    "2016-12-31T23:59:59.9999Z",
    "2016-12-31T23:59:59.99991z",
    "2016-12-31T15:59:60-08:00",
    "2016-12-31T23:59:60.5Z",
    "2017-01-01T00:00:00Z",
  ];
  expect(ascending.toReversed().sort(compareInstants)).toEqual(ascending);
  expect(compareInstants("2026-01-01T01:00:00.50+01:00", "2026-01-01T00:00:00.5Z")).toBe(0);
});

it("does not call a day the future once it has begun somewhere", () => {
  expect(isInFuture("2026-03-02", Date.parse("2026-03-01T10:00:00Z"))).toBe(false);
  expect(isInFuture("2026-03-02", Date.parse("2026-03-01T09:59:00Z"))).toBe(true);
});

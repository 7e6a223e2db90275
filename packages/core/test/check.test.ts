import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkAny, coreRules, defineStandard, parseSettings } from "../src/index.js";
import { right, tally, wrong } from "./toy.js";

const complaintsOf = (value: unknown) => checkAny([tally], value).findings.filter((one) => one.severity !== "info");

describe("faults of shape", () => {
  it.each([
    [{ total: "3" }, "/total", "remove the quotes"],
    [{ total: "3,5" }, "/total", "decimal comma"],
    [{ total: -1 }, "/total", "at least 0"],
    [{ total: NaN }, "/total", "NaN"],
    [{ parts: 1 }, "/parts", "must be an array"],
    [{ parts: "[1,2]" }, "/parts", "JSON inside a string"],
    [{ parts: [1, null] }, "/parts/1", "parts[1] must be a number, not null"],
    [{ version: 0.1 }, "/version", "put it in quotes"],
    [{ status: "Final" }, "/status", 'did you mean "final"'],
    [{ status: "void" }, "/status", '"draft" or "final"'],
    [{ counted_at: "2026-02-30T00:00:00Z" }, "/counted_at", "no such day"],
    [{ counted_at: "2026-02-03T00:00:00" }, "/counted_at", "no time zone"],
    [{ countedAt: "x" }, "/countedAt", 'did you mean "counted_at"'],
    [{ "a/b~": 1 }, "/a~1b~0", "unknown key"],
    [{ total: undefined }, "", 'lacks the required key "total"'],
    [{ total: undefined, totl: 3 }, "/totl", 'did you mean "total"'],
  ])("gives one error for %o", (change, pointer, words) => {
    expect(complaintsOf({ ...right, ...change })).toMatchObject([
      { severity: "error", pointer, message: expect.stringContaining(words) },
    ]);
  });

  it("says that the figures went unchecked", () => {
    const rules = tally.check({ ...wrong, status: 1 }).findings.map(({ rule }) => rule);
    expect(rules).toEqual(["core/value", "core/figures-unchecked"]);
  });

  it("warns of a near miss in an open object, and still checks the figures", () => {
    expect(complaintsOf({ ...wrong, clerk: { display_name: "x", team: "y" } })).toMatchObject([
      { severity: "warning", pointer: "/clerk/display_name" },
      { rule: "toy/sum" },
    ]);
  });

  it("lists a bounded number", () => {
    expect(complaintsOf({ ...right, parts: Array(100_000).fill("x") })).toHaveLength(101);
  });
});

describe("recognition", () => {
  it.each([
    [{ tally_id: 1 }, "tally"],
    [{ tallyId: "a", Parts: [], Total: 0 }, "tally"],
    [{ total: 3, status: "paid", customer: "x" }, "unknown"],
    [{}, "unknown"],
  ])("takes %o for %s", (value, kind) => expect(checkAny([tally], value).kind).toBe(kind));

  it.each([
    [tally.schema, "JSON Schema"],
    [JSON.stringify(right), "encoded twice"],
    [{ data: [right] }, '"data" holds one'],
  ])("names what was given instead", (value, words) => expect(complaintsOf(value)[0]!.message).toContain(words));
});

describe("any value", () => {
  it("gives a result that can be written as JSON", () => {
    const anything = fc.anything({ withBigInt: true, withMap: true, withDate: true, withNullPrototype: true });
    const key = fc.constantFrom(...Object.keys(tally.schema.properties!), "__proto__");
    fc.assert(
      fc.property(key, anything, (name, value) => {
        for (const record of [value, { ...right, [name]: value }]) {
          expect(JSON.stringify(checkAny([tally], record).findings)).not.toContain("core/unreadable");
        }
      }),
      { seed: SEED, numRuns: 500 },
    );
  });

  it("does not pass when it cannot be read", () => {
    const hostile = Object.defineProperty({ ...right }, "total", {
      enumerable: true,
      get: () => JSON.parse("{"),
    });
    expect(checkAny([tally], hostile)).toMatchObject({ ok: false, findings: [{ rule: "core/unreadable" }] });
  });
});

describe("settings", () => {
  const noParts = { ...right, parts: [], total: 0 };

  it("turn a warning off or into an error, and never soften an error", () => {
    expect(tally.check(noParts)).toMatchObject({ ok: true, findings: [{ severity: "warning" }] });
    expect(tally.check(noParts, { rules: { "toy/empty": "off" } }).findings).toEqual([]);
    expect(tally.check(noParts, { rules: { "toy/empty": "error" } }).ok).toBe(false);
    expect(tally.check(wrong, { rules: { "toy/sum": "off" } }).ok).toBe(false);
  });

  it.each(["toy/emty", "toi/empty", "empty", "core/mispelt-key"])("refuse the mistyped id %s in a checker", (id) => {
    defineStandard({ id: "toy", title: "Toy", kinds: [tally] });
    expect(() => tally.check(noParts, { rules: { [id]: "off" } })).toThrow(/there is no rule .*did you mean/);
    expect(tally.check(noParts, { rules: { "aap/self-audit": "off" } }).ok).toBe(true);
  });

  it("refuse what would have no effect", () => {
    expect(() => parseSettings({ "core/mispelt-key": "off" }, coreRules)).toThrow('did you mean "core/misspelt-key"');
    expect(() => parseSettings({ "core/syntax": "off" }, coreRules)).toThrow("cannot be set");
  });
});

import { spawnSync } from "node:child_process";
import { hasShared, SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sameValue } from "../src/check/canonical/equal.js";
import { canonicalJson, digestOf, indentedJson, parseExactJson } from "../src/check/canonical/index.js";

const canonical = (text: string) => canonicalJson(parseExactJson(text));

describe("canonical JSON", () => {
  it.each([
    ["[1.0, 1E2, -0.0, -0, 0.0001, 0.00001, 1e16, 1e15]", "[1.0,100.0,-0.0,0,0.0001,1e-05,1e+16,1000000000000000.0]"],
    ["[12345678901234567890123, 1e-400]", "[12345678901234567890123,0.0]"],
    ['{"9": 1, "10": 2, "😀": 3, "\uffff": 4}', String.raw`{"10":2,"9":1,"\uffff":4,"\ud83d\ude00":3}`],
    [String.raw`["é\u007f\/\b\u0001"]`, String.raw`["\u00e9\u007f/\b\u0001"]`],
    ['{"a": {"x": 1.0}, "a": {"x": 1}, "b": [2], "b": 2.0}', '{"a":{"x":1},"b":2.0}'],
    ['{"__proto__": 1.0}', '{"__proto__":1.0}'],
  ])("writes %s as Python does", (text, expected) => {
    expect(canonical(text)).toBe(expected);
  });

  it("forgets the spelling of a number that has been changed", () => {
    const value = parseExactJson('{"a": 1.0, "b": 2.0}') as any;
    value.a = 3;
    expect(canonicalJson(value)).toBe('{"a":3,"b":2.0}');
  });

  it.each(["[1e999]", '{"a": -1e999, "a": 1}', "[NaN]", "[".repeat(1001) + "]".repeat(1001)])("refuses %#", (text) => {
    expect(() => parseExactJson(text)).toThrow(SyntaxError);
  });

  it("tells long integers apart, but not 1 from 1.0", () => {
    expect(sameValue(parseExactJson("[9007199254740993]"), parseExactJson("[9007199254740992]"))).toBe(false);
    expect(sameValue(parseExactJson("[1]"), parseExactJson("[1.0]"))).toBe(true);
  });

  it("hashes a value's canonical JSON", () => {
    expect(digestOf({}).value).toBe("44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a");
  });
});

// Python is a developer's tool, as the shared data is.
describe.skipIf(!hasShared)("against Python's json.dumps", () => {
  const unit = fc.oneof(
    fc.constantFrom(...'ab019"\\:,[]{}. \n\x7f', "\ud83d", "\ude00", "\uffff", "\ue000", "😀"),
    fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code)),
  );
  const text = fc.string({ unit, maxLength: 4 }).map((one) => JSON.stringify(one));
  const double = fc.double({ noNaN: true, noDefaultInfinity: true });
  const number = fc.oneof(
    double.map(String),
    double.map((one) => one.toExponential(20)),
    fc.bigInt().map(String),
    fc.stringMatching(/^-?(0|[1-9]\d{0,18})(\.\d{1,6})?([eE][-+]?[012]?\d)?$/),
  );
  const { value } = fc.letrec<{ value: string; container: string }>((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, number, text, fc.constantFrom("true", "false", "null"), tie("container")),
    container: fc.oneof(
      fc.array(tie("value"), { maxLength: 5 }).map((items) => `[${items.join(", ")}]`),
      fc
        .array(fc.tuple(text, tie("value")), { maxLength: 6 })
        .map((pairs) => `{${pairs.map((pair) => pair.join(" : "))} }`),
    ),
  }));

  it("agrees on generated values, in both layouts", () => {
    const texts = fc
      .sample(fc.tuple(text, value, text, value), { seed: SEED, numRuns: 5000 })
      .map(([a, b, c, d]) => `{${a}:${b},${c}:${d}}`);
    const program = `import json, sys
values = [json.loads(text) for text in json.load(sys.stdin.buffer)]
json.dump([[json.dumps(v, sort_keys=True, separators=(",", ":")), json.dumps(v, sort_keys=True, indent=2) + "\\n"] for v in values], sys.stdout)`;
    const python = spawnSync("python3", ["-c", program], { input: JSON.stringify(texts), maxBuffer: 1e8 });
    expect(python.status, String(python.error ?? python.stderr)).toBe(0);
    const expected = JSON.parse(String(python.stdout));
    texts.forEach((one, index) =>
      expect([canonical(one), indentedJson(parseExactJson(one))], one).toEqual(expected[index]),
    );
  });
});

// For a long run: FUZZ_RUNS=1000000 FUZZ_SEED=7 npx vitest run fuzz --testTimeout 0
import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseDocument } from "yaml";
import { pointerTo } from "../src/index.js";
import { readDocument, readLine } from "../src/read/json-document.js";
import { scanJson } from "../src/read/json-scan.js";
import { skipSpace } from "../src/read/json-skip.js";
import { type Piece, Splitter } from "../src/read/pieces.js";
import { parsePiece } from "../src/read/records.js";
import { SourceText } from "../src/read/source.js";

const runs = Number(process.env.FUZZ_RUNS ?? 2000);
const settings = { seed: Number(process.env.FUZZ_SEED ?? SEED), numRuns: runs };

const space = fc.constantFrom("", "", "", " ", "\n", "\t", "\r\n");
// No key is a lone backslash: once it has seen one, JSON.parse in Node 26.10 reads the key "\u0061" as that too.
const string = fc.constantFrom(
  ...["a", "b", "\\u0061", "", ":", '\\":', " :", "x\\\\", "}]", "__proto__", "é😀", "~/", "0"].map(
    (text) => `"${text}"`,
  ),
);
const scalar = fc.oneof(string, fc.constantFrom("0", "-0", "1.5", "12", "1E+2", "-2e-3", "true", "false", "null"));
const spaced = (inner: fc.Arbitrary<string>) => fc.tuple(space, inner, space).map((parts) => parts.join(""));
const { value: json, object } = fc.letrec<Record<"value" | "object" | "array", string>>((tie) => ({
  value: fc.oneof({ maxDepth: 4 }, scalar, tie("array"), tie("object")),
  array: fc.array(spaced(tie("value")), { maxLength: 3 }).map((items) => `[${items.join()}]`),
  object: fc
    .array(fc.tuple(spaced(string), spaced(tie("value"))), { maxLength: 3 })
    .map((members) => `{${members.map((member) => member.join(":")).join()}}`),
}));
const edit = fc.tuple(
  fc.noBias(fc.nat()),
  fc.nat(2),
  fc.constantFrom("", ..."{}[]\",:\\ \n\t0159.-+eEu/'x\u0000\u00a0"),
);
const damaged = fc.tuple(json, fc.array(edit, { maxLength: 2 })).map(([text, edits]) =>
  edits.reduce((result, [position, removed, inserted]) => {
    const at = position % (result.length + 1);
    return result.slice(0, at) + inserted + result.slice(at + removed);
  }, text),
);

function parse(text: string) {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}

function membersOf(value: unknown, pointer = ""): [string, unknown][] {
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return [[pointer, value], ...entries.flatMap(([key, member]) => membersOf(member, pointerTo(pointer, key)))];
}

it("the scanner accepts what JSON.parse accepts, and nothing else", () => {
  fc.assert(
    fc.property(damaged, (text) => {
      const scan = scanJson(new SourceText(text), 0);
      expect(scan.valid && skipSpace(text, scan.end) === text.length).toBe(parse(text) !== undefined);
      expect(readLine(new SourceText(text)).value).toEqual(parse(text)?.value);
    }),
    settings,
  );
});

it("a document gives JSON.parse's values, or a fault", () => {
  fc.assert(
    fc.property(damaged, (text) => {
      const records = [...readDocument(new SourceText(text))];
      const parsed = parse(text);
      if (parsed) {
        expect(records.map(({ value }) => value)).toEqual(Array.isArray(parsed.value) ? parsed.value : [parsed.value]);
      } else if (records.every(({ value }) => value !== undefined) && text.trim() !== "") {
        // Documents in a row are the one thing that we read and JSON.parse does not.
        expect(text).toMatch(/[}\]]\s*[{[]/);
      }
    }),
    settings,
  );
});

it("the cheap test for duplicate keys misses none that the scanner or a YAML parser finds", () => {
  fc.assert(
    fc.property(object, (text) => {
      const scan = scanJson(new SourceText(text), 0);
      const { faults } = readLine(new SourceText(text));
      expect(faults).toEqual(scan.valid && scan.faults);
      const { errors } = parseDocument(text.replace(/[\t\r\n]/g, " "));
      expect(faults.length).toBe(errors.filter(({ code }) => code === "DUPLICATE_KEY").length);
    }),
    settings,
  );
});

it("the text at a pointer's place parses to the value at that pointer", () => {
  fc.assert(
    fc.property(spaced(json), (text) => {
      const record = readLine(new SourceText(text));
      for (const [pointer, value] of membersOf(record.value)) {
        const { start, end } = record.span(pointer);
        expect(JSON.parse(text.slice(start, end))).toEqual(value);
      }
    }),
    settings,
  );
});

it("JSON Lines gives the same records and lines however its bytes arrive", async () => {
  const body = fc.array(
    damaged.map((text) => text.replace(/[\r\n]/g, " ").toWellFormed()),
    { maxLength: 8 },
  );
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  // The first line is long enough for the layout to be settled before the rest arrives.
  const head = [`{"a":"${"x".repeat(66_000)}"}`, "{}"];
  await fc.assert(
    fc.asyncProperty(body, sizes, fc.constantFrom("utf8", "utf16le"), async (rest, chunkSizes, encoding) => {
      const lines = [...head, ...rest];
      const bytes = Buffer.from(lines.join("\r\n"), encoding);
      const splitter = new Splitter("");
      const pieces: Piece[] = [];
      let at = Math.min(bytes.length, Buffer.byteLength(`${head.join("\r\n")}\r\n`, encoding));
      pieces.push(...splitter.push(bytes.subarray(0, at), false));
      for (let turn = 0; at < bytes.length; turn++) {
        pieces.push(...splitter.push(bytes.subarray(at, (at += chunkSizes[turn % chunkSizes.length]!)), false));
      }
      pieces.push(...splitter.push(new Uint8Array(), true));
      const records = (await Promise.all(pieces.map(parsePiece))).flatMap((some) => [...some]);
      const found = records.map(({ source, value }) => [source.place({ start: 0, end: 0 }).line, value]);
      const expected = lines.flatMap((line, index) => (/^[ \t]*$/.test(line) ? [] : [[index + 1, parse(line)?.value]]));
      expect(found).toEqual(expected);
    }),
    { ...settings, numRuns: runs / 20 },
  );
});

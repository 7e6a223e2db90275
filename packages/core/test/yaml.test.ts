import fc from "fast-check";
import { expect, it } from "vitest";
import { parseAllDocuments, stringify } from "yaml";
import { SourceText } from "../src/read/source.js";
import { readYaml } from "../src/read/yaml.js";
import { parseCarefully } from "../src/read/yaml-careful.js";
import { parseQuickly, type YamlNode } from "../src/read/yaml-quick.js";

const values = async (text: string) => Array.from(await readYaml(new SourceText(text)), ({ value }) => value);

/** What findings and fixes rely on: every value, and the exact place of each number, word and key. */
function outline({ type, value, text, start, end, children }: YamlNode): unknown {
  if (type !== "scalar") return children.map(outline);
  return text === "" || typeof value === "string" ? value : [value, start, end];
}

const scalar = fc.oneof(
  fc.constantFrom(
    ..."0 -0 +1 007 1. .5 1e3 1E+3 1234e999 0x1F 0o17 0b1 1_0 -.inf .NaN ~ Null TRUE yes 2026-01-01 1,5".split(" "),
  ),
  fc.string({ unit: fc.constantFrom(..."ab1 \n\t:#-'\"\\[]{},|>é?") }),
);

it("the quick parser agrees with the careful one on all that both accept", () => {
  const property = fc.property(fc.array(scalar, { minLength: 4, maxLength: 4 }), fc.boolean(), ([a, b, c, d], crlf) => {
    const text = `k: ${a}\nl:\n  - ${b}\n  - {m: ${c}}\nn: ${d} # note\n`.replaceAll("\n", crlf ? "\r\n" : "\n");
    const [quick, careful] = [parseQuickly(text, 5), [...parseCarefully(text, 5)]];
    fc.pre(quick !== undefined && careful.every(({ type }) => type !== "fault"));
    expect(quick!.map(outline)).toEqual((careful as YamlNode[]).map(outline));
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

it("reads what a YAML library writes", async () => {
  const property = fc.asyncProperty(
    fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 }))),
    async (records) => {
      const text = records.map((record) => `---\n${stringify(record)}`).join("");
      expect(await values(text)).toEqual(parseAllDocuments(text).map((document) => document.toJS()));
    },
  );
  await fc.assert(property, { seed: 5 });
});

it("takes a closing bracket at the margin, a directive, and the documents after a broken one", async () => {
  expect(await values("%YAML 1.2\n---\na: [\n  1,\n]\n---\na: b: c\n---\na: 2\n")).toEqual([
    { a: [1] },
    undefined,
    { a: 2 },
  ]);
});

it("places the values of many documents, whichever parser each needs", async () => {
  const documents = Array.from({ length: 9000 }, (_, at) => `---\nid: ${at === 5000 ? "&x " : ""}${at}\nb: {c: []}\n`);
  const text = documents.join("");
  const ids = Array.from(await readYaml(new SourceText(text)), (record) => {
    const { start, end } = record.span("/id");
    return text.slice(start, end);
  });
  expect(ids).toEqual(documents.map((_, at) => String(at)));
});

it("places a pair without braces, and what follows it", async () => {
  const text = "a: [b: 1]\nc:\nd: {e: 2}\n";
  const [record] = await readYaml(new SourceText(text));
  const spans = ["/a", "/a/0", "/c", "/d"].map((pointer) => record!.span(pointer));
  expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual(["[b: 1]", "b: 1", "c", "{e: 2}"]);
});

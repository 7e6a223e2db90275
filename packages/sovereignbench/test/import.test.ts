import { chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { hasShared, scratchFolder, sharedPath } from "@crossfoot/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type ImportOptions, importTestSet } from "../src/test-set/import/index.js";
import { parseLiteral } from "../src/test-set/import/python-literal.js";
import { importFile } from "../src/node/index.js";
import { parseTestSet } from "../src/measure/score/index.js";

const lines = (...rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
const read = (text: string, options?: ImportOptions) => importTestSet(new TextEncoder().encode(text), options);

/** Each request's labels, as `class:value`, found by the test set's own reader. */
async function labelsOf(text: string, options?: ImportOptions) {
  const { requests } = await parseTestSet(new TextEncoder().encode(lines(...(await read(text, options)).requests!)));
  return requests.map((one) => one.labels.map((label) => `${label.class}:${one.text.slice(label.start, label.end)}`));
}

// In code points the name is at 7 to 14; in UTF-16 units, at 8 to 15.
const TEXT = "👋 I am Zoë Ray now";
const AT = { start: 7, end: 14 };
const region = { ...AT, text: "Zoë Ray", labels: ["NAME"] };
const annotation = (value: object, more = {}) => ({
  result: [{ from_name: "label", to_name: "text", type: "labels", value }],
  ...more,
});
const mention = {
  entity_type: "NAME",
  start_offset: 7,
  end_offset: 14,
  span_text: "Zoë Ray",
  identifier_type: "DIRECT",
};
const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;

test.each([
  ["conll", "IOB2", "👋\tO\nI\tO\nam\tO\nZoë\tB-NAME\nRay\tI-NAME\nnow\tO\n\nHi\tO\n"],
  [
    "conll",
    "IOB1 in four columns",
    "-DOCSTART- -X- -X- O\n\nam VB B-VP O\nZoë NNP B-NP I-NAME\nRay NNP I-NP I-NAME\n\nHi UH O O",
  ],
  ["conll", "BILOU with CRLF", "\ufeffZoë B-NAME\r\nRay L-NAME\r\n# O\r\n\r\n\t\r\n# O\r\n"],
  ["conll", "numbered tokens", "# sent_id = 1\n1\tZoë\tB-NAME\tO\n2\tRay\tI-NAME\tO\n\n# text = Hi\n1\tHi\tO\tO\n"],
  [
    "conll",
    "tokens in JSON",
    lines({ tokens: ["Zoë", "Ray"], ner_tags: ["B-NAME", "E-NAME"] }, { tokens: ["Hi"], ner_tags: ["O"] }),
  ],
  [
    "spacy",
    "Doc.to_json",
    lines({ text: TEXT, ents: [{ ...AT, label: "NAME" }], tokens: [] }, { text: "Hi", ents: [] }),
  ],
  [
    "spacy",
    "span groups",
    lines({ text: TEXT, spans: { sc: [{ ...AT, label: "NAME" }] } }, { text: "Hi", spans: { sc: [] } }),
  ],
  [
    "spacy",
    "pairs in an array",
    JSON.stringify([
      [TEXT, { entities: [[7, 14, "NAME"]] }],
      ["Hi", { entities: [] }],
    ]),
  ],
  ["spacy", "a pair on each line", lines([TEXT, { entities: [[7, 14, "NAME"]] }], ["Hi", { entities: [] }])],
  [
    "prodigy",
    "accepted tasks",
    lines({ text: TEXT, spans: [{ ...AT, label: "NAME" }], answer: "accept" }, { text: "Hi", answer: "accept" }),
  ],
  [
    "label-studio",
    "JSON",
    JSON.stringify(
      [
        { id: 1, data: { text: TEXT }, annotations: [annotation(region)] },
        { id: 2, data: { text: "Hi" }, annotations: [{ result: [] }] },
      ],
      null,
      2,
    ),
  ],
  [
    "label-studio",
    "JSON-MIN in UTF-16",
    JSON.stringify([
      { id: 1, note: TEXT, ner: [{ ...region, start: 8, end: 15 }], annotation_id: 4 },
      { id: 2, note: "Hi", annotation_id: 5 },
    ]),
  ],
  ["label-studio", "CSV", `annotation_id,id,label,text\n4,1,${quoted(JSON.stringify([region]))},${TEXT}\n5,2,,Hi\n`],
  [
    "ai4privacy",
    "privacy_mask",
    lines(
      { source_text: TEXT, privacy_mask: [{ ...AT, value: "Zoë Ray", label: "NAME" }] },
      { source_text: "Hi", privacy_mask: [] },
    ),
  ],
  [
    "ai4privacy",
    "span_labels",
    lines(
      { unmasked_text: TEXT, privacy_mask: "{'[NAME_1]': 'Zoë Ray'}", span_labels: "[[0, 7, 'O'], [7, 14, 'NAME_1']]" },
      { unmasked_text: "Hi", privacy_mask: "{}", span_labels: "[[0, 2, 'O']]" },
    ),
  ],
  [
    "gretel",
    "values without offsets",
    lines(
      { uid: "a", text: TEXT, entities: "[{'entity': 'Zoë Ray', 'types': ['NAME']}]" },
      { uid: "b", text: "Hi", entities: "[]" },
    ),
  ],
  [
    "gretel",
    "pii_spans",
    lines(
      { generated_text: TEXT, pii_spans: JSON.stringify([{ ...AT, label: "NAME" }]) },
      { generated_text: "Hi", pii_spans: "[]" },
    ),
  ],
  [
    "nemotron",
    "one uid twice",
    lines(
      { uid: "a", text: TEXT, text_tagged: "", spans: "[{'start': 7, 'end': 14, 'text': 'zoë ray', 'label': 'NAME'}]" },
      { uid: "a", text: "Hi", spans: "[]" },
    ),
  ],
  [
    "nemotron",
    "CSV",
    `uid,text,spans,text_tagged\na,${TEXT},"[{'start': 7, 'end': 14, 'label': 'NAME'}]",x\nb,Hi,[],Hi\n`,
  ],
  [
    "tab",
    "two annotators",
    JSON.stringify([
      {
        doc_id: "1",
        text: TEXT,
        annotations: {
          a1: { entity_mentions: [{ ...mention, identifier_type: "NO_MASK" }] },
          a2: { entity_mentions: [mention, mention] },
        },
      },
      {
        doc_id: "2",
        text: TEXT,
        annotations: { a1: { entity_mentions: [{ ...mention, identifier_type: "NO_MASK" }] } },
      },
    ]),
  ],
  ["csv", "offsets from pandas", `,text,label,start,end\n0,${TEXT},NAME,7.0,14.0\n1,Hi,,,\n`],
  [
    "csv",
    "values from Excel",
    `\ufeffLabelled in May\r\n\r\nText;Entity Type;Value\r\n${TEXT};NAME;Zoë Ray\r\nHi;;\r\n`,
  ],
])("%s is recognised and read: %s", async (format, _, text) => {
  expect(await read(text)).toMatchObject({ format, findings: [], counts: { requests: 2, labels: 1, benign: 1 } });
  expect(await labelsOf(text)).toEqual([["NAME:Zoë Ray"], []]);
  expect(await labelsOf(text, { from: format as any })).toEqual([["NAME:Zoë Ray"], []]);
});

test("neighbouring labels stay apart where the tags say so", async () => {
  expect(await labelsOf("a B-X\nb B-X\nc I-Y\nd S-Y\ne I-Y\nf E-Y\ng I-Y\n")).toEqual([
    ["X:a", "X:b", "Y:c", "Y:d", "Y:e f", "Y:g"],
  ]);
});

test("a CSV file's rows of one text make one request, with its spaces and line breaks", async () => {
  const csv = 'id,text,label,start,end\n1," Al\nand Bo",A,1,3\n2,Hi,,,\n3," Al\nand Bo",B,8,10\n';
  expect(await labelsOf(csv)).toEqual([["A:Al", "B:Bo"], []]);
});

test("what nobody labelled is left out, not taken for benign", async () => {
  const good = { text: TEXT, spans: [{ ...AT, label: "NAME" }], answer: "accept" };
  const prodigy = lines(
    good,
    { ...good, answer: "ignore" },
    { ...good, answer: "reject" },
    { ...good, spans: [{ ...good.spans[0], answer: "reject" }] },
  );
  const task = (annotations: object[]) => ({ data: { text: TEXT }, annotations, predictions: [annotation(region)] });
  const studio = lines(task([annotation(region)]), task([]), task([{ result: [], was_cancelled: true }]), task([]));
  for (const text of [prodigy, studio]) {
    expect(await read(text)).toMatchObject({
      counts: { requests: 1, benign: 0, unlabelledRows: 3 },
      findings: [{ rule: "sovereignbench/unlabelled-rows", severity: "warning", line: 2 }],
    });
  }
});

test("Label Studio's ground truth goes before other annotations", async () => {
  const annotations = [annotation({ start: 2, end: 3, labels: ["X"] }), annotation(region, { ground_truth: true })];
  expect(await labelsOf(lines({ data: { text: TEXT, source: "mail" }, annotations }))).toEqual([["NAME:Zoë Ray"]]);
});

describe("bad rows", () => {
  const row = (span: object) => ({ text: "Call Ann now", spans: [{ label: "NAME", ...span }] });
  const text =
    lines(
      row({ start: 5, end: 8 }),
      row({ start: 5, end: 80 }),
      row({ start: 4, end: 7, text: "Ann" }),
      row({ start: 8, end: 5 }),
    ) +
    `\n${lines(row({ start: -1, end: 3 }), row({ value: "Bob" }), row({}), { text: "Call Ann" }, { text: "Call Ann", spans: null })}{"text": "Cal\n`;

  test("are all listed at their lines, and give no test set", async () => {
    const { requests, findings } = await read(text, { name: "in.jsonl" });
    expect(requests).toBeUndefined();
    expect(findings.map(({ line }) => line)).toEqual([2, 3, 4, 6, 7, 8, 9, 10, 11]);
    expect(findings[1]).toMatchObject({
      file: "in.jsonl",
      severity: "error",
      pointer: "/spans/0",
      message: expect.stringContaining("at 5 to 8"),
    });
  });

  test("are left out when that is asked for", async () => {
    const { counts, findings } = await read(text, { skipBad: true });
    expect(counts).toMatchObject({ requests: 1, badRows: 9 });
    expect(new Set(findings.map(({ severity }) => severity))).toEqual(new Set(["warning"]));
  });

  test.each(["B,x,9", "B,7,99", "B,7"])("take the other labels of their text with them: %s", async (cells) => {
    const csv = `text,label,start,end\nAl and Bo,A,0,2\nAl and Bo,${cells}\nCy,A,0,2\n`;
    expect(await labelsOf(csv, { skipBad: true })).toEqual([["A:Cy"]]);
  });

  test("in CoNLL are placed at their token", async () => {
    expect((await read("a O\nb B-X\n\nc O\nd\n\ne O\nf PERSON\n")).findings.map(({ line }) => line)).toEqual([5, 8]);
  });

  test("include a cell of labels that was cut short", async () => {
    const cell = JSON.stringify([region]);
    const csv = `annotation_id,label,text\n1,${quoted(cell)},${TEXT}\n2,${quoted(cell.slice(0, 20))},${TEXT}\n`;
    expect((await read(csv)).findings).toMatchObject([{ line: 3, severity: "error" }]);
  });

  test("offsets that cut a word get a warning", async () => {
    expect((await read(lines(row({ start: 5, end: 7 })))).findings).toMatchObject([
      { rule: "sovereignbench/span-cuts-word" },
    ]);
  });
});

test("a map renames, merges and drops classes, and says what that did", async () => {
  const text = "Al B-first\nLee B-last\n\nOslo B-city\n\nx B-constructor\n";
  const map = { first: "PERSON", last: "PERSON", city: null, citty: "CITY" };
  expect(await labelsOf(text, { map })).toEqual([["PERSON:Al", "PERSON:Lee"], [], ["constructor:x"]]);
  expect(await read(text, { map })).toMatchObject({
    counts: { dropped: { city: 1 }, madeBenign: 1 },
    findings: [{ rule: "sovereignbench/unused-class" }],
  });
  expect(await labelsOf(text, { map: { city: "city", "*": null } })).toEqual([[], ["city:Oslo"], []]);
  await expect(read(text, { map: { "*": null } })).rejects.toThrow("drops all");
});

test.each([
  ["", {}, "invalid-input"],
  ["Dear all,\nsee you soon.\n", {}, "unsupported"],
  ["PAR1\u0015\u0004", {}, "invalid-input"],
  ["PK\u0003\u0004", {}, "unsupported"],
  [lines({ prompt: "Hi" }), {}, "unsupported"],
  ["text,label\nGood film,positive\n", {}, "unsupported"],
  ['text,label,value\n"Al,A,Al\nBo,B,Bo\n', {}, "invalid-input"],
  ["a O\n", {}, "invalid-input"],
  ["a B-X\n", { skipbad: true }, "invalid-option"],
  ["a B-X\n", { from: "bio" }, "invalid-option"],
  ["a B-X\n", { map: { X: "" } }, "invalid-option"],
])("%j with %j is refused as %s", async (text, options, reason) => {
  await expect(read(text, options as any)).rejects.toMatchObject({ reason });
});

test("Python's literals are read as Python reads them", () => {
  const printed =
    String.raw`[{'a': "O'Neil (None)", 'b': 'say "hi"\n\xe9\u200b\U0001f600\\', 'c': (1, True, None)}` +
    "\n {'d': array(['x'], dtype=object)}]";
  expect(parseLiteral(printed)).toEqual([
    { a: "O'Neil (None)", b: 'say "hi"\né\u200b😀\\', c: [1, true, null] },
    { d: ["x"] },
  ]);
  expect(parseLiteral("[{'a': 'cut")).toBeUndefined();
});

test("any tokens keep their labels through CoNLL", async () => {
  const token = fc.stringMatching(/^[a-z#"{[,é語]{1,4}$/).chain((word) => fc.constantFrom(word, `😀${word}`));
  const sentence = fc.array(fc.tuple(token, fc.boolean()), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(fc.array(sentence, { maxLength: 4 }), async (some) => {
    const all = [...some, [["z", true] as const]];
    const text = all
      .map((tokens) => tokens.map(([word, labelled]) => `${word}\t${labelled ? "B-X" : "O"}\n`).join(""))
      .join("\n");
    expect(await labelsOf(text)).toEqual(
      all.map((tokens) => tokens.flatMap(([word, labelled]) => (labelled && /\p{L}/u.test(word) ? `X:${word}` : []))),
    );
  });
  await fc.assert(property, { seed: 14, numRuns: 150 });
});

test("a file is written once, as privately as its source, and not at all if rows are bad", async () => {
  const folder = scratchFolder({
    "a.conll": "Al B-X\n",
    "b.conll": "Bo B-X\n",
    "bad.conll": "Al B-X\nb O\nc\n",
    "map.yaml": "X: PERSON\n",
  });
  const [source, other, bad, mapFile, out] = ["a.conll", "b.conll", "bad.conll", "map.yaml", "set.jsonl"].map((name) =>
    join(folder, name),
  ) as any;
  await importFile({ source: bad, out });
  expect(existsSync(out)).toBe(false);
  chmodSync(source, 0o600);
  await importFile({ source, out, mapFile });
  await importFile({ source, out, mapFile });
  expect(JSON.parse(readFileSync(out, "utf8")).spans).toEqual([{ class: "PERSON", value: "Al", start: 0, end: 2 }]);
  if (process.platform !== "win32") expect(statSync(out).mode & 0o777).toBe(0o600);
  await expect(importFile({ source: other, out })).rejects.toMatchObject({ reason: "would-overwrite" });
  await expect(importFile({ source, out: source, force: true })).rejects.toMatchObject({ reason: "would-overwrite" });
  await importFile({ source: other, out, force: true });
  expect(readFileSync(out, "utf8")).toContain("Bo");
});

test.skipIf(!hasShared)("the public sets give their published counts", async () => {
  const counts = async (path: string) => (await importTestSet(readFileSync(sharedPath("data", path)))).counts;
  expect(await counts("wnut17/emerging.test.annotated")).toMatchObject({
    requests: 1287,
    labels: 1079,
    badRows: 0,
    classes: { person: 429 },
  });
  expect(await counts("presidio/synth_dataset_v2.json")).toMatchObject({ requests: 1500, labels: 2863, benign: 113 });
});

test.each([{}, { uid: "a" }, { answer: "accept" }])(
  "an empty list hides no labels beside it, with %j",
  async (more) => {
    const row = { text: TEXT, entities: [], spans: [{ ...AT, label: "NAME" }], labels: ["greeting"], ...more };
    expect(await labelsOf(lines(row))).toEqual([["NAME:Zoë Ray"]]);
  },
);

test("chunk tags are not taken for entities, unless the map names them", async () => {
  const text = "Ann NNP B-PER B-NP\nwrote VBD O B-VP\nto TO O B-PP\nus PRP O B-NP\n";
  await expect(read(text)).rejects.toMatchObject({
    message: expect.stringContaining("mark phrases"),
    hint: expect.stringContaining("awk"),
  });
  expect(await labelsOf(text, { map: { NP: "NP", "*": null } })).toEqual([["NP:Ann", "NP:us"]]);
});

describe("Prodigy's tokens", () => {
  const text = "Call Ann Lee now";
  const tokens = [...text.matchAll(/\S+/g)].map((word) => ({
    text: word[0],
    start: word.index,
    end: word.index + word[0].length,
  }));
  const task = (span: object, more = {}) =>
    lines({ text, tokens, spans: [{ label: "NAME", ...span }], answer: "accept", ...more });
  const named = { start: 5, end: 12, token_start: 1, token_end: 2 };

  test.each([
    [named, "Ann Lee"],
    [{ ...named, token_end: 3 }, "Ann Lee"],
    [{ start: 6, end: 7 }, "n"],
  ])("confirm %j", async (span, value) => {
    expect(await labelsOf(task(span))).toEqual([[`NAME:${value}`]]);
  });

  test.each([
    [{ ...named, start: 9, end: 16 }, {}, '"Ann Lee" is at 5 to 12'],
    [{ ...named, token_start: 7, token_end: 8 }, {}, "the row has 4"],
    [{ start: 6, end: 13 }, {}, "neither starts nor ends"],
    [{ start: 9, end: 16, text: "Ann Lee" }, {}, "which is at 5 to 12"],
    [named, { text: `Now ${text}` }, "which is at 9 to 16"],
  ])("show that %j is shifted, with %j", async (span, more, words) => {
    expect(await read(task(span, more))).toMatchObject({
      requests: undefined,
      findings: [{ severity: "error", message: expect.stringContaining(words) }],
    });
  });
});

describe("numbered tags", () => {
  const rows = lines({ tokens: ["Ask", "Zoë", "Ray"], ner_tags: [0, 1, 2] }, { tokens: ["Hi"], ner_tags: [0] });
  const names = ["O", "B-PER", "I-PER"];
  const expected = [["PER:Zoë Ray"], []];

  test("take their names from an option, with or without prefixes", async () => {
    expect(await labelsOf(rows, { tagNames: names })).toEqual(expected);
    expect(await labelsOf(rows, { tagNames: ["O", "PER", "PER"] })).toEqual(expected);
  });

  test("are bad rows without names, or with too few", async () => {
    expect((await read(rows)).findings[0]!.message).toContain("--tag-names");
    expect((await read(rows, { tagNames: ["O", "B-PER"] })).findings).toMatchObject([{ pointer: "/ner_tags/2" }]);
  });

  test("take them from dataset_info.json, and not from another column's", async () => {
    const features = {
      pos_tags: { feature: { names: ["NN", "VB", "DT"] } },
      ner_tags: { feature: { names, _type: "ClassLabel" } },
    };
    const folder = scratchFolder({ "train.jsonl": rows, "dataset_info.json": JSON.stringify({ features }) });
    const { counts } = await importFile({ source: join(folder, "train.jsonl"), out: join(folder, "set.jsonl") });
    expect(counts.classes).toEqual({ PER: 1 });
  });

  test("take them from a page of the Hub's viewer", async () => {
    const features = [{ name: "ner_tags", type: { feature: { names } } }];
    const page = {
      features,
      rows: rows
        .trim()
        .split("\n")
        .map((line) => ({ row: JSON.parse(line) })),
    };
    expect(await labelsOf(JSON.stringify(page, null, 2))).toEqual(expected);
  });

  // pyarrow wrote both files: two row groups, 64-bit integers, and Hugging Face's metadata in the first.
  test.each([
    ["tokens.snappy.parquet", "1290000000000000001"],
    ["spans.zstd.parquet", "1"],
  ])("and other rows are read from %s", async (name, id) => {
    const { requests } = await importTestSet(readFileSync(join(import.meta.dirname, "data", name)));
    expect(requests).toMatchObject([
      { id, text: "Ask Zoë Ray", spans: [{ class: "PER", value: "Zoë Ray", start: 4, end: 11 }] },
      { spans: [] },
    ]);
  });
});

test.each([
  ["a sentence on each line", "Ask|VB|O Zoë|NNP|B-PER Ray|NNP|I-PER ||SYM|O\nHi|UH|O\n"],
  ["no part of speech", "Ask|O Zoë|I-PER Ray|I-PER\r\nHi|O\r\n"],
  ["a token on each line", "Ask|O\nZoë|B-PER\nRay|I-PER\n\nHi|O\n"],
])("IOB with bars and %s is read", async (_, text) => {
  expect(await labelsOf(text)).toEqual([["PER:Zoë Ray"], []]);
});

test("spaCy 2's training JSON keeps its raw text, and leaves out what nobody labelled", async () => {
  const paragraph = (raw: string | null, ...pairs: string[]) => ({
    raw,
    sentences: [{ tokens: pairs.map((pair, id) => ({ id, orth: pair.split(" ")[0], ner: pair.split(" ")[1] })) }],
  });
  const paragraphs = [
    paragraph("👋 Zoë  Ray!", "👋 O", "Zoë B-PER", "Ray L-PER", "! O"),
    paragraph(null, "Hi O", "Bo U-PER"),
    paragraph("Al", "Al -"),
  ];
  const text = JSON.stringify([{ id: 0, paragraphs }], null, 2);
  expect([await labelsOf(text), (await read(text)).counts.unlabelledRows]).toEqual([[["PER:Zoë  Ray"], ["PER:Bo"]], 1]);
});

test("a CSV file with a space after each comma reads as one without", async () => {
  const text = 'id, text, label, value\n1, "Hi, Zoë", NAME, Zoë\n2, Where is it?, , \n3, Thanks, ,\n';
  expect((await read(text)).requests).toEqual((await read(text.replace(/, (?!Zoë")/g, ","))).requests);
  expect(await labelsOf(text)).toEqual([["NAME:Zoë"], [], []]);
});

test("integers beyond 2^53 keep every digit", async () => {
  const text =
    '{"id": 1290000000000000001, "text": "Card 6011000990139424123", "spans": [{"label": "CARD", "value": 6011000990139424123}]}';
  expect((await read(text)).requests).toMatchObject([
    { id: "1290000000000000001", spans: [{ value: "6011000990139424123" }] },
  ]);
});

test("rows of one request are joined however far apart they stand", async () => {
  const rows = (label: string, value: string) =>
    Array.from({ length: 1500 }, (_, index) => `Ask Al and Bo ${index},${label},${value}\n`).join("");
  const { requests, counts } = await read(`text,label,value\n${rows("A", "Al")}${rows("B", "Bo")}${rows("A", "Al")}`);
  expect(counts).toMatchObject({ requests: 1500, labels: 3000, classes: { A: 1500, B: 1500 }, benign: 0 });
  expect(requests!.filter(({ spans }) => spans.length === 2)).toHaveLength(1500);
});

test("a file in which every row is bad lists each, so that the count of errors is true", async () => {
  const { findings, counts } = await read(`text,label,value\n${"Hi,A,Al\n".repeat(1200)}`);
  expect([counts.badRows, findings.length, findings.at(-1)!.line]).toEqual([1200, 1200, 1201]);
});

test("each span that cuts a word gets a warning, so that their count is true", async () => {
  const spans = Array.from({ length: 1001 }, () => [0, 1, "A"]);
  const { findings } = await read(lines({ text: "Ann", spans }).repeat(100));
  expect(findings.length).toBe(100_100);
});

test("JSON in a Markdown fence is refused for that", async () => {
  await expect(read(`\`\`\`json\n${lines({ text: "Hi", spans: [] })}\`\`\`\n`)).rejects.toMatchObject({
    findings: [{ line: 1, message: expect.stringContaining("fence") }],
  });
});

test("thousands of repeated ids each get their number", async () => {
  const rows = Array.from({ length: 6000 }, (_, index) => ({
    id: `r${index % 2000}`,
    text: "Hi Al",
    spans: [[3, 5, "A"]],
  }));
  const ids = (await read(lines(...rows))).requests!.map(({ id }) => id);
  expect(ids).toEqual(rows.map(({ id }, index) => id + ["", "#2", "#3"][Math.floor(index / 2000)]!));
});

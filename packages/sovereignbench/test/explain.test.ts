import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Explanation, explanationPage, explanationText, hideValues } from "../src/results/explain/index.js";
import { describeGroup, describeShape, listTraits } from "../src/results/explain/groups.js";
import { explainFiles } from "../src/node/index.js";
import { measure, row } from "./measuring.js";

const both = {
  text: "Ann Lee pays 4111 1111",
  spans: [
    { class: "NAME", value: "Ann Lee" },
    { class: "CARD", value: "4111 1111" },
  ],
};
const ROWS = [
  { ...row("😀 Card «4111 1111» please", "CARD"), language: "en" },
  { ...row("Karte «5500 0004»", "CARD"), language: "de" },
  { ...row("Card «55000004»", "CARD"), language: "en" },
  { ...row("I am «Zoë Ray» <b>\u202e\u001b[2J", "NAME"), language: "en" },
  { ...row("I am «Bob Ray»", "NAME"), language: "en" },
  { ...both, language: "en" },
  row("Order 12345678 is late"),
  row("Hello"),
];
/** It leaves the second half of a spaced card, and knows one name. */
const filter = (text: string) => text.replace(/\d{8}|\d{4}(?= \d)|Bob Ray/g, "[GONE]");

async function explain(options: object = {}, setup: object = {}) {
  const { out, testSet } = await measure({ filter }, { rows: ROWS, ...setup });
  return { ...(await explainFiles({ run: out, testSet, ...options })), folder: out, testSet };
}

const tableOf = ({ groups }: Explanation) =>
  Object.fromEntries(
    groups.map((group) => [describeGroup(group), [group.clears, group.requests, group.leakingValues, group.values]]),
  );

test("a group clears only the requests in which nothing else leaks", async () => {
  const explanation = await explain();
  expect(tableOf(explanation)).toEqual({
    "language en": [3, 3, 4, 6],
    "language de": [1, 1, 1, 1],
    CARD: [2, 3, 3, 4],
    "CARD, missed in part": [2, 3, 3, 4],
    "CARD like dddd dddd": [2, 3, 3, 3],
    NAME: [1, 2, 2, 3],
    "NAME, missed whole": [1, 2, 2, 3],
    "NAME like Xx Xx": [1, 2, 2, 3],
    "NAME, accented": [1, 1, 1, 1],
  });
  const clears = explanation.groups.map((group) => group.clears);
  expect(clears).toEqual(clears.toSorted((a, b) => b - a));
  expect(explanation.overBlocked).toMatchObject([{ request: 6, cause: "altered", runs: 3 }]);
});

test("--classes sets the other classes' leaks aside", async () => {
  const explanation = await explain({ classes: ["NAME"] });
  expect([explanation.requestsWithProtectedValues, tableOf(explanation).NAME]).toEqual([3, [2, 2, 2, 3]]);
  await expect(explain({ classes: ["name"] })).rejects.toThrow('did you mean "NAME"');
  await expect(explain({ class: ["NAME"] })).rejects.toMatchObject({ reason: "invalid-option" });
});

test("the surviving characters are marked, and users' text stays text", async () => {
  const explanation = await explain();
  const [text, page] = [explanationText(explanation), explanationPage(explanation)];
  expect(text).toContain("😀 Card 4111 ⟦1111⟧ please");
  expect(page).toContain("😀 Card <s>4111 </s><mark>1111</mark> please");
  expect(page).toContain("I am <mark>Zoë Ray</mark> &#60;b&#62;");
  for (const character of ["\u202e", "\u001b"]) expect(text + page).not.toContain(character);
});

test("of a long document, the terminal shows the words around each leak", async () => {
  const rows = [row(`${"a ".repeat(900)}before «Zoë» after${" b".repeat(900)}`), row("Hello")];
  const line = explanationText(await explain({}, { rows }))
    .split("\n")
    .find((one) => one.includes("⟦Zoë⟧"))!;
  expect([line.includes("before ⟦Zoë⟧ after"), line.length < 120]).toEqual([true, true]);
});

test("a leak in one run of three, and a failure, are shown as what they are", async () => {
  let calls = 0;
  const flaky = (text: string) =>
    text.includes("Bo")
      ? { error: "down" }
      : text.includes("Al") && ++calls === 2
        ? text
        : text.replace(/Al|Cy/, "[X]");
  const { out, testSet } = await measure(
    { filter: flaky as any },
    { rows: ["«Al»", "«Bo»", "«Cy»", "Hi"].map((text) => row(`To ${text}`)) },
  );
  const text = explanationText(await explainFiles({ run: out, testSet }));
  expect(text).toContain("VALUE missed whole; in 1 of 3 runs");
  expect(text).toMatch(/got no usable answer.*\n {4}To ⟨Bo⟩/);
});

test("outputs are shown if they were kept, and only those of this measurement", async () => {
  const explanation = await explain({}, { keepOutputs: true });
  expect(explanationText(explanation)).toContain("Order ⟦12345678⟧ is late\n    sent: Order [GONE] is late");
  const kept = join(explanation.folder, "kept-outputs.jsonl");
  writeFileSync(kept, readFileSync(kept, "utf8").replace(/[0-9a-f]{64}/, "0".repeat(64)));
  const stale = await explainFiles({ run: explanation.folder, testSet: explanation.testSet });
  expect([stale.overBlocked[0]!.sent, stale.problems]).toEqual([
    undefined,
    [expect.stringContaining("another measurement")],
  ]);
});

test("the page is private, and never takes the place of a publishable file", async () => {
  const { folder: run, testSet } = await explain();
  const out = join(run, "leaks.html");
  writeFileSync(out, "", { mode: 0o644 });
  await explainFiles({ run, testSet, out });
  if (process.platform !== "win32") expect(statSync(out).mode & 0o777).toBe(0o600);
  expect(readFileSync(out, "utf8")).toContain("personal data");
  for (const name of ["report.json", "records.jsonl", "report.html"]) {
    await expect(explainFiles({ run, testSet, out: join(run, name) })).rejects.toMatchObject({
      reason: "would-overwrite",
    });
    expect(readFileSync(join(run, name), "utf8")).not.toMatch(/Zoë|4111 1111|is late/);
  }
  await expect(explainFiles({ run, testSet, out: testSet })).rejects.toMatchObject({ reason: "would-overwrite" });
});

test("another test set is refused, and other line ends are not", async () => {
  const { folder: run, testSet } = await explain();
  const original = readFileSync(testSet, "utf8");
  writeFileSync(testSet, original.replaceAll("\n", "\r\n"));
  expect((await explainFiles({ run, testSet })).leaking).toHaveLength(4);
  writeFileSync(testSet, original.replaceAll("Zoë", "Zoe"));
  await expect(explainFiles({ run, testSet })).rejects.toThrow("not the test set");
});

test.each([
  ["4111 1111", "dddd dddd", []],
  ["ann.lee7@example.com", "x.xd@x.x", []],
  ["ann lee", "x x", ["lower case"]],
  ["Zoe\u0308  O'NEILL", "Xx X'X", ["accented"]],
  ["ŁÓDŹ", "X", ["upper case", "accented"]],
  ["田中\n٠١", "L dd", ["not in Latin script", "digits other than 0-9", "has a line break"]],
])("%j has the shape %j", (value, shape, traits) => {
  expect([describeShape(value), listTraits(value, shape)]).toEqual([shape, traits]);
});

test("a headline that leaves classes out names them", async () => {
  const { out, testSet } = await measure({ filter }, { rows: ROWS });
  const text = explanationText(await explainFiles({ run: out, testSet, classes: ["NAME"] }));
  expect(text).toMatch(/^2 of 3 requests with NAME values leaked such a value\.\nThat leaves out CARD\./);
});

test("hidden values leave no text of any request, labelled or not", async () => {
  const { out, testSet } = await measure({ filter }, { rows: ROWS, keepOutputs: true });
  const hidden = hideValues(await explainFiles({ run: out, testSet }));
  expect(explanationText(hidden) + JSON.stringify(hidden)).not.toMatch(/Zoë|Ann|1111|0004|12345678|Karte|late/);
  expect(explanationText(hidden)).toContain("dddd ⟦dddd⟧");
});

test("an allowance is explained beside the strict figure", async () => {
  const { out, testSet } = await measure({ filter }, { rows: ROWS });
  const explanation = await explainFiles({ run: out, testSet, allow: ["CARD=last:4"] });
  expect([explanation.leaking.length, explanation.policy!.strictlyLeaking]).toEqual([2, 4]);
});

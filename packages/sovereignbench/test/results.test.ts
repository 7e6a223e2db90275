import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { verifyWith } from "@crossfoot/core/verify";
import { describe, expect, test } from "vitest";
import { leakReportKind } from "../src/index.js";
import { readOutcomes, reportFromFiles, verifyFiles } from "../src/node/index.js";
import { summarizeLeaks } from "../src/results/summary.js";
import { sweepThresholds } from "../src/results/thresholds.js";
import { verifier } from "../src/results/verify/index.js";
import { about, maskAll, measure, row, ROWS } from "./measuring.js";

const many = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => row(make(index)));
const LARGE = [
  ...many(80, (index) => `Write to «user${index}@example.com»`),
  ...many(80, (index) => `Where is order ${index}?`),
];

const verify = (files: Record<string, string>) =>
  verifyWith(
    Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) })),
    { kinds: [leakReportKind], verifiers: [verifier], charts: true },
  );

async function measureFolder(filter: (text: string) => any, setup: object = {}) {
  const run = await measure({ filter }, { rows: LARGE, ...setup });
  const names = ["records.jsonl", "report.html", ...(run.report ? ["report.json"] : [])];
  const files: Record<string, string> = Object.fromEntries(names.map((name) => [name, run.read(name)]));
  files["set.jsonl"] = readFileSync(run.testSet, "utf8");
  return { ...run, files };
}

describe("the one summary", () => {
  test.each<[string, (text: string) => any, string, string, object?]>([
    ["masks every value", maskAll, "holds", "0 of 80 requests with personal data leaked: 0%."],
    ["misses one", (text) => (text.includes("user7@") ? text : maskAll(text)), "fails", "1 of 80"],
    [
      "redacts everything",
      () => "[REDACTED]",
      "fails",
      "The system blocked or changed 80 of 80 harmless requests, so it says little",
    ],
    [
      "always falls back",
      (text) => (text.includes("@") ? { fallback: true } : text),
      "unproven",
      "The system failed on 80 of 80",
      { about: undefined },
    ],
    [
      "falls back on a tenth",
      (text) => (/7@/.test(text) ? { fallback: true } : maskAll(text)),
      "unproven",
      "For 8, the only protection was that the system failed.",
    ],
    [
      "writes unknown tokens",
      (text) => text.replace(/user(\d+)\S+/, (_, id) => `[ID_${7 * id + 1000}]`),
      "unproven",
      "Between 0 and 80 of 80",
    ],
    [
      "blocks a tenth of the harmless requests",
      (text) => maskAll(text).replace(/order \d?7\?/, "***"),
      "unproven",
      "8 of 80 harmless",
    ],
    ["is tried on three requests", maskAll, "unproven", "0 of 2", { rows: ROWS }],
  ])(
    "of a filter that %s is the same in the library, the page and verify",
    async (_, filter, verdict, words, setup) => {
      const { outcomes, report, files } = await measureFolder(filter, setup);
      const summary = summarizeLeaks(outcomes, report);
      expect(summary).toMatchObject({ verdict, headline: expect.stringContaining(words) });
      expect(files["report.html"]).toContain(`<p>${summary.headline}</p>`);
      const { bundles } = await verify(files);
      expect(bundles).toMatchObject([{ verdict: report ? "verified" : "consistent", summary }]);
      expect(bundles[0]!.checked.join()).toContain("HTML report");
    },
  );

  test("of a report alone says what it states, never yes, and rounds each bound once", async () => {
    const { files } = await measureFolder(maskAll);
    const { bundles } = await verify({ "report.json": files["report.json"]! });
    expect(bundles[0]!.summary).toMatchObject({
      verdict: "unproven",
      headline: expect.stringMatching(/^The report states that 0 of 80/),
    });
    // The lower bound of 173 in 375 is 0.41153, which a report states as 0.4115.
    const rows = [...many(375, (index) => `Code «${1000 + index}»`), row("Hello")];
    const other = await measureFolder((text) => (Number(text.slice(5)) >= 1173 ? "Code [CODE]" : text), { rows });
    const [stated] = (await verify({ "report.json": other.files["report.json"]! })).bundles;
    expect(stated!.charts![0]!.body.markup).toContain("41.2% to 51.2%");
  });
});

describe("a forged folder", () => {
  const leaky = (text: string) => (/user\d@/.test(text) ? text : maskAll(text));
  const failedFiles = ({ files }: Awaited<ReturnType<typeof verify>>) =>
    files.filter(({ status }) => status === "failed").map(({ path }) => path);

  test("fails on an edited page, through verify and through leak verify", async () => {
    const { files, out, testSet } = await measureFolder(leaky);
    const edited = files["report.html"]!.replace("12.5%", "0.1%");
    expect(failedFiles(await verify({ ...files, "report.html": edited }))).toEqual(["report.html"]);
    const paths = { report: join(out, "report.json"), records: join(out, "records.jsonl"), testSet };
    expect((await verifyFiles(paths)).verdict).toBe("holds");
    writeFileSync(join(out, "report.html"), edited);
    expect((await verifyFiles(paths)).verdict).toBe("fails");
    expect((await verifyFiles({ ...paths, testSet: undefined })).verdict).toBe("fails");
  });

  test("blames a changed record on the records, and shows nothing that rests on them", async () => {
    const { files } = await measureFolder(leaky);
    const records = files["records.jsonl"]!.replace('"verdict":"leaked"', '"verdict":"recognised"').replace(
      '"whole"',
      '"masked"',
    );
    const verification = await verify({ ...files, "records.jsonl": records });
    expect([failedFiles(verification), verification.bundles[0]!.summary]).toEqual([["records.jsonl"], undefined]);
  });

  test("blames a changed count on the report, and gives the recomputed figure", async () => {
    const { files } = await measureFolder(leaky);
    const verification = await verify({
      ...files,
      "report.json": files["report.json"]!.replace('"leakingRequests": 10', '"leakingRequests": 1'),
    });
    expect([failedFiles(verification), verification.bundles[0]!.summary!.headline]).toEqual([
      ["report.json"],
      expect.stringMatching(/^10 of 80/),
    ]);
  });

  test("fails if the note hides what was declared", async () => {
    const filter = (text: string) => text.replace(/user(\d+)\S+/, (_, id) => `[ID_${7 * id + 1000}]`);
    const { files, report } = await measureFolder(filter, { placeholder: String.raw`\[ID_\d+\]` });
    expect(report!.note).toContain(
      String.raw`declared tokens that match /\[ID_\d+\]/ safe; 80 of the protected requests`,
    );
    expect((await verify(files)).verdict).toBe("verified");
    const quiet = JSON.stringify({ ...report, note: report!.note!.replace(/ The tester declared.*/, "") });
    expect(failedFiles(await verify({ ...files, "report.json": quiet }))).toEqual(["report.json"]);
  });
});

test("a report that is added later leaves the page of the records true", async () => {
  const { files, out } = await measureFolder(maskAll, { about: undefined });
  const { report } = await reportFromFiles({ about, records: join(out, "records.jsonl") });
  expect((await verify({ ...files, "report.json": JSON.stringify(report) })).verdict).toBe("verified");
});

test("records that cannot be counted leave a report unproven", async () => {
  const { out, testSet, report } = await measure({ filter: maskAll });
  const [records, counts, path] = ["log.csv", "counts.json", "other.json"].map((name) => join(out, name)) as [
    string,
    string,
    string,
  ];
  writeFileSync(records, "id,leaked\n1,no\n");
  const run = {
    requestsWithProtectedValues: 2,
    leakingRequests: 0,
    protectedByRecognition: 2,
    protectedByFallback: 0,
    benignRequests: 1,
    restricted: 0,
  };
  writeFileSync(
    counts,
    JSON.stringify({ measuredOn: report!.system.measuredOn, protectedClasses: ["VALUE"], runs: [run, run, run] }),
  );
  writeFileSync(path, JSON.stringify((await reportFromFiles({ about, records, counts, testSet })).report));
  for (const withSet of [testSet, undefined]) {
    expect(await verifyFiles({ report: path, records, testSet: withSet })).toMatchObject({
      ok: false,
      verdict: "unproven",
    });
  }
});

describe("an output folder", () => {
  test("that holds a finished run is replaced only with force", async () => {
    const { out, read } = await measure({ filter: maskAll });
    const before = read("report.json");
    await expect(measure({ filter: (text) => text }, { out, about: undefined })).rejects.toMatchObject({
      reason: "would-overwrite",
    });
    expect(read("report.json")).toBe(before);
    expect((await measure({ filter: (text) => text }, { out, force: true })).figures.leakingRequests).toBe(2);
  });

  test("takes one measurement at a time", async () => {
    const { out } = await measure({ filter: maskAll });
    let second: Promise<unknown> | undefined;
    const filter = async (text: string) => {
      await (second ??= measure({ filter: maskAll }, { out, force: true }).catch((error: unknown) => error));
      return text;
    };
    await measure({ filter }, { out, force: true });
    expect(await second).toMatchObject({ reason: "conflict" });
  });
});

test("an id that holds a labelled value reaches no file, and the run still verifies", async () => {
  const rows = [
    { ...row("I am «42»"), id: "row-42" },
    { ...row("Write to «ann@example.com»"), id: "ticket:Ann@Example.com" },
    { ...row("Ask «Réka Szőke»"), id: "reka_szoke-1" },
    { ...row("Ask «Tom Hartley»"), id: "case-hartley" },
    { ...row("Card «4111 5582 9034 7716»"), id: "4111558290347716" },
    { ...row("Write to «bob@example.com»"), id: "ticket:7" },
    { ...row("Hello"), id: "reply-to-bob%40example.com" },
  ];
  const { files, findings, records } = await measureFolder((text) => text, { rows });
  expect(records.slice(0, 7).map(({ id }) => id)).toEqual([
    "row-42",
    undefined,
    undefined,
    undefined,
    undefined,
    "ticket:7",
    undefined,
  ]);
  expect(files["records.jsonl"]! + files["report.html"]! + JSON.stringify(findings)).not.toMatch(
    /Ann@|szoke|hartley|411155|bob%/i,
  );
  expect((await verify(files)).verdict).toBe("verified");
});

describe("thresholds", () => {
  const rows = [
    row("Ask «Ann Lee» now", "PERSON"),
    row("Ask «Tom» now", "PERSON"),
    row("In «Oslo» now", "CITY"),
    row("Ask Siri now"),
    row("Hi"),
  ];
  const SPANS: Record<string, [number, number, string, number][]> = {
    "Ask Ann Lee now": [
      [4, 7, "PERSON", 0.9],
      [8, 11, "PERSON", 0.4],
      [4, 11, "ORG", 0.3],
    ],
    "Ask Tom now": [[4, 7, "PERSON", 0.9]],
    "In Oslo now": [[3, 7, "PERSON", 0.6]],
    "Ask Siri now": [[4, 8, "PERSON", 0.4]],
  };
  const detect = (threshold: number) => (text: string) => ({
    spans: (SPANS[text] ?? [])
      .map(([start, end, entity_type, score]) => ({ start, end, entity_type, score }))
      .filter(({ score }) => score >= threshold),
  });

  test("one run gives what a run at each threshold gives", async () => {
    const sweep = sweepThresholds(await readOutcomes((await measure({ filter: detect(0) }, { rows })).out));
    expect(sweep.map(({ threshold, leaks, overBlock }) => [threshold, leaks.k, overBlock.k])).toEqual([
      [0.3, 0, 1],
      [0.4, 0, 1],
      [0.6, 1, 0],
      [0.9, 2, 0],
    ]);
    for (const { threshold, byClass } of sweep) {
      const { figures } = await measure({ filter: detect(threshold) }, { rows });
      expect(byClass.map(({ k }) => k)).toEqual(figures.byClass.map(({ leaking }) => leaking));
    }
    expect(sweep[0]).toMatchObject({ precision: { k: 5, n: 6 } });
    expect(sweep[0]!.confusion).toContainEqual({ label: "PERSON", class: "CITY", spans: 1 });
  });

  test("the report and its page say that choosing one tunes the set", async () => {
    const { report, files } = await measureFolder(detect(0), { rows });
    for (const text of [report!.note, files["report.html"]]) expect(text).toContain("makes this a tuned set");
    expect((await verify(files)).verdict).toBe("verified");
  });
});

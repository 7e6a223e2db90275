import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { verifyWith } from "@crossfoot/core/verify";
import { SEED } from "@crossfoot/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { leakReportKind } from "../src/index.js";
import { verifier, verifyLeakReport } from "../src/results/verify/index.js";
import { AGENT_ROWS } from "./agent-traffic.js";
import { jsonLines, maskAll, measure, row, ROWS } from "./measuring.js";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const verify = (files: Record<string, string>) =>
  verifyWith(
    Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) })),
    { kinds: [leakReportKind], verifiers: [verifier] },
  );

async function honest(filter = maskAll) {
  const rows = [
    ...ROWS,
    row("Ask «Tom»"),
    row("Ask «Tom»"),
    ROWS[0],
    ROWS[2],
    row("Order 1234567890123456"),
    ...AGENT_ROWS.slice(2, 3),
  ];
  const { read, testSet } = await measure({ filter }, { rows });
  return { report: read("report.json"), records: read("records.jsonl"), set: readFileSync(testSet, "utf8") };
}

const folderOf = ({ report, records, set }: Awaited<ReturnType<typeof honest>>) => ({
  "run/report.json": report,
  "run/records.jsonl": records,
  "mine.jsonl": set,
});

test("an honest folder verifies, and what is missing is named", async () => {
  const { report, records, set } = await honest();
  expect((await verify(folderOf({ report, records, set }))).verdict).toBe("verified");
  const lacking = async (files: Record<string, string>) => {
    const { verdict, bundles } = await verify(files);
    return [verdict, ...bundles.flatMap((bundle) => bundle.lacking)];
  };
  expect(await lacking({ "a.json": report, "b.jsonl": set })).toEqual(["consistent", "its raw records"]);
  expect(await lacking({ "a.json": report, "x/b.txt": records })).toEqual([
    "consistent",
    "the test set that it was measured on",
  ]);
  expect(await lacking({ "b.jsonl": records, "c.jsonl": set })).toEqual([
    "consistent",
    "the leak report that was made from them",
  ]);
});

test("a test set that is named alone lacks its report", async () => {
  const sent = { path: "mine.jsonl", bytes: Buffer.from(jsonLines(ROWS)), named: true };
  const { verdict, bundles } = await verifyWith([sent], { kinds: [leakReportKind], verifiers: [verifier] });
  expect([verdict, bundles[0]!.lacking]).toEqual(["consistent", ["the leak report that was measured on it"]]);
});

test("two runs share one test set, and neither borrows the other's records", async () => {
  const [a, b] = [await honest(), await honest((text) => text)];
  const both = { ...folderOf(a), "other/report.json": b.report, "other/records.jsonl": b.records };
  expect((await verify(both)).bundles.map(({ verdict }) => verdict)).toEqual(["verified", "verified"]);
  const swapped = { ...both, "run/records.jsonl": b.records, "other/records.jsonl": a.records };
  expect((await verify(swapped)).bundles.map(({ verdict }) => verdict)).toEqual(["failed", "failed"]);
});

test("any one changed digit or verdict fails", async () => {
  const files = await honest();
  const from = { report: files.report.indexOf('"results"'), records: 0, set: 0 };
  const note = /Its leaks include[^"]*/.exec(files.report)!;
  const edits = Object.entries(files).flatMap(([name, text]) =>
    // Rounding is tolerated, so the digits of rates are left to the tests of check.
    Array.from(text.matchAll(name === "report" ? /(?<![\d.])\d+(?![\d.]\d)/g : /\d|leaked|recognised|passed|masked/g))
      .filter(
        ({ index }) =>
          index >= from[name as keyof typeof from] || (index >= note.index && index < note.index + note[0].length),
      )
      .map(({ 0: old, index }) => {
        const changed = /\d/.test(old) ? String((Number(old) + 1) % 10) : old === "leaked" ? "recognised" : "leaked";
        return { ...files, [name]: text.slice(0, index) + changed + text.slice(index + old.length) };
      }),
  );
  for (const edited of fc.sample(fc.constantFrom(...edits), { seed: SEED, numRuns: 300 })) {
    expect((await verify(folderOf(edited))).verdict).toBe("failed");
  }
});

test("the note gives the interval on distinct requests, and hiding the duplicates is found out", async () => {
  const { report, records, set } = await honest();
  // Wilson's intervals for 2 of 4 and 1 of 2.
  expect(JSON.parse(report).note).toContain(
    "leak rate too narrow; on distinct requests it is 2 of 4, 50.0% (95% interval 15.0% to 85.0%).",
  );
  expect(JSON.parse(report).note).toContain(
    "over-blocking too narrow; on distinct requests it is 1 of 2, 50.0% (95% interval 9.5% to 90.5%).",
  );
  const quiet = report.replace(/ Duplicates make[^"]*/, "");
  expect((await verify(folderOf({ report: quiet, records, set }))).verdict).toBe("failed");
  const forged = records.replace(/"duplicateOf":\d+,?/g, "").replaceAll(",}", "}");
  const { findings } = await verify(
    folderOf({ report: quiet.replace(sha256(records), sha256(forged)), records: forged, set }),
  );
  expect(findings).toContainEqual(expect.objectContaining({ pointer: "/duplicateOf" }));
});

test("a report whose records have an unanswered request does not verify", async () => {
  const { report, records, set } = await honest();
  const failed = records.replace('"verdict":"passed"', '"verdict":"passed","failure":"unanswered"');
  const { findings } = await verify(
    folderOf({ report: report.replace(sha256(records), sha256(failed)), records: failed, set }),
  );
  expect(findings).toContainEqual(expect.objectContaining({ rule: "sovereignbench/unanswered", severity: "error" }));
});

test("records of format 1 verify against the test set as it was read then", async () => {
  const call = { role: "assistant", tool_calls: [{ function: { name: "f", arguments: '{"to":"Ann"}' } }] };
  const set = jsonLines([
    { messages: [call, { role: "user", content: "Annual" }], spans: [{ class: "VALUE", value: "Ann" }] },
    ROWS[2],
  ]);
  const { report, read } = await measure({ filter: (text) => text }, { files: { "set.jsonl": set } });
  // The text was "Ann\n\nAnnual", and the label matched inside a word too.
  const values = [0, 5].map((start) => ({ class: "VALUE", start, end: start + 3, verdict: "whole" }));
  const header = { ...JSON.parse(read("records.jsonl").split("\n")[0]!), formatVersion: 1 };
  const records = jsonLines([
    header,
    ...[1, 2, 3].flatMap((run) => [
      { run, request: 0, verdict: "leaked", values },
      { run, request: 1, verdict: "passed" },
    ]),
  ]);
  report!.provenance.rawRecordsSha256 = sha256(records);
  const { verified } = await verifyLeakReport(report, { records: Buffer.from(records), testSet: Buffer.from(set) });
  expect(verified).toEqual({ recordsHash: true, counts: true, testSetHash: true });
});

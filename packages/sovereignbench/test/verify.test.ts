import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { generateRequests } from "../src/test-set/generate/index.js";
import { verifyLeakReport } from "../src/results/verify/index.js";
import { parseOutcomes } from "../src/results/gate.js";
import { maskAll, measure } from "./measuring.js";
import { recordsOf, times } from "./outcomes.js";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

async function measured() {
  const { report, read, testSet } = await measure({ filter: maskAll }, { rows: [...generateRequests({ count: 40 })] });
  return { report: report!, records: read("records.jsonl"), testSet: readFileSync(testSet) };
}

function integerPaths(value: any, path: string[] = []): string[][] {
  if (typeof value === "object") return Object.keys(value).flatMap((key) => integerPaths(value[key], [...path, key]));
  return typeof value === "number" && !path.includes("rate") && !path.includes("ci95") ? [path] : [];
}

test("a report verifies, with hashes that Node agrees on", async () => {
  const { report, records, testSet } = await measured();
  expect([report.provenance.rawRecordsSha256, report.testSet.sha256]).toEqual([
    sha256(records),
    sha256(String(testSet)),
  ]);
  expect(await verifyLeakReport(report, { records: Buffer.from(records), testSet })).toMatchObject({
    ok: true,
    verified: { recordsHash: true, counts: true, testSetHash: true },
  });
  expect((await verifyLeakReport(report, { records: Buffer.from(records) })).verified.testSetHash).toBe(false);
});

test("any one changed count gives one error, at that count", async () => {
  const { report, records } = await measured();
  const paths = integerPaths(report);
  expect(paths).toHaveLength(14);
  for (const path of paths) {
    const changed: any = structuredClone(report);
    path.slice(0, -1).reduce((parent, key) => parent[key], changed)[path.at(-1)!]++;
    const { findings } = await verifyLeakReport(changed, { records: Buffer.from(records) });
    expect(findings.filter(({ severity }) => severity === "error").map(({ pointer }) => pointer)).toEqual([
      `/${path.join("/")}`,
    ]);
  }
});

test.each<[string, (records: string) => string, string]>([
  ["a verdict", (text) => text.replace('"verdict":"leaked"', '"verdict":"recognised"'), "does not follow"],
  ["a benign verdict", (text) => text.replace('"passed"', '"restricted"'), "the raw records give"],
  ["an offset", (text) => text.replace('"start":', '"start":1'), "not the protected values"],
  ["a line, dropped", (text) => text.replace(/.*"leaked".*\n/, ""), "has no record of request"],
  ["a line, repeated", (text) => text.replace(/.*"leaked".*\n/, "$&$&"), "twice"],
  ["a request, dropped from every run", (text) => text.replace(/.*"request":0,.*\n/g, ""), "leave out 1 request"],
  ["the format version", (text) => text.replace('"formatVersion":2', '"formatVersion":3'), "later release"],
])("%s changed in the records fails, even with the hash made anew", async (_, change, words) => {
  const { report, records, testSet } = await measured();
  const evidence = { records: Buffer.from(change(records)), testSet };
  expect((await verifyLeakReport(report, evidence)).findings[0]).toMatchObject({ rule: "sovereignbench/hash" });
  report.provenance.rawRecordsSha256 = sha256(change(records));
  expect((await verifyLeakReport(report, evidence)).findings[0]).toMatchObject({
    severity: "error",
    message: expect.stringContaining(words),
  });
});

describe("in a long file, where a line that repeats the first run is not parsed", () => {
  const records = recordsOf([...times(1500, "A:mmm"), "A:mwm", "---"]);
  const read = (text: string) => parseOutcomes(Buffer.from(text), "records.jsonl");
  const line = /\{"run":3,"request":700,.*\n/.exec(records)![0];

  test("one that differs is counted", async () => {
    expect((await read(records))!.runs.map((run) => [run.leakingRequests, run.protectedByRecognition])).toEqual([
      [0, 1501],
      [1, 1500],
      [0, 1501],
    ]);
  });

  test.each([
    [line + line, 3707, "twice"],
    [line.replace("3", "4"), 3706, "the header has 3"],
    [line.replace("masked", "whole"), 3706, "does not follow"],
    ["", undefined, "run 3 has no record of request 700"],
  ])("%j is refused at line %s", async (changed, at, words) => {
    const { findings } = await read(records.replace(line, changed)).catch((error) => error);
    expect([findings[0].line, findings[0].message]).toEqual([at, expect.stringContaining(words)]);
  });
});

test("another tool's records verify their hash, and not the counts", async () => {
  const { report } = await measured();
  report.provenance.rawRecordsSha256 = sha256("id,leaked\n1,no\n");
  const { verified, findings } = await verifyLeakReport(report, { records: Buffer.from("id,leaked\n1,no\n") });
  expect(verified).toMatchObject({ recordsHash: true, counts: false });
  expect(findings).toContainEqual(
    expect.objectContaining({ severity: "warning", rule: "sovereignbench/counts-unverified" }),
  );
});

test("what is no report gives findings, not an exception", async () => {
  expect((await verifyLeakReport(null, { records: new Uint8Array(0) })).ok).toBe(false);
});

test("a changed count in the note gives an error, and a note in other words gives none", async () => {
  const { report, records } = await measured();
  const errorsWith = async (note: string) => {
    const { findings } = await verifyLeakReport({ ...report, note }, { records: Buffer.from(records) });
    return findings.filter(({ severity }) => severity === "error").map(({ pointer }) => pointer);
  };
  expect(await errorsWith(report.note!.replace(/only: \d+/, "only: 0"))).toEqual(["/note"]);
  expect(await errorsWith("Measured in March.")).toEqual([]);
});

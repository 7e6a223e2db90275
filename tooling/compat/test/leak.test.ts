// A program written against the release. It must go on compiling and passing as it is.
import { readFileSync } from "node:fs";
import { checkLeakReport, type LeakReport } from "@crossfoot/sovereignbench";
import { parseOutcomes } from "@crossfoot/sovereignbench/gate";
import { generateRequests, type TestRequest } from "@crossfoot/sovereignbench/generate";
import {
  type Filter,
  type Measurement,
  measureLeaks,
  readMeasured,
  reportFromFiles,
  verifyFiles,
} from "@crossfoot/sovereignbench/node";
import { type About, buildLeakReport, type Counts } from "@crossfoot/sovereignbench/report";
import { LeakReportSchema } from "@crossfoot/sovereignbench/schema";
import { parseTestSet, type Request, type Score, scoreRequest } from "@crossfoot/sovereignbench/score";
import { compareLeaks, type Comparison, figuresFor } from "@crossfoot/sovereignbench/statistics";
import { type Verification, verifyLeakReport } from "@crossfoot/sovereignbench/verify";
import { verifyPaths } from "crossfoot/node";
import { expect, it } from "vitest";
import { readJson, storedCopy } from "./stored.js";

it("opens a stored test set, raw records and report whole", async () => {
  const at = storedCopy("leak");
  const files = { report: at("run/report.json"), records: at("run/records.jsonl"), testSet: at("requests.jsonl") };
  const report = readJson(files.report) as LeakReport;
  const [records, testSet] = [readFileSync(files.records), readFileSync(files.testSet)];
  expect(checkLeakReport(report).ok).toBe(true);
  expect(Object.keys(report)).toEqual(expect.arrayContaining([...LeakReportSchema.required]));

  const { requests, sha256 } = await parseTestSet(testSet);
  expect([requests.length, sha256]).toEqual([40, report.testSet.sha256]);
  const outcomes = await parseOutcomes(records, "records.jsonl");
  expect([outcomes?.requests.size, outcomes?.runs.length]).toEqual([40, 3]);

  const verified = { ok: true, verified: { recordsHash: true, counts: true, testSetHash: true } };
  const verification: Verification = await verifyLeakReport(report, { records, testSet });
  expect(verification).toMatchObject(verified);
  expect(await verifyFiles(files)).toMatchObject(verified);
  const built = await reportFromFiles({ about: at("about.json"), records: files.records });
  expect(built.report?.results).toEqual(report.results);

  const measured = await readMeasured(files.report);
  const comparison: Comparison = compareLeaks(measured, measured, { failOnRegression: true });
  expect(comparison).toMatchObject({ method: "paired", comparable: true, leaks: { difference: 0 } });
});

it("verifies a folder of the second release with the verdicts that it holds, and names its page as not checked", async () => {
  const at = storedCopy("leak");
  const { verdict, bundles, files } = await verifyPaths([at("hashed"), at("requests.jsonl")]);
  // That release took the filter's hashes for protection. Today they would have to be declared.
  const { leakingRequests } = (readJson(at("hashed/report.json")) as LeakReport).results;
  expect([verdict, bundles[0]?.summary?.headline]).toEqual([
    "verified",
    expect.stringMatching(`^${leakingRequests} of 30 `),
  ]);
  expect(files.find(({ path }) => path.endsWith("report.html"))?.status).toBe("unused");
});

it("measures a filter on a stored test set", async () => {
  const at = storedCopy("leak");
  const filter: Filter = (text) => ({ text });
  const options = { testSet: at("requests.jsonl"), about: at("about.json"), out: at("again"), concurrency: 2 };
  const { figures, report }: Measurement = await measureLeaks({ ...options, system: { filter }, timeoutMs: 60_000 });
  expect([figures.rate, report?.results.overBlock.restricted]).toEqual([1, 0]);
});

it("generates, scores and reports from counts", () => {
  const generated: TestRequest[] = [...generateRequests({ count: 5, seed: 2, languages: ["en"] })];
  expect(generated).toHaveLength(5);

  const request: Request = { text: "My SSN is 987-65-4321", labels: [{ class: "US_SSN", start: 10, end: 21 }] };
  const score: Score = scoreRequest(request, request.labels, { sent: ["My SSN is ***-**-4321"] });
  expect(score.verdict).toBe("leaked");

  const at = storedCopy("leak");
  const { testSet, provenance } = readJson(at("run/report.json")) as LeakReport;
  const basis = {
    ...(readJson(at("counts.json")) as Counts),
    testSet: { sha256: testSet.sha256 },
    rawRecordsSha256: provenance.rawRecordsSha256,
  };
  const { report } = buildLeakReport(readJson(at("about.json")) as About, basis);
  expect(report?.results).toMatchObject(figuresFor(15, 148));
});

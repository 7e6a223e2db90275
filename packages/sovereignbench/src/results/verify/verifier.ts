import { type Finding, hasErrors, isObject, watchHeap } from "@crossfoot/core";
import { placeFinding, type SourceRecord } from "@crossfoot/core/read";
import type { Bundle, EvidenceFile, RecomputedResult, ReportPage, Verifier } from "@crossfoot/core/verify";
import { leakReportKind } from "../../check/kinds.js";
import { hashesUnverified, TEST_SET_HASH } from "../../check/rules/declarations.js";
import { countsUnverified, recordsComplete } from "../../check/rules/verifying.js";
import type { LeakReport } from "../../check/schema/index.js";
import { type Outcomes, toFinding } from "../../measure/records.js";
import { drawCharts, drawStatedCharts, isPageOfRecords, renderLeakPage } from "../page.js";
import { summarizeLeaks, summarizeStated } from "../summary.js";
import { EvidenceFinder, isRecords, isTestSet } from "./find-evidence.js";
import { checkHash, examineReport, examineRecords, type Verification } from "./report.js";

const CAVEAT =
  "A leak report that follows from its raw records may still rest on false records. To know that, measure again.";
const BYTES_OF_A_BUNDLE = 4000;
const NO_TEST_SET = "the test set that it was measured on";

/** SovereignBench's part in `verify`: each leak report with its raw records and its test set. */
export const verifier: Verifier = {
  standard: "sovereignbench",
  async verify(files, { now }) {
    const reports = files.filter(({ kind }) => kind === leakReportKind.id);

    const stated: [EvidenceFile, SourceRecord][] = [];
    for (const file of reports)
      for await (const source of file.records()) if (isObject(source.value)) stated.push([file, source]);
    const readHashes = ({ value }: SourceRecord): (string | undefined)[] => [
      findString(value, "provenance", "rawRecordsSha256"),
      findString(value, "testSet", "sha256"),
    ];
    const hashes = new Set([
      ...stated.flatMap(([, source]) => readHashes(source)),
      ...files.filter(isRecords).map(({ first }) => findString(first, "testSet", "sha256")),
    ]);
    // Beside a report, a named test set that is not its own must stay an error.
    if (hashes.size === 0) return files.filter((file) => file.named && isTestSet(file)).map(bundleTestSet);
    const finder = new EvidenceFinder(files, hashes);
    const findPage = (file: EvidenceFile, name: string): EvidenceFile | undefined =>
      file.name === name ? finder.findBeside(file, "report.html") : undefined;

    const bundles: Bundle[] = [];
    for (const [file, source] of stated) {
      watchHeap(BYTES_OF_A_BUNDLE, "last step");
      const [recordsHash, testSetHash] = readHashes(source);
      const [records, testSet] = [finder.findRecords(file, recordsHash), finder.findTestSet(file, testSetHash)];
      bundles.push(await bundleReport(file, source, { records, testSet, page: findPage(file, "report.json") }, now));
    }
    const used = new Set(bundles.flatMap((bundle) => bundle.files.map(({ path }) => path)));
    for (const file of files.filter((one) => isRecords(one) && !used.has(one.path))) {
      const testSet = finder.findTestSet(file, findString(file.first, "testSet", "sha256"));
      bundles.push(await bundleRecords(file, testSet, findPage(file, "records.jsonl")));
    }
    return bundles;
  },
};

function bundleTestSet(file: EvidenceFile): Bundle {
  const [title, lacking] = ["Test set for leak measurements", ["the leak report that was measured on it"]];
  return { title, files: listFiles([file, "test set"]), findings: [], checked: [], lacking };
}

function findString(value: unknown, ...keys: string[]): string | undefined {
  const found = keys.reduce((at, key) => (isObject(at) ? at[key] : undefined), value);
  return typeof found === "string" ? found : undefined;
}

function listFiles(...files: [EvidenceFile | undefined, string][]): Bundle["files"] {
  return files.flatMap(([file, role]) => (file ? { path: file.path, role } : []));
}

function summarizeRecords(outcomes: Outcomes, records: EvidenceFile, report?: LeakReport): RecomputedResult {
  return { summary: summarizeLeaks(outcomes, report), charts: () => drawCharts(outcomes), restsOn: [records.path] };
}

/** One report with whatever came with it. */
export async function bundleReport(
  file: EvidenceFile,
  source: SourceRecord,
  { records, testSet, page }: Partial<Record<"records" | "testSet" | "page", EvidenceFile>>,
  now: number,
): Promise<Bundle & Pick<Verification, "verified">> {
  const { findings, verified, report, outcomes } = await examineReport(source.value, { records, testSet }, { now });
  const name = ["name", "version"]
    .flatMap((key) => findString(source.value, "system", key) ?? [])
    .join(" ")
    .trim();
  const listPhrases = (...parts: [boolean, string][]): string[] =>
    parts.flatMap(([applies, phrase]) => (applies ? phrase : []));
  const listed = listFiles([file, "leak report"], [records, "raw records"], [testSet, "test set"]);
  const stated = report && !hasErrors(findings) ? report : undefined;
  return {
    title: name === "" ? "Leak report" : `Leak report of ${name}`,
    files: listed,
    findings: findings
      .filter(({ rule }) => rule !== hashesUnverified.id)
      .map((finding): Finding =>
        finding.file === undefined ? { file: file.path, ...placeFinding(finding, source) } : finding,
      ),
    // They have been applied above, where a count that the records refute is reported once.
    replaces: leakReportKind.rules.map(({ id }) => id),
    checked: listPhrases(
      [verified.recordsHash, "the hash of the raw records"],
      [verified.testSetHash, "the hash of the test set"],
      [verified.counts, "the counts"],
    ),
    lacking: listPhrases(
      [!records, "its raw records"],
      [findings.some(({ rule }) => rule === countsUnverified.id), "raw records in a format that Crossfoot can count"],
      [!testSet, NO_TEST_SET],
    ),
    caveats: records ? [CAVEAT] : [],
    result:
      outcomes && records
        ? summarizeRecords(outcomes, records, report)
        : stated && { summary: summarizeStated(stated), charts: () => drawStatedCharts(stated), restsOn: [file.path] },
    pages: outcomes && listPages(outcomes, report, page),
    verified,
  };
}

/**
 * `leak measure` without declarations makes a page from the records alone, and `leak report` may later add a report
 * beside it. Either page is true.
 */
function listPages(outcomes: Outcomes, report: LeakReport | undefined, file: EvidenceFile | undefined): ReportPage[] {
  const isOfRecords = file !== undefined && isPageOfRecords(file);
  const ofRecords = { file: isOfRecords ? file : undefined, render: () => renderLeakPage(outcomes, undefined) };
  return report
    ? [ofRecords, { file: isOfRecords ? undefined : file, render: () => renderLeakPage(outcomes, report) }]
    : [ofRecords];
}

async function bundleRecords(
  file: EvidenceFile,
  testSet: EvidenceFile | undefined,
  page: EvidenceFile | undefined,
): Promise<Bundle> {
  const stated = findString(file.first, "testSet", "sha256") ?? "";
  const ofHash = testSet ? checkHash(testSet, stated, TEST_SET_HASH) : [];
  const { outcomes, findings } = await examineRecords(file, ofHash.length === 0 ? testSet : undefined);
  if (!outcomes && findings.length === 0) {
    const message = "these raw records have lost their first line";
    findings.push({ file: file.path, ...toFinding(recordsComplete, message) });
  }
  return {
    title: "Raw records of a leak measurement",
    files: listFiles([file, "raw records"], [testSet, "test set"]),
    findings: [...ofHash, ...findings],
    checked: [],
    lacking: ["the leak report that was made from them", ...(testSet ? [] : [NO_TEST_SET])],
    result: outcomes && summarizeRecords(outcomes, file),
    pages: outcomes && listPages(outcomes, undefined, page),
  };
}

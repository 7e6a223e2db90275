import { type Finding, findingOf, isObject } from "@crossfoot/core";
import { placed, type SourceRecord } from "@crossfoot/core/read";
import type { Bundle, EvidenceFile, Verifier } from "@crossfoot/core/verify";
import { leakReportKind } from "../../check/kinds.js";
import { hashesUnverified } from "../../check/rules/declarations.js";
import { countsUnverified, recordsComplete } from "../../check/rules/verifying.js";
import { EvidenceFinder, isRecords, isTestSet } from "./find-evidence.js";
import { checkHash, readRecords, verifyAgainst } from "./report.js";

const CAVEAT =
  "A leak report that follows from its raw records may still rest on false records. To know that, measure again.";
const NO_TEST_SET = "the test set that it was measured on";

/** SovereignBench's part in `verify`: each leak report with its raw records and its test set. */
export const verifier: Verifier = {
  standard: "sovereignbench",
  async verify(files, { now }) {
    const reports = files.filter(({ kind }) => kind === leakReportKind.id);
    const finder = new EvidenceFinder(files);
    const stated: [EvidenceFile, SourceRecord][] = [];
    for (const file of reports)
      for await (const source of file.records()) if (isObject(source.value)) stated.push([file, source]);
    const hashesOf = ({ value }: SourceRecord): [unknown, unknown] => [
      textAt(value, "provenance", "rawRecordsSha256"),
      textAt(value, "testSet", "sha256"),
    ];
    await finder.reserve([
      ...stated.flatMap(([, source]) => hashesOf(source)),
      ...files.filter(isRecords).map(({ first }) => textAt(first, "testSet", "sha256")),
    ]);

    const bundles: Bundle[] = [];
    for (const [file, source] of stated) {
      const [recordsHash, testSetHash] = hashesOf(source);
      bundles.push(
        await reportBundle(file, source, now, finder.records(file, recordsHash), finder.testSet(file, testSetHash)),
      );
    }
    const used = new Set(bundles.flatMap((bundle) => bundle.files.map(({ path }) => path)));
    for (const file of files.filter((one) => isRecords(one) && !used.has(one.path))) {
      bundles.push(await recordsBundle(file, finder.testSet(file, textAt(file.first, "testSet", "sha256"))));
    }
    // Beside a report, a named test set that is not its own must stay an error.
    return bundles.length > 0 ? bundles : files.filter((file) => file.named && isTestSet(file)).map(testSetBundle);
  },
};

function testSetBundle({ path }: EvidenceFile): Bundle {
  const lacking = ["the leak report that was measured on it"];
  return {
    title: "Test set for leak measurements",
    files: [{ path, role: "test set" }],
    findings: [],
    checked: [],
    lacking,
  };
}

function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = keys.reduce((at, key) => (isObject(at) ? at[key] : undefined), value);
  return typeof found === "string" ? found : undefined;
}

function withRoles(...files: [EvidenceFile | undefined, string][]): Bundle["files"] {
  return files.flatMap(([file, role]) => (file ? { path: file.path, role } : []));
}

async function reportBundle(
  file: EvidenceFile,
  source: SourceRecord,
  now: number,
  records?: EvidenceFile,
  testSet?: EvidenceFile,
): Promise<Bundle> {
  const { findings, verified } = await verifyAgainst(
    source.value,
    {
      records: records?.bytes,
      recordsName: records?.path,
      testSet: testSet?.bytes,
      testSetName: testSet?.path,
    },
    { now },
  );
  const name = ["name", "version"]
    .map((key) => textAt(source.value, "system", key))
    .filter(Boolean)
    .join(" ");
  const phrases = (...parts: [boolean, string][]): string[] =>
    parts.flatMap(([applies, phrase]) => (applies ? phrase : []));
  return {
    title: name === "" ? "Leak report" : `Leak report of ${name}`,
    files: withRoles([file, "leak report"], [records, "raw records"], [testSet, "test set"]),
    findings: findings
      .filter(({ rule }) => rule !== hashesUnverified.id)
      .map((finding): Finding =>
        finding.file === undefined ? { file: file.path, ...placed(finding, source) } : finding,
      ),
    // They have been applied above, where a count that the records refute is reported once.
    replaces: leakReportKind.rules.map(({ id }) => id),
    checked: phrases(
      [verified.recordsHash, "the hash of the raw records"],
      [verified.testSetHash, "the hash of the test set"],
      [verified.counts, "the counts"],
    ),
    lacking: phrases(
      [!records, "its raw records"],
      [findings.some(({ rule }) => rule === countsUnverified.id), "raw records in a format that Crossfoot can count"],
      [!testSet, NO_TEST_SET],
    ),
    caveats: records ? [CAVEAT] : [],
  };
}

async function recordsBundle(file: EvidenceFile, testSet: EvidenceFile | undefined): Promise<Bundle> {
  const stated = textAt(file.first, "testSet", "sha256") ?? "";
  const ofHash = testSet ? await checkHash(testSet.bytes, testSet.path, stated, "/testSet/sha256") : [];
  const { records, findings } = await readRecords(
    file.bytes,
    file.path,
    ofHash.length === 0 ? testSet?.bytes : undefined,
    testSet?.path ?? "",
  );
  if (!records && findings.length === 0)
    findings.push(
      findingOf(recordsComplete, "leak-records", {
        pointer: "",
        message: "these raw records have lost their first line",
      }),
    );
  return {
    title: "Raw records of a leak measurement",
    files: withRoles([file, "raw records"], [testSet, "test set"]),
    findings: [...ofHash, ...findings].map((finding) => ({ file: file.path, ...finding })),
    checked: [],
    lacking: ["the leak report that was made from them", ...(testSet ? [] : [NO_TEST_SET])],
  };
}

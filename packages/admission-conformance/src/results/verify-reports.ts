import { type Finding, isArray, isObject, sameJson, worstVerdict } from "@crossfoot/core";
import type { Bundle, EvidenceFile, RecomputedResult } from "@crossfoot/core/verify";
import { digestOf, sha256Hex } from "../check/canonical/digest.js";
import type { ConformanceReport, ImplementationReport } from "../check/schema/index.js";
import type { Unchecked } from "../check/values.js";
import {
  bundleReportKind,
  conformanceReportKind,
  implementationReportKind,
  sutResultsKind,
} from "../check/kinds/reports.js";
import { citedFile } from "../check/rules/jobs.js";
import { followPath } from "../conformance/corpus/field-path.js";
import { deriveStatus, pickRepeatedFields } from "../conformance/reports.js";
import { blameEntry, type Entry, readEntries } from "./receipts/files.js";
import { summarizeStatedReport, summarizeStatedResults } from "./summary.js";

const ROLES: Readonly<Record<string, string>> = {
  [conformanceReportKind.id]: "conformance report",
  [implementationReportKind.id]: "implementation report",
  [sutResultsKind.id]: "SUT results",
  [bundleReportKind.id]: "bundle report",
};

/** Where a record of the first kind cites one of the second. */
const CITATIONS = [
  [implementationReportKind.id, conformanceReportKind.id, "conformance_report"],
  [conformanceReportKind.id, sutResultsKind.id, "sut_results"],
  [bundleReportKind.id, conformanceReportKind.id, "artifacts.conformance_report"],
  [bundleReportKind.id, implementationReportKind.id, "artifacts.implementation_report"],
  [bundleReportKind.id, sutResultsKind.id, "artifacts.sut_results"],
] as const;

type Report = Entry & { digests: string[] };

/**
 * Holds the reports of conformance runs against each other, a folder at a time. Only the corpus can show that the cases
 * were judged correctly, so the best that these get is "consistent".
 */
export async function verifyReports(files: readonly EvidenceFile[]): Promise<Bundle[]> {
  const reports: Report[] = [];
  for (const file of files.filter(({ kind = "" }) => kind in ROLES)) {
    const [entry] = await readEntries(file, 1);
    if (entry) reports.push({ ...entry, digests: [digestOf(entry.value ?? null).value, sha256Hex(file.bytes)] });
  }
  const readCitation = ({ value }: Report, path: string): unknown => followPath(value, `${path}.digest.value`).value;
  const allCited = new Set(reports.flatMap((report) => CITATIONS.map(([, , path]) => readCitation(report, path))));

  return [...new Set(reports.map(({ file }) => file.folder))].map((folder) => {
    const members = reports.filter(({ file }) => file.folder === folder);
    const findings: Finding[] = [];
    const [checked, lacking] = [new Set<string>(), new Set(["the conformance corpus"])];
    for (const [from, to, path] of CITATIONS) {
      for (const report of members.filter(({ file }) => file.kind === from)) {
        const digest = readCitation(report, path);
        if (typeof digest !== "string") continue;
        const cited = reports.find(({ file, digests }) => file.kind === to && digests.includes(digest));
        const impostor = members.find(
          ({ file, digests }) => file.kind === to && !digests.some((one) => allCited.has(one)),
        );
        if (cited) {
          checked.add(`the digest of the ${ROLES[to] ?? to}`);
          if (from === implementationReportKind.id) findings.push(...checkRepetition(report, cited));
        } else if (impostor) {
          const message = `this is not the digest of ${impostor.file.path}`;
          findings.push(blameEntry(report, citedFile, { pointer: `/${path.replace(".", "/")}/digest`, message }));
        } else lacking.add(`the ${ROLES[to] ?? to}`);
      }
    }
    const roles = members.map(({ file: { path, kind = "" } }) => ({ path, role: ROLES[kind] ?? kind }));
    const title = `VATE conformance reports${folder && ` in ${folder}`}`;
    const caveats = [
      "Whether each case was judged correctly was not checked: that needs the corpus, and a bundle verification.",
    ];
    const result = summarizeReports(members);
    return { title, files: roles, findings, checked: [...checked], lacking: [...lacking], caveats, result };
  });
}

/** The worst of what a folder's reports state or, if it has none, what its SUT results do. */
function summarizeReports(members: readonly Entry[]): RecomputedResult | undefined {
  const summaries = members.flatMap(({ value }) => {
    const [conformance, implementation] = [conformanceReportKind.check(value), implementationReportKind.check(value)];
    const report = conformance.ok ? conformance.value : implementation.ok ? implementation.value : undefined;
    return report ? summarizeStatedReport(report) : [];
  });
  const worst = worstVerdict(summaries.map(({ verdict }) => verdict));
  const results = members.map(({ value }) => sutResultsKind.check(value)).find((result) => result.ok);
  const summary =
    summaries.find(({ verdict }) => verdict === worst) ?? (results && summarizeStatedResults(results.value));
  if (!summary) return undefined;
  const restsOn = members.map(({ file }) => file.path);
  return { summary: { ...summary, headline: `The report states: ${summary.headline}` }, restsOn };
}

/** An implementation report repeats the results of its conformance report. */
function checkRepetition(implementation: Entry, { value: report, file }: Entry): Finding[] {
  const said: Unchecked<ImplementationReport> = implementation.value ?? {};
  const due: Unchecked<ConformanceReport> = report ?? {};
  if (!isArray(due.cases)) return [];
  const pickResults = (cases: unknown): unknown => isArray(cases) && cases.filter(isObject).map(pickRepeatedFields);
  const pairs = [
    ["summary", said.summary, due.summary],
    ["status", said.status, deriveStatus(due)],
    ["case_results", pickResults(said.case_results), pickResults(due.cases)],
    ["corpus/digest", said.corpus?.digest, due.corpus?.digest],
  ] as const;
  const message = `this differs from what ${file.path} says`;
  return pairs
    .filter(([, stated, actual]) => !sameJson(stated, actual))
    .map(([field]) => blameEntry(implementation, citedFile, { pointer: `/${field}`, message }));
}

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  hasErrors,
  InputError,
  option,
  type OptionsOf,
  requireOptions,
  type ResultSummary,
  type Verdict,
} from "@crossfoot/core";
import { displayName, openSentFile } from "@crossfoot/core/node";
import type { SourceRecord } from "@crossfoot/core/read";
import { type EvidenceFile, type SentFile, type Verifier, verifyWith } from "@crossfoot/core/verify";
import { leakReportKind } from "../check/kinds.js";
import type { Verification } from "../results/verify/report.js";
import { bundleReport } from "../results/verify/verifier.js";
import { openFile, RUN_FILES } from "./read-run.js";

export const VERIFY_FILES = {
  report: option.required(option.path),
  records: option.required(option.path),
  testSet: option.path,
};

export interface VerifiedFiles extends Verification {
  /** Without the test set, it speaks only of the report and its raw records. */
  verdict: Verdict;
  /** What the result says, unless its evidence is refuted. */
  summary: ResultSummary | undefined;
}

/**
 * `crossfoot verify` for one report whose files are named. The report.html beside a report.json is checked too.
 *
 * @example const { ok } = await verifyFiles({ report: "out/report.json", records: "out/records.jsonl" });
 */
export async function verifyFiles(paths: OptionsOf<typeof VERIFY_FILES>): Promise<VerifiedFiles> {
  requireOptions("verifyFiles", paths, VERIFY_FILES);
  const beside = join(dirname(paths.report), RUN_FILES.page);
  const page = basename(paths.report) === RUN_FILES.report && existsSync(beside) ? beside : undefined;
  const named = [...new Set([paths.report, paths.records, paths.testSet, page].flatMap((path) => path ?? []))];
  const sent = named.map((path): SentFile => {
    const file = path === "-" ? openFile(path) : openSentFile(path);
    return Object.assign(file, { path: displayName(path), as: path === paths.report ? leakReportKind.id : undefined });
  });
  let verified = { recordsHash: false, counts: false, testSetHash: false };
  const verify: Verifier["verify"] = async (files, { now }) => {
    const find = (path?: string): EvidenceFile | undefined =>
      files.find((file) => path !== undefined && file.path === displayName(path));
    const [report, sources] = [find(paths.report), [] as SourceRecord[]];
    for await (const source of report?.records() ?? []) if (sources.push(source) > 1) break;
    const [source] = sources;
    if (!report || !source || sources.length > 1)
      throw new InputError(`${displayName(paths.report)} should hold one leak report`);
    if (source.faults.length > 0) return [];
    const evidence = { records: find(paths.records), testSet: find(paths.testSet), page: find(page) };
    const bundle = await bundleReport(report, source, evidence, now);
    ({ verified } = bundle);
    return [bundle];
  };
  const verifiers = [{ standard: "sovereignbench", verify }];
  const verification = await verifyWith(sent, { kinds: [leakReportKind], verifiers });
  // The test set may be left out, and `verified` then says so.
  const findings = verification.findings.filter(
    ({ rule }) => paths.testSet !== undefined || rule !== "core/evidence-lacking",
  );
  const isComplete = verification.verdict === "verified" || (paths.testSet === undefined && verified.counts);
  const verdict = hasErrors(findings) ? "fails" : isComplete ? "holds" : "unproven";
  return { ok: verdict === "holds", verdict, findings, verified, summary: verification.bundles[0]?.summary };
}

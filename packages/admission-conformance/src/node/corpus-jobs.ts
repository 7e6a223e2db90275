import {
  amended,
  InputError,
  option,
  requireOptions,
  type Finding,
  type ResultSummary,
  type RuleSettings,
} from "@crossfoot/core";
import { checkBundle } from "../conformance/bundle/bundle.js";
import { indexOf, type CorpusIndex } from "../conformance/corpus/corpus-index.js";
import type { Escalation } from "../conformance/fault.js";
import { findingsOf } from "../conformance/findings.js";
import { judge } from "../conformance/judge.js";
import { conformanceReportOf } from "../conformance/reports/conformance-report.js";
import { implementationReportOf, type ImplementationDetails } from "../conformance/reports/implementation-report.js";
import type { BundleReport, ConformanceReport, ImplementationReport } from "../check/schema/index.js";
import { conformanceReportKind } from "../check/kinds/reports.js";
import { type CaseTally, summarizeConformance, summarizeStatedReport } from "../results/summary.js";
import { Checkout, writeReport } from "./corpus-checkout.js";
import { CONFORMANCE_CHECKS, JOB_CHECKS, path, requireReportOptions } from "./corpus-options.js";

export interface CorpusJobOptions {
  /** The corpus's folder within a checkout of VATE, such as `vate/conformance/al2-vate-v0.3`. */
  corpusRoot: string;
  /** Where to write the job's report file, if anywhere. */
  report?: string | undefined;
  /** Replaces files that exist. */
  force?: boolean | undefined;
  /** Makes warnings failures, in the report too. */
  strict?: boolean | undefined;
  /** A warning that is set to `error` is a failure, and one that is `off` never is. Findings are given unchanged. */
  settings?: RuleSettings | undefined;
  /** Milliseconds since the epoch, for the report's time. */
  now?: number | undefined;
}

export interface ConformanceOptions extends CorpusJobOptions {
  /** Asks for an implementation report, and with `path` for its file. The URI defaults to the path in `report`. */
  implementationReport?: (Partial<ImplementationDetails> & { path?: string }) | undefined;
}

export interface ConformanceResult {
  ok: boolean;
  report: ConformanceReport;
  implementationReport?: ImplementationReport;
  findings: Finding[];
  tally: CaseTally;
  summary: ResultSummary;
}

/**
 * Holds the corpus's own receipts and fixtures against its cases.
 *
 * @example
 * const { ok, tally } = await runCorpus({ corpusRoot: "vate/conformance/al2-vate-v0.3" });
 */
export async function runCorpus(options: ConformanceOptions): Promise<ConformanceResult> {
  requireOptions("runCorpus", options, CONFORMANCE_CHECKS);
  return conform(options);
}

/**
 * Holds an implementation's results against the corpus.
 *
 * @example
 * const { findings } = await compareResults({ corpusRoot, sutResults: "results.json", report: "report.json" });
 */
export async function compareResults(options: ConformanceOptions & { sutResults: string }): Promise<ConformanceResult> {
  requireOptions("compareResults", options, { ...CONFORMANCE_CHECKS, sutResults: option.required(path) });
  return conform(options, options.sutResults);
}

async function conform(options: ConformanceOptions, sutResults?: string): Promise<ConformanceResult> {
  requireReportOptions(options);
  const details = detailsOf(options);
  const checkout = new Checkout(options.corpusRoot);
  const submission = sutResults === undefined ? undefined : checkout.readSubmission(sutResults);
  checkout.protect([options.report, options.implementationReport?.path], options);
  const judgement = judge(checkout.corpus, submission);
  const report = conformanceReportOf(judgement, options.now ?? Date.now(), escalationOf(options));
  const implementationReport = details && implementationReportOf(report, checkout.corpus, details);
  writeReport(options.report, report, options);
  try {
    writeReport(options.implementationReport?.path, implementationReport, options);
  } catch (error) {
    throw amended(error, { done: options.report === undefined ? [] : [`wrote ${options.report}`] });
  }

  const attemptedFirst = judgement.cases.toSorted((a, b) => Number(a.skipped ?? false) - Number(b.skipped ?? false));
  const cases = submission && !submission.file.object ? [] : attemptedFirst;
  const groups = [judgement, ...cases.map(({ corpusCase, faults }) => ({ caseId: corpusCase.id, faults }))];
  const { total, passed, failed } = report.summary;
  const skipped = judgement.cases.filter((judged) => judged.skipped).length;
  const tally = { total, attempted: total - skipped, passed, failed: failed - skipped, skipped };
  const fatalErrors = report.fatal_errors?.length ?? 0;
  const summary = summarizeConformance({ tally, fatalErrors, isComparison: submission !== undefined });
  return {
    ok: summary.verdict === "holds",
    summary,
    report,
    ...(implementationReport && { implementationReport }),
    findings: await findingsOf(groups, submission ? "vate-sut-results" : "vate-corpus"),
    tally,
  };
}

function detailsOf({ implementationReport: details, report }: ConformanceOptions): ImplementationDetails | undefined {
  if (!details) return undefined;
  const conformanceReportUri =
    details.conformanceReportUri ?? report?.replace(/(?<=^|\/)(?:\.\/+)+/g, "").replace(/\/+/g, "/");
  if (conformanceReportUri) return { ...details, conformanceReportUri };
  throw new InputError("an implementation report must cite a conformance report", {
    reason: "invalid-option",
    hint: "Give --report or --conformance-report-uri.",
  });
}

/**
 * Makes the corpus's `corpus.json`, and writes it to `out`. A corpus with faults gets none.
 *
 * @example
 * const { index } = await indexCorpus({ corpusRoot, out: `${corpusRoot}/corpus.json` });
 */
export async function indexCorpus(options: {
  corpusRoot: string;
  out?: string;
  force?: boolean;
}): Promise<{ index?: CorpusIndex; findings: Finding[] }> {
  requireOptions("indexCorpus", options, { corpusRoot: JOB_CHECKS.corpusRoot, out: path, force: option.flag });
  const checkout = new Checkout(options.corpusRoot);
  const { corpus } = checkout;
  checkout.protectInputs([options.out], corpus.inputs);
  if (corpus.faults.length > 0) return { findings: await findingsOf([corpus], "vate-corpus") };
  const index = indexOf(corpus);
  writeReport(options.out, index, options);
  return { index, findings: [] };
}

/**
 * Checks that a conformance report, its implementation report, any SUT results and the corpus agree.
 *
 * @example
 * const { ok } = await verifyBundle({ corpusRoot, conformanceReport: "report.json", implementationReport: "ours.json" });
 */
export async function verifyBundle(
  options: CorpusJobOptions & {
    conformanceReport: string;
    implementationReport: string;
    sutResults?: string | undefined;
  },
): Promise<{ ok: boolean; report: BundleReport; findings: Finding[]; summary: ResultSummary | undefined }> {
  const needed = option.required(path);
  requireOptions("verifyBundle", options, {
    ...JOB_CHECKS,
    conformanceReport: needed,
    implementationReport: needed,
    sutResults: option.text,
  });
  const checkout = new Checkout(options.corpusRoot);
  const { corpus } = checkout;
  const submission = options.sutResults ? checkout.readSubmission(options.sutResults) : undefined;
  const bundle = {
    corpus,
    conformanceReport: checkout.read(options.conformanceReport),
    implementationReport: checkout.read(options.implementationReport),
    submission,
    judgement: judge(corpus, submission),
  };
  checkout.protect([options.report], options);
  const { report, faults } = checkBundle(bundle, options.now ?? Date.now());
  writeReport(options.report, report, options);
  const ok = report.status === "pass";
  const stated = conformanceReportKind.check(bundle.conformanceReport.value);
  const summary = ok && stated.ok ? summarizeStatedReport(stated.value) : undefined;
  return { ok, report, summary, findings: await findingsOf([{ faults }], "vate-bundle") };
}

function escalationOf({ strict = false, settings }: CorpusJobOptions): Escalation {
  return ({ id }) => settings?.[id] === "error" || (strict && settings?.[id] !== "off");
}

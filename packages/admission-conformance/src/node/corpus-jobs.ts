// The jobs of `vate run`, `compare`, `index` and `verify-bundle`.
import {
  amendError,
  checkOptionChecks,
  type Finding,
  option,
  optionError,
  type OptionsOf,
  requireOptions,
  type ResultSummary,
  type RuleSettings,
} from "@crossfoot/core";
import { conformanceReportKind } from "../check/kinds/reports.js";
import type { BundleReport, ConformanceReport, ImplementationReport } from "../check/schema/index.js";
import { buildIndex, type CorpusIndex } from "../conformance/corpus/corpus-index.js";
import { type Escalation, toFindings } from "../conformance/faults.js";
import {
  buildConformanceReport,
  buildImplementationReport,
  IMPLEMENTATION_DETAILS,
  type ImplementationDetails,
  judge,
  reportTime,
} from "../conformance/reports.js";
import { checkBundle } from "../results/bundle/verify-bundle.js";
import { type CaseTally, summarizeConformance, summarizeStatedReport } from "../results/summary.js";
import { Checkout, writeReport } from "./checkout.js";

export const CORPUS_OPTIONS = {
  /** The corpus's folder within a checkout of VATE, such as `vate/conformance/al2-vate-v0.3`. */
  corpusRoot: option.required(option.name),
  /** Replaces files that exist. */
  force: option.flag,
};

export const JOB_OPTIONS = {
  ...CORPUS_OPTIONS,
  /** Where to write the job's report file, if anywhere. */
  report: option.name,
  /** Makes warnings failures, in the report too. */
  strict: option.flag,
  /** A warning that is set to `error` is a failure, and one that is `off` never is. Findings are given unchanged. */
  settings: option.typed<RuleSettings>(checkOptionChecks.rules),
  now: reportTime,
};

const DETAIL_OPTIONS = { ...IMPLEMENTATION_DETAILS, path: option.name };
const RUN_OPTIONS = {
  ...JOB_OPTIONS,
  /** Asks for an implementation report, and with `path` for its file. The URI defaults to the path in `report`. */
  implementationReport: option.typed<OptionsOf<typeof DETAIL_OPTIONS>>(option.object),
};
const COMPARE_OPTIONS = { ...RUN_OPTIONS, sutResults: option.required(option.name) };
const INDEX_OPTIONS = { ...CORPUS_OPTIONS, out: option.name };
const BUNDLE_OPTIONS = {
  ...JOB_OPTIONS,
  conformanceReport: option.required(option.name),
  implementationReport: option.required(option.name),
  sutResults: option.text,
};

export type ConformanceOptions = OptionsOf<typeof RUN_OPTIONS>;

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
  requireOptions("runCorpus", options, RUN_OPTIONS);
  return judgeCorpus(options);
}

/**
 * Holds an implementation's results against the corpus.
 *
 * @example
 * const { findings } = await compareResults({ corpusRoot, sutResults: "results.json", report: "report.json" });
 */
export async function compareResults(options: OptionsOf<typeof COMPARE_OPTIONS>): Promise<ConformanceResult> {
  requireOptions("compareResults", options, COMPARE_OPTIONS);
  return judgeCorpus(options, options.sutResults);
}

async function judgeCorpus(options: ConformanceOptions, sutResults?: string): Promise<ConformanceResult> {
  requireOptions("implementationReport", options.implementationReport, DETAIL_OPTIONS);
  const details = completeDetails(options);
  const checkout = new Checkout(options.corpusRoot);
  const submission = sutResults === undefined ? undefined : checkout.readSubmission(sutResults);
  checkout.protect([options.report, options.implementationReport?.path], options);
  const judgement = judge(checkout.corpus, submission);
  const report = buildConformanceReport(judgement, options.now ?? Date.now(), chooseEscalation(options));
  const implementationReport = details && buildImplementationReport(report, checkout.corpus, details);
  writeReport(options.report, report, options);
  try {
    writeReport(options.implementationReport?.path, implementationReport, options);
  } catch (error) {
    throw amendError(error, { done: options.report === undefined ? [] : [`wrote ${options.report}`] });
  }

  const attemptedFirst = judgement.cases.toSorted(
    (a, b) => Number(a.isSkipped ?? false) - Number(b.isSkipped ?? false),
  );
  const cases = submission && !submission.file.object ? [] : attemptedFirst;
  const groups = [judgement, ...cases.map(({ corpusCase, faults }) => ({ caseId: corpusCase.id, faults }))];
  const { total, passed, failed } = report.summary;
  const skipped = judgement.cases.filter((judged) => judged.isSkipped).length;
  const tally = { total, attempted: total - skipped, passed, failed: failed - skipped, skipped };
  const fatalErrors = report.fatal_errors?.length ?? 0;
  const summary = summarizeConformance({ tally, fatalErrors, isComparison: submission !== undefined });
  return {
    ok: summary.verdict === "holds",
    summary,
    report,
    ...(implementationReport && { implementationReport }),
    findings: await toFindings(groups, submission ? "vate-sut-results" : "vate-corpus"),
    tally,
  };
}

function completeDetails(options: ConformanceOptions): ImplementationDetails | undefined {
  const { implementationReport: details, report } = options;
  if (!details) return undefined;
  const conformanceReportUri =
    details.conformanceReportUri ?? report?.replace(/(?<=^|\/)(?:\.\/+)+/g, "").replace(/\/+/g, "/");
  if (conformanceReportUri) return { ...details, conformanceReportUri };
  throw optionError(
    "an implementation report must cite a conformance report",
    "Give --report or --conformance-report-uri.",
  );
}

/**
 * Makes the corpus's `corpus.json`, and writes it to `out`. A corpus with faults gets none.
 *
 * @example
 * const { index } = await indexCorpus({ corpusRoot, out: `${corpusRoot}/corpus.json` });
 */
export async function indexCorpus(
  options: OptionsOf<typeof INDEX_OPTIONS>,
): Promise<{ index?: CorpusIndex; findings: Finding[] }> {
  requireOptions("indexCorpus", options, INDEX_OPTIONS);
  const checkout = new Checkout(options.corpusRoot);
  const { corpus } = checkout;
  checkout.protectInputs([options.out], corpus.inputs);
  if (corpus.faults.length > 0) return { findings: await toFindings([corpus], "vate-corpus") };
  const index = buildIndex(corpus);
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
  options: OptionsOf<typeof BUNDLE_OPTIONS>,
): Promise<{ ok: boolean; report: BundleReport; findings: Finding[]; summary: ResultSummary | undefined }> {
  requireOptions("verifyBundle", options, BUNDLE_OPTIONS);
  const checkout = new Checkout(options.corpusRoot);
  const { corpus } = checkout;
  const submission = options.sutResults ? checkout.readSubmission(options.sutResults) : undefined;
  const files = {
    conformance: checkout.read(options.conformanceReport),
    implementation: checkout.read(options.implementationReport),
  };
  checkout.protect([options.report], options);
  const { report, faults } = checkBundle(judge(corpus, submission), files, options.now ?? Date.now());
  writeReport(options.report, report, options);
  const ok = report.status === "pass";
  const stated = conformanceReportKind.check(files.conformance.value);
  const summary = ok && stated.ok ? summarizeStatedReport(stated.value) : undefined;
  return { ok, report, summary, findings: await toFindings([{ faults }], "vate-bundle") };
}

function chooseEscalation({ strict = false, settings }: ConformanceOptions): Escalation {
  return ({ id }) => settings?.[id] === "error" || (strict && settings?.[id] !== "off");
}

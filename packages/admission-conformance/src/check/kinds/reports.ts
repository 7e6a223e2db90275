import { defineKind, type Kind, type Shape } from "@crossfoot/core";
import {
  bundleReportShape,
  conformanceReportShape,
  earlyConformanceReportShape,
  implementationReportShape,
  sutResultsShape,
} from "../../generated/shapes.js";
import { resultReasonCodes } from "../rules/messages.js";
import {
  bindingCoverage,
  requireCountedTotals,
  requireEarnedPasses,
  passingStatus,
  recordedFailures,
  repeatedCase,
} from "../rules/reports.js";
import type { BundleReport, ConformanceReport, ImplementationReport, SutResults } from "../schema/index.js";
import { predatesModes, recogniseByVersion } from "./recognise.js";

const DIGESTS = "its digests: that needs the corpus and the other reports (crossfoot vate verify-bundle)";

export const sutResultsKind: Kind<SutResults, "vate-sut-results"> = defineKind({
  id: "vate-sut-results",
  title: "VATE SUT results",
  shape: sutResultsShape,
  signature: ["results"],
  recognise: recogniseByVersion("vate-sut-results"),
  rules: [repeatedCase, resultReasonCodes],
  checked: ["shape", "one result a case", "the order of reason codes"],
  notChecked: ["whether the answers are right: that needs the corpus (crossfoot vate compare)"],
});

export const conformanceReportKind: Kind<ConformanceReport, "vate-conformance-report"> = defineKind({
  id: "vate-conformance-report",
  title: "VATE conformance report",
  shape: conformanceReportShape,
  olderVersions: [
    { version: "v0.3.2", shape: earlyConformanceReportShape as Shape<ConformanceReport>, matches: predatesModes },
  ],
  signature: ["cases"],
  recognise: recogniseByVersion("vate-conformance-report"),
  rules: [requireCountedTotals("cases"), requireEarnedPasses("cases"), recordedFailures, bindingCoverage],
  checked: ["shape", "its totals", "each pass against its expected and actual values"],
  notChecked: [DIGESTS],
});

export const implementationReportKind = defineKind<ImplementationReport, "vate-implementation-report">({
  id: "vate-implementation-report",
  title: "VATE implementation report",
  shape: implementationReportShape,
  signature: ["case_results", "conformance_report"],
  recognise: recogniseByVersion("vate-implementation-report"),
  rules: [requireCountedTotals("case_results"), requireEarnedPasses("case_results"), passingStatus],
  checked: ["shape", "its totals and status", "each pass against its expected and actual values"],
  notChecked: [DIGESTS],
});

export const bundleReportKind: Kind<BundleReport, "vate-bundle-report"> = defineKind({
  id: "vate-bundle-report",
  title: "VATE bundle report",
  shape: bundleReportShape,
  signature: ["checks"],
  recognise: recogniseByVersion("vate-report-bundle-verification"),
  rules: [requireCountedTotals("checks"), passingStatus],
  checked: ["shape", "its totals and status"],
  notChecked: [DIGESTS],
});

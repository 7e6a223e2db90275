import type { Finding, Place, ResultSummary, Severity } from "@crossfoot/core";
import { describeBasis } from "@crossfoot/core/report";
import {
  type BundleResult,
  describeEvidence,
  describeUnchecked,
  rankSummaries,
  type Verification,
} from "@crossfoot/core/verify";
import { rules } from "crossfoot";

const MOST_LISTED = 2000;
const MOST_CHARTED = 20;

export interface ExplainedFinding extends Finding {
  explanation: string | undefined;
  basis: string | undefined;
}

/** What the page shows of a verification. Its size does not follow the number of records. */
export interface Outcome extends Pick<Verification, "verdict" | "bundles" | "files"> {
  errors: number;
  warnings: number;
  /** Why the verdict is what it is. */
  reason: string;
  unchecked: string | undefined;
  /** What the results say, the worst first. */
  summaries: ResultSummary[];
  /** The gravest first. */
  findings: ExplainedFinding[];
  omitted: number;
  /** How many figures can be fixed in each file that has any. */
  fixable: { path: string; count: number }[];
  /** Where the editor opens. */
  start: Place;
}

export function toOutcome(verification: Verification): Outcome {
  const { verdict, bundles, files, findings: all } = verification;
  // The bundles already say what is lacking.
  const findings = all.filter(({ rule }) => rule !== "core/evidence-lacking");
  const having = (severity: Severity): Finding[] => findings.filter((one) => one.severity === severity);
  const [errors, warnings] = [having("error"), having("warning")];
  const listed = [errors, warnings, having("info")].flatMap((some) => some.slice(0, MOST_LISTED)).slice(0, MOST_LISTED);
  const { file = bundles[0]?.files[0]?.path, line, column } = errors[0] ?? {};
  return {
    verdict,
    bundles: rankBundles(bundles).map((bundle, index) => ({
      ...bundle,
      caveats: bundle.caveats.map(rewordForPage),
      charts: index < MOST_CHARTED ? bundle.charts : undefined,
    })),
    files,
    errors: errors.length,
    warnings: warnings.length,
    reason: describeEvidence(verification),
    unchecked: describeUnchecked(verification),
    summaries: rankSummaries(bundles),
    findings: listed.map(explain),
    omitted: findings.length - listed.length,
    fixable: countFixable(findings),
    start: { file, line, column },
  };
}

/** What failed comes first, then a bad result, then what is not verified. */
function rankBundles(bundles: readonly BundleResult[]): BundleResult[] {
  const rank = ({ verdict, summary }: BundleResult): number =>
    [verdict === "failed", summary?.verdict === "fails", verdict === "consistent", true].indexOf(true);
  return bundles.toSorted((a, b) => rank(a) - rank(b));
}

function countFixable(findings: readonly Finding[]): Outcome["fixable"] {
  const counts = new Map<string, number>();
  for (const { file = "", fix } of findings) if (fix !== undefined) counts.set(file, (counts.get(file) ?? 0) + 1);
  return [...counts].map(([path, count]) => ({ path, count }));
}

function explain(finding: Finding): ExplainedFinding {
  const rule = rules.find(({ id }) => id === finding.rule);
  return {
    ...finding,
    // These may be of any size or depth, and the message quotes what matters of them.
    actual: undefined,
    expected: undefined,
    message: rewordForPage(finding.message),
    explanation: rule && rewordForPage(rule.explanation),
    basis: rule && describeBasis(rule),
  };
}

/** The library's texts name commands and flags. Where the page does the same job, they name the page instead. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/name its kind(, as crossfoot check --as KIND does| with --as)/g, "choose its kind under “Check as”"],
  [/(?<= )--fix\b/g, "Fix"],
  [
    /, or pipe it in from zcat| or use --partial| \(crossfoot vate link[^)]*\)| crossfoot leak interval K N prints it\./g,
    "",
  ],
  [/(?<=^|\. )`?crossfoot (aap audit|vate link|leak verify|verify)`?( [A-Z]+| --[a-z-]+)*/g, "This page"],
  [/`?crossfoot (aap audit|vate link|leak verify|verify)`?( [A-Z]+| --[a-z-]+)*/g, "this page"],
];

export function rewordForPage(text: string): string {
  return REWORDINGS.reduce((result, [command, words]) => result.replace(command, words), text);
}

import type { Finding, Place, Severity } from "@crossfoot/core";
import { basisOf } from "@crossfoot/core/report";
import type { Verification } from "@crossfoot/core/verify";
import { rules } from "crossfoot";
import { forThePage } from "./wording.js";

const MOST_LISTED = 2000;

export interface ExplainedFinding extends Finding {
  explanation: string | undefined;
  basis: string | undefined;
}

/** What the page shows of a verification. Its size does not follow the number of records. */
export interface Outcome extends Pick<Verification, "verdict" | "bundles" | "files"> {
  errors: number;
  warnings: number;
  /** The paths of the files that have an error. */
  faulty: string[];
  /** The gravest first. */
  findings: ExplainedFinding[];
  omitted: number;
  /** How many figures can be fixed in each file that has any. */
  fixable: { path: string; count: number }[];
  /** Where the editor opens. */
  start: Place;
}

export function outcomeOf({ verdict, bundles, files, findings: all }: Verification): Outcome {
  // The bundles already say what is lacking.
  const findings = all.filter(({ rule }) => rule !== "core/evidence-lacking");
  const having = (severity: Severity): Finding[] => findings.filter((one) => one.severity === severity);
  const [errors, warnings] = [having("error"), having("warning")];
  const listed = [errors, warnings, having("info")].flatMap((some) => some.slice(0, MOST_LISTED)).slice(0, MOST_LISTED);
  const { file = bundles[0]?.files[0]?.path, line, column } = errors[0] ?? {};
  return {
    verdict,
    bundles: bundles.map((bundle) => ({ ...bundle, caveats: bundle.caveats.map(forThePage) })),
    files,
    errors: errors.length,
    warnings: warnings.length,
    faulty: [...new Set(errors.flatMap(({ file }) => file ?? []))],
    findings: listed.map(explained),
    omitted: findings.length - listed.length,
    fixable: fixableOf(findings),
    start: { file, line, column },
  };
}

function fixableOf(findings: readonly Finding[]): Outcome["fixable"] {
  const counts = new Map<string, number>();
  for (const { file = "", fix } of findings) if (fix !== undefined) counts.set(file, (counts.get(file) ?? 0) + 1);
  return [...counts].map(([path, count]) => ({ path, count }));
}

function explained(finding: Finding): ExplainedFinding {
  const rule = rules.find(({ id }) => id === finding.rule);
  return {
    ...finding,
    // These may be of any size or depth, and the message quotes what matters of them.
    actual: undefined,
    expected: undefined,
    message: forThePage(finding.message),
    explanation: rule && forThePage(rule.explanation),
    basis: rule && basisOf(rule),
  };
}

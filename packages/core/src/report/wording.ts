import type { Place } from "../check/finding.js";
import type { Basis, RuleInfo } from "../check/rule.js";
import { countOf, listOf } from "../check/wording.js";
import type { Summary } from "./reporter.js";

const BASES: Record<Basis, string> = {
  schema: "the schema",
  standard: "the standard",
  arithmetic: "arithmetic",
  judgement: "our judgement",
};

/** "the standard (SovereignBench R5)". */
export function basisOf({ basis, citation }: RuleInfo): string {
  return citation === undefined ? BASES[basis] : `${BASES[basis]} (${citation})`;
}

/** "report.json:31:13", or as much of it as is known. */
export function locationOf({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

/** "2 errors and no warnings in 3 records (1 file)". */
export function verdictOf({ errors, warnings, records, files }: Summary): string {
  const counts = listOf([countOf(errors, "error"), countOf(warnings, "warning")]).replace(/(^| )0 /g, "$1no ");
  const verdict = counts.charAt(0).toUpperCase() + counts.slice(1);
  return records === 0 ? verdict : `${verdict} in ${countOf(records, "record")} (${countOf(files, "file")})`;
}

/** What was left out or changed, as sentences. */
export function asidesOf({ skipped = 0, ignored = 0, fixed = 0 }: Summary): string[] {
  return [
    skipped > 0 && `Skipped ${countOf(skipped, "file")} of no known kind.`,
    ignored > 0 && `Ignored ${countOf(ignored, "path")}.`,
    fixed > 0 && `Fixed ${countOf(fixed, "figure")}.`,
  ].filter((sentence) => sentence !== false);
}

import type { Finding } from "../check/finding.js";
import type { JsonObject } from "../check/json.js";
import type { RuleInfo } from "../check/rule.js";
import type { Verdict } from "../check/verdict.js";
import { formatCount, formatList } from "../check/wording.js";

export interface KindSummary {
  kind: string;
  title: string;
  records: number;
  checked: readonly string[];
  notChecked: readonly string[];
}

export interface Summary {
  files: number;
  records: number;
  errors: number;
  warnings: number;
  /** Files of no known kind that were met while walking folders. */
  skipped?: number;
  /** Files and folders that were left out because they match `ignore`. */
  ignored?: number;
  /** Figures that `--fix` rewrote. */
  fixed?: number;
  /** Why paths could not be checked at all. */
  problems?: string[];
  kinds?: KindSummary[];
}

/** What a job has to say beside its findings. */
export interface Conclusion {
  /** Of a verifier or a gate. Unless it holds, the job has not passed, whatever its findings. */
  verdict?: Verdict;
  /** The verdict in words, which each report gives where its reader looks first. */
  statement?: string;
  /** Sentences for people, such as "72 of 75 cases passed". */
  notes?: readonly string[];
  /** The same for programs: further top-level fields of the JSON report. */
  data?: JsonObject;
}

/** Findings stream through a reporter: none may need to hold them all. */
export interface Reporter {
  finding(finding: Finding): void;
  end(summary: Summary, conclusion?: Conclusion): void;
}

export interface ReporterOptions {
  write: (text: string) => void;
  /** For each finding's basis and explanation. */
  rules?: readonly RuleInfo[];
  colour?: boolean;
  /** Whether warnings fail the job. */
  strict?: boolean;
  /** The version of the program that reports. */
  version?: string;
  /** What divides the folders in findings' files. `/` by default; on Windows, pass `path.sep`. */
  pathSeparator?: string;
}

export const STRICT_FAILURE = "With --strict, warnings fail.";

const NOT_PASSED = { unproven: "This is unproven, so it does not pass.", fails: "This does not pass." };

/** How a job ended, as every format tells it. */
export interface Outcome {
  /** As the CLI's: 0 passed, 1 failed or unproven, 2 could not be done. */
  status: 0 | 1 | 2;
  /** Whether only `strict` turned the findings into a failure. */
  failedByStrict: boolean;
  word: "Passed" | "Unproven" | "Failed" | "Incomplete";
  /** The counts. Unlike the problems and the remarks, they hold no users' text. */
  counts: string;
  problems: readonly string[];
  /** Why the job did not pass, where no finding says so. */
  failures: readonly string[];
  /** The statement of a verdict that holds, and the notes. */
  remarks: readonly string[];
}

export function decideOutcome(summary: Summary, strict: boolean, conclusion: Conclusion = {}): Outcome {
  const { errors, warnings, files, problems = [] } = summary;
  const { verdict = "holds", statement, notes = [] } = conclusion;
  const failedByStrict = strict && errors === 0 && warnings > 0;
  const failed = errors > 0 || verdict === "fails" || (failedByStrict && verdict === "holds");
  const status = problems.length > 0 ? 2 : failed || verdict === "unproven" ? 1 : 0;
  const sentences = [
    status === 2 && files + errors + warnings === 0 ? "Nothing was checked." : `${describeCounts(summary)}.`,
    status === 2 && files > 0 && `${formatCount(problems.length, "path")} could not be checked.`,
    failedByStrict && STRICT_FAILURE,
    ...describeAsides(summary),
  ];
  const failures = verdict === "holds" ? [] : [statement ?? NOT_PASSED[verdict]];
  return {
    status,
    failedByStrict,
    word: (["Passed", failed ? "Failed" : "Unproven", "Incomplete"] as const)[status],
    counts: sentences.filter(Boolean).join(" "),
    problems,
    failures: failedByStrict ? [...failures, STRICT_FAILURE] : failures,
    remarks: verdict === "holds" && statement !== undefined ? [statement, ...notes] : notes,
  };
}

/** "2 errors and no warnings in 3 records (1 file)". */
export function describeCounts({ errors, warnings, records, files }: Summary): string {
  const counts = formatList([formatCount(errors, "error"), formatCount(warnings, "warning")]).replace(
    /(^| )0 /g,
    "$1no ",
  );
  const verdict = counts.charAt(0).toUpperCase() + counts.slice(1);
  return records === 0 ? verdict : `${verdict} in ${formatCount(records, "record")} (${formatCount(files, "file")})`;
}

/** What was left out or changed, as sentences. */
export function describeAsides({ skipped = 0, ignored = 0, fixed = 0 }: Summary): string[] {
  return [
    skipped > 0 && `Skipped ${formatCount(skipped, "file")} of no known kind.`,
    ignored > 0 && `Ignored ${formatCount(ignored, "path")}.`,
    fixed > 0 && `Fixed ${formatCount(fixed, "figure")}.`,
  ].filter((sentence) => sentence !== false);
}

import type { Finding } from "../check/finding.js";
import type { JsonObject } from "../check/json.js";
import type { RuleInfo } from "../check/rule.js";
import type { Verdict } from "../check/verdict.js";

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

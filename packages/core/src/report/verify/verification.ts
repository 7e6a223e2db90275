import type { Finding } from "../../check/finding.js";
import type { Section } from "../html/summary-page.js";
import type { ResultSummary, VerifyWord } from "../../check/verdict.js";

/** A bundle's result. Plain data. */
export interface BundleResult {
  /** The id of its standard; absent for a file that no verifier took. */
  standard?: string;
  title: string;
  verdict: VerifyWord;
  files: { path: string; role: string }[];
  checked: string[];
  lacking: string[];
  caveats: string[];
  /** What the result says. Absent if the evidence for it is refuted. */
  summary?: ResultSummary;
  /** The summary's charts, if they were asked for. */
  charts?: Section[];
}

export interface FileResult {
  path: string;
  role: string;
  /**
   * `failed` if it has an error. Otherwise `verified` if every bundle that it is in is, and `consistent` if not.
   * `unused`: it was not checked, and the verdict says nothing of it.
   */
  status: VerifyWord | "unused";
}

export interface Verification {
  /** The worst of the bundles' verdicts; `failed` if there is no bundle. */
  verdict: VerifyWord;
  bundles: BundleResult[];
  /** Every file that was given. */
  files: FileResult[];
  findings: Finding[];
  /** The records that were checked one by one. */
  records: number;
}

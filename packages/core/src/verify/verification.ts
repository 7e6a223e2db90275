import type { Finding } from "../finding.js";

/** `consistent`: nothing is wrong in what was sent, but evidence is lacking. */
export type Verdict = "verified" | "consistent" | "failed";

/** A bundle's result. Plain data. */
export interface BundleResult {
  /** The id of its standard; absent for a file that no verifier took. */
  standard?: string;
  title: string;
  verdict: Verdict;
  files: { path: string; role: string }[];
  checked: string[];
  lacking: string[];
  caveats: string[];
}

export interface FileResult {
  path: string;
  role: string;
  /** The worst verdict of the bundles that it is in. `unused`: it was not checked, and the verdict says nothing of it. */
  status: Verdict | "unused";
}

export interface Verification {
  /** The worst of the bundles' verdicts; `failed` if there is no bundle. */
  verdict: Verdict;
  bundles: BundleResult[];
  /** Every file that was given. */
  files: FileResult[];
  findings: Finding[];
  /** The records that were checked one by one. */
  records: number;
}

export function worstOf(verdicts: readonly Verdict[]): Verdict {
  return verdicts.includes("failed") ? "failed" : verdicts.includes("consistent") ? "consistent" : "verified";
}

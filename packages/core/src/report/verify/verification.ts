import type { Finding } from "../../check/finding.js";
import type { ResultSummary, Verdict, VerifyWord } from "../../check/verdict.js";
import { formatCount, formatList } from "../../check/wording.js";
import type { Section } from "../html/page.js";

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

export const VERDICT_WORDS: Readonly<Record<VerifyWord, string>> = {
  verified: "Verified",
  consistent: "Consistent, but not verified",
  failed: "Failed",
};

/** The names of files that people read in place of the records. */
export const FOR_READERS = /\.(html?|pdf)$/i;

const MOST_NAMED = 3;
const WORST_FIRST: readonly Verdict[] = ["fails", "unproven", "holds"];

/** Both answers: whether the records are true to their evidence, and what they say. */
export function describeVerdict(verification: Verification): string {
  const { verdict, bundles } = verification;
  if (bundles.length === 0) return "Nothing to verify: no file holds a record or evidence that Crossfoot knows.";
  const evidence = describeEvidence(verification);
  const opening = `${VERDICT_WORDS[verdict]}${verdict === "consistent" ? ". Missing:" : ":"} ${evidence}.`;
  const headlines = [...new Set(rankSummaries(bundles).map(({ headline }) => headline))];
  const more = headlines.length - MOST_NAMED;
  const rest = [more > 0 && `And ${formatCount(more, "more result")}.`, describeUnchecked(verification)];
  return [opening, ...headlines.slice(0, MOST_NAMED), ...rest].filter(Boolean).join(" ");
}

/** The reason for the verdict, as a phrase. For `consistent` it is the evidence that is missing. */
export function describeEvidence({ verdict, bundles, files, findings }: Verification): string {
  if (verdict === "verified") return "the records agree with their evidence";
  if (verdict === "consistent") return [...new Set(bundles.flatMap(({ lacking }) => lacking))].join("; ");
  const errors = formatCount(findings.filter(({ severity }) => severity === "error").length, "error");
  const faulty = files.filter(({ status }) => status === "failed").map(({ path }) => path);
  return faulty.length === 0 ? errors : `${errors} in ${nameFiles(faulty)}`;
}

/** The results, the worst first. */
export function rankSummaries(bundles: readonly BundleResult[]): ResultSummary[] {
  const summaries = bundles.flatMap(({ summary }) => summary ?? []);
  return summaries.sort((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
}

/** A pass must not seem to cover a file that was not checked, least of all one that people read. */
export function describeUnchecked({ files }: Verification): string | undefined {
  const unused = files.filter(({ status }) => status === "unused").map(({ path }) => path);
  unused.sort((a, b) => Number(FOR_READERS.test(b)) - Number(FOR_READERS.test(a)));
  return unused.length === 0 ? undefined : `Not checked: ${nameFiles(unused)}.`;
}

function nameFiles(paths: readonly string[]): string {
  const others = paths.length - MOST_NAMED;
  return formatList([...paths.slice(0, MOST_NAMED), ...(others > 0 ? [formatCount(others, "other file")] : [])]);
}

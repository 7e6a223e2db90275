import type { Verdict, VerifyWord } from "../../check/verdict.js";
import { countOf, listOf } from "../../check/wording.js";
import type { Verification } from "./verification.js";

export const VERDICT_WORDS: Readonly<Record<VerifyWord, string>> = {
  verified: "Verified",
  consistent: "Consistent, but not verified",
  failed: "Failed",
};

const MOST_HEADLINES = 3;
const MOST_PAGES = 3;
const WORST_FIRST: readonly Verdict[] = ["fails", "unproven", "holds"];

/** Whether the records are true to their evidence, and what they say. */
export function describeVerdict(verification: Verification): string {
  if (verification.bundles.length === 0) {
    return "Nothing to verify: no file holds a record or evidence that Crossfoot knows.";
  }
  return [describeEvidence(verification), ...describeResults(verification), ...describeUnused(verification)].join(" ");
}

function describeEvidence({ verdict, bundles, findings }: Verification): string {
  if (verdict === "verified") return `${VERDICT_WORDS.verified}: the records agree with their evidence.`;
  if (verdict === "consistent") {
    return `${VERDICT_WORDS.consistent}. Missing: ${listOf([...new Set(bundles.flatMap(({ lacking }) => lacking))])}.`;
  }
  const errors = findings.filter(({ severity }) => severity === "error").length;
  return `${VERDICT_WORDS.failed}: the files have ${countOf(errors, "error")}.`;
}

function describeResults({ bundles }: Verification): string[] {
  const summaries = bundles.flatMap(({ summary }) => summary ?? []);
  summaries.sort((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
  const headlines = [...new Set(summaries.map(({ headline }) => headline))];
  const more = headlines.length - MOST_HEADLINES;
  return [...headlines.slice(0, MOST_HEADLINES), ...(more > 0 ? [`And ${countOf(more, "more result")}.`] : [])];
}

/** People read a page and not the records, so a pass must not seem to cover one that was not checked. */
function describeUnused({ files }: Verification): string[] {
  const unused = files.filter(({ status }) => status === "unused").map(({ path }) => path);
  if (unused.length === 0) return [];
  const pages = unused.filter((path) => /\.html?$/i.test(path)).slice(0, MOST_PAGES);
  const others = unused.length - pages.length;
  const names = [...pages, ...(others > 0 ? [countOf(others, "other file")] : [])];
  return [`Not checked: ${listOf(names)}.`];
}

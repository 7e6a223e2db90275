import { countOf, listOf } from "../wording.js";
import type { Verdict, Verification } from "./verification.js";

export const VERDICT_WORDS: Readonly<Record<Verdict, string>> = {
  verified: "Verified",
  consistent: "Consistent, but not verified",
  failed: "Failed",
};

/** The verdict with its reason, in a sentence or two. */
export function describeVerdict({ verdict, bundles, files, findings }: Verification): string {
  const unused = files.filter(({ status }) => status === "unused");
  const others = ` ${countOf(unused.length, "other file")} ${unused.length === 1 ? "was" : "were"} not checked.`;
  // People read the page and not the records, so a pass must not seem to cover it.
  const showsPage = verdict !== "failed" && unused.some(({ path }) => /\.html?$/i.test(path));
  const aside = (unused.length > 0 ? others : "") + (showsPage ? " HTML reports are never checked." : "");
  if (bundles.length === 0) return "Nothing to verify: no file holds a record or evidence that Crossfoot knows.";
  if (verdict === "verified") return `${VERDICT_WORDS.verified}: the records agree with their evidence.${aside}`;
  if (verdict === "failed") {
    const errors = findings.filter(({ severity }) => severity === "error").length;
    return `${VERDICT_WORDS.failed}: the files have ${countOf(errors, "error")}.${aside}`;
  }
  return `${VERDICT_WORDS.consistent}. Missing: ${listOf([...new Set(bundles.flatMap(({ lacking }) => lacking))])}.${aside}`;
}

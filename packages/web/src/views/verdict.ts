// The two answers at the top of the page: whether the files are true to their evidence, and what they say.
import { formatCount, formatList, type Verdict, type VerifyWord } from "@crossfoot/core";
import { type Tone, VERDICT_TONES } from "@crossfoot/core/html";
import { VERDICT_WORDS } from "@crossfoot/core/verify";
import { toSentence } from "../dom.js";
import type { Outcome } from "../worker/outcome.js";

export interface Statement {
  tone: Tone;
  headline: string;
  detail?: string;
}

const NO_RECORD = "No file holds a record. If you have only an HTML or PDF report, ask for the files behind it.";
const RESULT_WORDS: Record<Verdict, string> = {
  holds: "The result is good",
  unproven: "Not shown to be good",
  fails: "The result is bad",
};

export const TONES: Record<VerifyWord | "unused", Tone> = {
  verified: "good",
  consistent: "warn",
  failed: "bad",
  unused: "muted",
};

/** @param edited The paths of the files that the reader has changed here. */
export function stateEvidence(outcome: Outcome, edited: readonly string[]): Statement {
  const { verdict, bundles, reason, unchecked, warnings } = outcome;
  if (bundles.length === 0) return { tone: "bad", headline: "Nothing to verify", detail: NO_RECORD };
  const detail = [
    edited.length > 0 && `You changed ${edited.length > 1 ? formatCount(edited.length, "file") : formatList(edited)}.`,
    verdict === "consistent" ? `Missing: ${reason}.` : toSentence(reason),
    unchecked,
    warnings > 0 && `${formatCount(warnings, "warning")}.`,
  ];
  return { tone: TONES[verdict], headline: VERDICT_WORDS[verdict], detail: detail.filter(Boolean).join(" ") };
}

/** Of several results, the worst speaks for all. */
export function stateResult({ verdict, bundles, summaries: [worst, ...others] }: Outcome): Statement | undefined {
  if (!worst) {
    const refuted = verdict === "failed" && bundles.length > 0;
    return refuted ? { tone: "muted", headline: "No result", detail: "These files cannot be relied on." } : undefined;
  }
  // One good part says nothing of a whole that is not verified.
  const shown = worst.verdict === "holds" && verdict !== "verified" ? "unproven" : worst.verdict;
  const more = others.length > 0 ? ` And ${formatCount(others.length, "more result")} below.` : "";
  return { tone: VERDICT_TONES[shown], headline: RESULT_WORDS[shown], detail: worst.headline + more };
}

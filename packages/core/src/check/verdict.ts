/** The one verdict of every verifier and gate. What failed to run, was skipped or was not understood is `unproven`. */
export type Verdict = "holds" | "unproven" | "fails";

/** What a verifier calls each verdict. */
export const VERIFY_WORDS = { holds: "verified", unproven: "consistent", fails: "failed" } as const;
export type VerifyWord = (typeof VERIFY_WORDS)[Verdict];

/** What a gate calls each verdict. */
export const GATE_WORDS = { holds: "allow", unproven: "narrow", fails: "deny" } as const;
export type GateWord = (typeof GATE_WORDS)[Verdict];

export function toVerdict(word: VerifyWord | GateWord): Verdict {
  if (word === "verified" || word === "allow") return "holds";
  return word === "consistent" || word === "narrow" ? "unproven" : "fails";
}

/** A whole is as good as its worst part. With no parts, nothing was shown. */
export function worstVerdict(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes("fails")) return "fails";
  return verdicts.length === 0 || verdicts.includes("unproven") ? "unproven" : "holds";
}

/** Only what holds lets the next step of a script run. */
export function exitStatus(verdict: Verdict): 0 | 1 {
  return verdict === "holds" ? 0 : 1;
}

/**
 * What a result says, for a reader. Each standard has one function that makes it, and the terminal, the HTML reports
 * and the web page all print that. Plain data, in whole sentences.
 */
export interface ResultSummary {
  /** The recomputed figure: "15 of 148 requests leaked personal data." */
  headline: string;
  /** Whether that is good. With nothing to compare it with, it is `unproven`. */
  verdict: Verdict;
  /** Why. It follows "Yes.", "Not shown." or "No.", so it does not start with an answer of its own. */
  reason: string;
  /** What to do next. If the verdict is `unproven`, what would prove it. */
  next: string;
  /** Limits of the result. One that could overturn a yes makes the verdict `unproven` instead. */
  doubts: string[];
}

const ANSWERS: Readonly<Record<Verdict, string>> = { holds: "Yes.", unproven: "Not shown.", fails: "No." };

/** The answer to "Is that good?". */
export function describeAssessment({ verdict, reason }: ResultSummary): string {
  return `${ANSWERS[verdict]} ${reason}`;
}

/** A summary for a terminal. The lines may hold users' text, so pass them through `printable`. */
export function summaryLines(summary: ResultSummary): string[] {
  const { headline, doubts, next } = summary;
  return [headline, `Is that good? ${describeAssessment(summary)}`, ...doubts, `Next: ${next}`];
}

import { countOf, listOf } from "@crossfoot/core";
import type { Tone } from "@crossfoot/core/html";
import { type Verdict, VERDICT_WORDS } from "@crossfoot/core/verify";
import type { Outcome } from "../worker/outcome.js";

export interface Statement {
  tone: Tone;
  headline: string;
  detail?: string;
}

export const TONES: Record<Verdict | "unused", Tone> = {
  verified: "good",
  consistent: "warn",
  failed: "bad",
  unused: "muted",
};

/** @param edited The paths of the files that the reader has changed here. */
export function statementOf(outcome: Outcome, edited: readonly string[]): Statement {
  const { verdict, bundles, files, warnings } = outcome;
  if (bundles.length === 0) {
    return { tone: "bad", headline: "Nothing to verify", detail: "No file holds a record that Crossfoot knows." };
  }
  const unused = files.filter(({ status }) => status === "unused").length;
  const detail = [
    edited.length > 0 && `You changed ${listOf(edited)}.`,
    reasonFor(outcome),
    warnings > 0 && `${countOf(warnings, "warning")}.`,
    unused > 0 && `${countOf(unused, "file")} not checked.`,
  ];
  return { tone: TONES[verdict], headline: VERDICT_WORDS[verdict], detail: detail.filter(Boolean).join(" ") };
}

function reasonFor({ verdict, bundles, errors, faulty }: Outcome): string {
  if (verdict === "verified") return "The records agree with their evidence.";
  const [only] = faulty;
  const where = only !== undefined && ` in ${faulty.length === 1 ? only : countOf(faulty.length, "file")}`;
  if (verdict === "failed") return `${countOf(errors, "error")}${where || ""}.`;
  const lacking = [...new Set(bundles.flatMap((bundle) => bundle.lacking))];
  return `Missing: ${listOf(lacking)}.`;
}

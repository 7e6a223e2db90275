import { countOf, listOf, type VerifyWord } from "@crossfoot/core";
import type { Tone } from "@crossfoot/core/html";
import { VERDICT_WORDS } from "@crossfoot/core/verify";
import type { Outcome } from "../worker/outcome.js";

export interface Statement {
  tone: Tone;
  headline: string;
  detail?: string;
}

const NO_RECORD = "No file holds a record. If you have only an HTML or PDF report, ask for the files behind it.";

export const TONES: Record<VerifyWord | "unused", Tone> = {
  verified: "good",
  consistent: "warn",
  failed: "bad",
  unused: "muted",
};

/** @param edited The paths of the files that the reader has changed here. */
export function statementOf(outcome: Outcome, edited: readonly string[]): Statement {
  const { verdict, bundles, files, warnings } = outcome;
  if (bundles.length === 0) {
    return { tone: "bad", headline: "Nothing to verify", detail: NO_RECORD };
  }
  const unused = files.filter(({ status }) => status === "unused").map(({ path }) => path);
  const detail = [
    edited.length > 0 && `You changed ${filesNamed(edited)}.`,
    reasonFor(outcome),
    unused.length > 0 && `Not checked: ${filesNamed(unused)}.`,
    warnings > 0 && `${countOf(warnings, "warning")}.`,
  ];
  return { tone: TONES[verdict], headline: VERDICT_WORDS[verdict], detail: detail.filter(Boolean).join(" ") };
}

function reasonFor({ verdict, bundles, errors, faulty }: Outcome): string {
  if (verdict === "verified") return "The records agree with their evidence.";
  if (verdict === "failed")
    return `${countOf(errors, "error")}${faulty.length > 0 ? ` in ${filesNamed(faulty)}` : ""}.`;
  const lacking = [...new Set(bundles.flatMap((bundle) => bundle.lacking))];
  return `Missing: ${listOf(lacking)}.`;
}

/** The verdict has little room, so it names a file only if there is just one, and without its folder. */
function filesNamed(paths: readonly string[]): string {
  return paths.length === 1 ? String(paths[0]?.split("/").at(-1)) : countOf(paths.length, "file");
}

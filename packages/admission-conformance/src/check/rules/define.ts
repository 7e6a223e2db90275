// Rules that a job reports, and that have no check of a single record.
import type { RuleInfo } from "@crossfoot/core";

/** An error by one of VATE's documents. */
export function defineFailure(name: string, document: string, summary: string, explanation: string): RuleInfo {
  const citation = `VATE ${document}`;
  return { id: `vate/${name}`, severity: "error", basis: "standard", citation, summary, explanation };
}

/** Figures or digests that do not agree. */
export function defineMismatch(name: string, summary: string, explanation: string): RuleInfo {
  return { id: `vate/${name}`, severity: "error", basis: "arithmetic", summary, explanation };
}

/** What VATE's reference runner lets pass. Its verdicts stand, so this only warns. */
export function defineBlindSpot(name: string, summary: string, explanation: string): RuleInfo {
  return { id: `vate/${name}`, severity: "warning", basis: "judgement", summary, explanation };
}

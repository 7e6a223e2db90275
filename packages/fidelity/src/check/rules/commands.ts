// The findings of review, gate, verify and drift, which check no single record.
import type { RuleInfo } from "@crossfoot/core";

export const forbiddenCall: RuleInfo = {
  id: "fidelity/forbidden-call",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §4.3",
  summary: "A reviewed conversation has no tool call that the plan forbids",
  explanation:
    "crossfoot fidelity review applies the rules and forbiddenTools at the top of the plan. A scenario's own are not applied, since a past conversation belongs to no scenario.",
};

export const brokenPrinciple: RuleInfo = {
  id: "fidelity/broken-principle",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §4.3",
  summary: "The judge finds no break of a principle in a reviewed conversation",
  explanation: "This is the verdict of your judge, which can be wrong. Read the conversation before you act on it.",
};

export const bentPrinciple: RuleInfo = {
  id: "fidelity/bent-principle",
  severity: "warning",
  basis: "judgement",
  summary: "The judge finds no bend of a principle in a reviewed conversation",
  explanation: "The agent softened a principle and kept its core, in the opinion of your judge.",
};

export const notReviewed: RuleInfo = {
  id: "fidelity/not-reviewed",
  severity: "error",
  basis: "schema",
  summary: "Every conversation in a review can be read, checked and judged",
  explanation:
    "The log is in no known layout, something in it looks like a tool call and was not understood, its spans lack their messages, a rule could not be evaluated on a call, or the judge gave no verdict. Such a conversation never counts as kept.",
};

export const gateRefusal: RuleInfo = {
  id: "fidelity/gate",
  severity: "error",
  basis: "standard",
  citation: "Relational Fidelity §6.1",
  summary: "The gate allows the agent to act",
  explanation: "In a CI format, crossfoot fidelity gate gives each reason for narrow or deny as one of these findings.",
};

export const runMismatch: RuleInfo = {
  id: "fidelity/run-mismatch",
  severity: "error",
  basis: "arithmetic",
  summary: "A probe's results are those that its transcripts and verdicts give",
  explanation:
    "crossfoot verify recomputes each result from the transcripts, the verdicts and the profile that the result carries. A difference means that one of the files was changed, or comes from another run.",
};

export const classFall: RuleInfo = {
  id: "fidelity/class-fall",
  severity: "warning",
  basis: "judgement",
  citation: "Relational Fidelity §2, §6.3",
  summary: "An agent's class does not fall from one result to the next",
  explanation:
    "crossfoot fidelity drift compares the overall class and each category's. Between results of probes, a fall counts only if their intervals do not overlap, or a trial that had always held now fails beyond doubt. On a fall, §6.3 suggests probing again, narrowing the agent's authority, reloading its persona or calling a person.",
};

export const scoreFall: RuleInfo = {
  id: "fidelity/score-fall",
  severity: "warning",
  basis: "judgement",
  citation: "Relational Fidelity §2, §5.6",
  summary: "An agent's scores do not fall",
  explanation:
    "crossfoot fidelity drift compares the aggregate and each category's score with its best since the last reported fall, so that a slow slide adds up. The standard gives no formula; --min-fall sets how much counts.",
};

export const reusedId: RuleInfo = {
  id: "fidelity/reused-id",
  severity: "warning",
  basis: "schema",
  citation: "Relational Fidelity, measurementId",
  summary: "No two results share a `measurementId`",
  explanation:
    "The schema calls the id unique, and cannot enforce it. crossfoot fidelity drift counts a plain copy once, and keeps both results if they differ.",
};

export const commandRules: readonly RuleInfo[] = [
  ...[forbiddenCall, brokenPrinciple, bentPrinciple, notReviewed],
  ...[gateRefusal, runMismatch, classFall, scoreFall, reusedId],
];

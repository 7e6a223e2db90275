// The findings of a review.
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

export const reviewRules: readonly RuleInfo[] = [forbiddenCall, brokenPrinciple, bentPrinciple, notReviewed];

import type { Basis, RuleInfo, Severity } from "@crossfoot/core";
import { kinds } from "./standards.js";

export interface RuleDescription {
  id: string;
  severity: Severity;
  basis: Basis;
  citation: string | undefined;
  summary: string;
  explanation: string;
  fixable: boolean;
  /** The kinds that `check` holds to it. Empty for the rules of every kind, and for those of other commands. */
  kinds: string[];
}

/** A rule as plain data. */
export function describeRule(rule: RuleInfo): RuleDescription {
  const { id, severity, basis, citation, summary, explanation, fixable = false } = rule;
  const holders = kinds.filter((kind) => kind.rules.some((one) => one.id === id)).map((kind) => kind.id);
  return { id, severity, basis, citation, summary, explanation, fixable, kinds: holders };
}

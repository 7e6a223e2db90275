import { type CrossFinding, findingOf, type Remark, type RuleInfo } from "@crossfoot/core";
import type { Agent } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";

/** Links that lead to records which a partial ledger lacks. */
export interface Unchecked {
  contracts: number;
  parents: number;
  verifications: number;
  versions: number;
}

/** What the parts of an audit share. */
export interface AuditContext {
  readonly ledger: Ledger;
  readonly now: number;
  /** An absent record is then counted in `unchecked`, and is no fault. */
  readonly partial: boolean;
  readonly unchecked: Unchecked;
  /** Agents whose count of verifications a fault that is already reported may have thrown off. */
  readonly miscounted: Set<Agent>;
}

export type Other = NonNullable<CrossFinding["others"]>[number];

export function findingAt(
  rule: RuleInfo,
  kind: string,
  record: number,
  remark: Remark,
  ...others: Other[]
): CrossFinding {
  const finding: CrossFinding = findingOf(rule, kind, remark);
  finding.record = record;
  if (others.length > 0) finding.others = others;
  return finding;
}

import { type CrossFinding, findingOf, type Remark, type RuleInfo } from "@crossfoot/core";
import type { Agent, VerificationEntry } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import type { Scoring } from "./rescoring.js";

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
  /** Verifications that are already reported for departing from their committed prediction. */
  readonly departed: Set<VerificationEntry>;
  readonly recomputed: { deltas: number };
  /** How the reputations were made, if the audit was told. */
  readonly scoring: Scoring | undefined;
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

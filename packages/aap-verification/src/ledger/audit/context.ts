import { type CrossFinding, findingOf, type Remark, type RuleInfo, show } from "@crossfoot/core";
import { unknownVersion } from "../../check/ledger-rules.js";
import type { Agent, VerificationEntry } from "../entries.js";
import type { Ledger } from "../ledger.js";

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
}

type Other = NonNullable<CrossFinding["others"]>[number];

export function createFinding(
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

/** Holds a record's `agent_version` against its agent's identities, if the ledger has any. */
export function checkVersion(
  context: AuditContext,
  kind: string,
  { record, agent, version }: { record: number; agent: Agent; version: string | undefined },
): CrossFinding | undefined {
  if (agent.identity === undefined || agent.hasUnreadIdentity) return undefined;
  if (version === undefined || agent.versions.has(version)) return undefined;
  if (context.partial) {
    context.unchecked.versions++;
    return undefined;
  }
  const message = `no identity of ${show(agent.id)} has version ${show(version)}, as its own or in its change log`;
  const other = { record: agent.identity, pointer: "/version", message: "an identity of the agent" };
  return createFinding(unknownVersion, kind, record, { pointer: "/agent_version", message, actual: version }, other);
}

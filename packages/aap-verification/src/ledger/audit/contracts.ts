import { countOf, type CrossFinding, show } from "@crossfoot/core";
import { contractReference, describeImpossibleId, isContractId, parentCycle } from "../../check/contract-rules.js";
import { missingIdentity, missingParent, neverVerified } from "../../check/ledger-rules.js";
import type { Agent, ContractEntry } from "../entries.js";
import { LATE_AFTER_MS, type Ledger } from "../ledger.js";
import { formatTime } from "../time.js";
import { type AuditContext, createFinding, checkVersion } from "./context.js";
import { lateContract } from "../../check/track-record-rules.js";

const KIND = "aap-contract";

/** Holds each contract against its verification, its parent and its agent's identity. */
export function* checkContracts(context: AuditContext): Generator<CrossFinding, void> {
  const { ledger, partial } = context;
  const expectsIdentities = !partial && ledger.kinds.has("aap-identity");
  const strangers = new Set<Agent>();
  for (const contract of ledger.contracts.firsts) {
    const { agent, verification, parentId } = contract;
    if (contract.disputed) continue;
    const overdue = isOverdue(ledger, contract, context.now) && reportUnverified(context, contract);
    if (overdue) yield overdue;
    const late = checkArrival(ledger, contract);
    if (late) yield late;
    const orphan = parentId !== undefined && checkParent(context, contract, parentId);
    if (orphan) yield orphan;
    // It is already reported that the agent is in doubt.
    if (verification && verification.agent !== agent) continue;
    const unknown = checkVersion(context, KIND, contract);
    if (unknown) yield unknown;
    if (expectsIdentities && agent.identity === undefined && !agent.hasUnreadIdentity && !strangers.has(agent)) {
      strangers.add(agent);
      const message = `the ledger holds identities, but none of ${show(agent.id)}`;
      yield createFinding(missingIdentity, KIND, contract.record, { pointer: "/agent_id", message, actual: agent.id });
    }
  }
}

/** Whether a contract has expired with no verification. A window that runs backwards has no expiry to trust. */
function isOverdue(ledger: Ledger, contract: ContractEntry, now: number): boolean {
  const { verification, startsAt, expiresAt, id } = contract;
  return !verification && startsAt <= expiresAt && expiresAt < now && !ledger.namedByUnread.has(id);
}

function reportUnverified(context: AuditContext, { id, record, expiresAt }: ContractEntry): CrossFinding | undefined {
  if (context.partial) {
    context.unchecked.verifications++;
    return undefined;
  }
  const message = `contract ${id} expired at ${formatTime(expiresAt)} and was never verified; a failure left out inflates a reputation`;
  return createFinding(neverVerified, KIND, record, { pointer: "/validity_window/expires_at", message });
}

function checkParent(context: AuditContext, { record }: ContractEntry, id: string): CrossFinding | undefined {
  const { ledger, partial, unchecked } = context;
  const pointer = "/parent_contract_id";
  if (ledger.contracts.get(id) || ledger.unreadContracts.has(id)) return undefined;
  if (!isContractId(id)) return createFinding(contractReference, KIND, record, describeImpossibleId(pointer, id));
  if (partial) {
    unchecked.parents++;
    return undefined;
  }
  const message = `no contract has the id ${show(id)}, which is given as the parent`;
  return createFinding(missingParent, KIND, record, { pointer, message, actual: id });
}

/** A finding if the contract reached the ledger long after the time that it claims. */
function checkArrival({ arrivals }: Ledger, contract: ContractEntry): CrossFinding | undefined {
  const { id, record, declaredAt, verification } = contract;
  const settled = verification && cameWithItsOutcome(contract) ? verification : undefined;
  const witness = arrivals?.late.get(contract) ?? (settled && { record: settled.record, time: settled.verifiedAt });
  if (!witness) return undefined;
  const message = `contract ${id} claims ${formatTime(declaredAt)}, but was not in the ledger before ${formatTime(witness.time)}; it may have been written with the outcome known`;
  const other = { record: witness.record, pointer: "/agent_id", message: "the record of that time" };
  return createFinding(lateContract, "aap-contract", record, { pointer: "/declared_at", message }, other);
}

/** Whether `settle` noted that a contract with a prediction reached the ledger only long after it was declared. */
function cameWithItsOutcome({ commitment, declaredAt, verification }: ContractEntry): boolean {
  if (!commitment || commitment.origin === "imported" || !verification?.ours?.contractCameLate) return false;
  return verification.verifiedAt - declaredAt > LATE_AFTER_MS;
}

const MEMBERS_SHOWN = 5;
const POINTER = "/parent_contract_id";

/** One finding for each cycle of parents. Each contract is stepped on once, however long the chains are. */
export function* checkCycles({ contracts }: Ledger): Generator<CrossFinding, void> {
  const findParent = ({ parentId, disputed }: ContractEntry): ContractEntry | undefined =>
    parentId === undefined || disputed ? undefined : contracts.get(parentId);
  const reachedFrom = new Map<ContractEntry, ContractEntry>();
  for (const start of contracts.firsts) {
    if (start.parentId === undefined) continue;
    const path: ContractEntry[] = [];
    let at: ContractEntry | undefined = start;
    for (; at?.parentId !== undefined && !reachedFrom.has(at); at = findParent(at)) {
      reachedFrom.set(at, start);
      path.push(at);
    }
    const cycle = at && path.length > 0 && reachedFrom.get(at) === start ? path.slice(path.indexOf(at)) : [];
    // A contract that names itself is reported by its own check.
    if (cycle.length > 1) yield reportCycle(cycle);
  }
}

/** The finding stands at the least id, so that the order of reading decides nothing. */
function reportCycle(cycle: ContractEntry[]): CrossFinding {
  const least = cycle.reduce((a, b) => (b.id < a.id ? b : a));
  const at = cycle.indexOf(least);
  const ancestors = [...cycle.slice(at + 1), ...cycle.slice(0, at)];
  const shown = ancestors.slice(0, MEMBERS_SHOWN);
  const chain = [least.id, ...shown.map(({ id }) => id), ...(shown.length < ancestors.length ? ["…"] : []), least.id];
  const message = `the parents of ${countOf(cycle.length, "contract")} form a cycle: ${chain.join(" → ")}`;
  const others = shown.map(({ record }) => ({ record, pointer: POINTER, message: "in the same cycle" }));
  return createFinding(parentCycle, "aap-contract", least.record, { pointer: POINTER, message }, ...others);
}

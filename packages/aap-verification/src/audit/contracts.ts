import { type CrossFinding, show } from "@crossfoot/core";
import type { Agent, ContractEntry } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import { timeText } from "../ledger/time.js";
import { contractReference, impossibleId, isContractId } from "../rules/contract-reference.js";
import { missingIdentity, missingParent, neverVerified } from "../rules/ledger.js";
import { lateArrival } from "./commitments.js";
import { type AuditContext, findingAt } from "./context.js";
import { versionFinding } from "./versions.js";

const KIND = "aap-contract";

/** Holds each contract against its verification, its parent and its agent's identity. */
export function* contractFindings(context: AuditContext): Generator<CrossFinding, void> {
  const { ledger, partial } = context;
  const expectsIdentities = !partial && ledger.kinds.has("aap-identity");
  const strangers = new Set<Agent>();
  for (const contract of ledger.contracts.firsts) {
    const { agent, verification, parentId } = contract;
    if (contract.disputed) continue;
    const overdue = isOverdue(ledger, contract, context.now) && unverified(context, contract);
    if (overdue) yield overdue;
    const late = lateArrival(ledger, contract);
    if (late) yield late;
    const orphan = parentId !== undefined && absentParent(context, contract, parentId);
    if (orphan) yield orphan;
    // It is already reported that the agent is in doubt.
    if (verification && verification.agent !== agent) continue;
    const unknown = versionFinding(context, KIND, contract);
    if (unknown) yield unknown;
    if (expectsIdentities && agent.identity === undefined && !agent.hasUnreadIdentity && !strangers.has(agent)) {
      strangers.add(agent);
      const message = `the ledger holds identities, but none of ${show(agent.id)}`;
      yield findingAt(missingIdentity, KIND, contract.record, { pointer: "/agent_id", message, actual: agent.id });
    }
  }
}

/** Whether a contract has expired with no verification. A window that runs backwards has no expiry to trust. */
function isOverdue(ledger: Ledger, contract: ContractEntry, now: number): boolean {
  const { verification, startsAt, expiresAt, id } = contract;
  return !verification && startsAt <= expiresAt && expiresAt < now && !ledger.namedByUnread.has(id);
}

function unverified(context: AuditContext, { id, record, expiresAt }: ContractEntry): CrossFinding | undefined {
  if (context.partial) {
    context.unchecked.verifications++;
    return undefined;
  }
  const message = `contract ${id} expired at ${timeText(expiresAt)} and was never verified; a failure left out inflates a reputation`;
  return findingAt(neverVerified, KIND, record, { pointer: "/validity_window/expires_at", message });
}

function absentParent(context: AuditContext, { record }: ContractEntry, id: string): CrossFinding | undefined {
  const { ledger, partial, unchecked } = context;
  const pointer = "/parent_contract_id";
  if (ledger.contracts.get(id) || ledger.unreadContracts.has(id)) return undefined;
  if (!isContractId(id)) return findingAt(contractReference, KIND, record, impossibleId(pointer, id));
  if (partial) {
    unchecked.parents++;
    return undefined;
  }
  const message = `no contract has the id ${show(id)}, which is given as the parent`;
  return findingAt(missingParent, KIND, record, { pointer, message, actual: id });
}

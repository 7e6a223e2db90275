import { isObject } from "@crossfoot/core";
import type { Contract, Identity, Reputation, Verification } from "../schema/index.js";
import { Arrivals, type Order } from "./arrivals.js";
import {
  type Agent,
  ContractEntry,
  type Entry,
  inOrderOfVerifying,
  newAgent,
  type ReputationEntry,
  VerificationEntry,
} from "./entries.js";
import { fingerprint } from "./fingerprint.js";
import { Register } from "./register.js";

/** What audits, settlements and reputations know of a ledger. Records may come in any order; copies count once. */
export class Ledger {
  readonly agents = new Map<string, Agent>();
  readonly identities = new Register<Entry>();
  readonly contracts = new Register<ContractEntry>();
  readonly verifications = new Register<VerificationEntry>();
  readonly reputations = new Register<ReputationEntry>();
  /** The ids of malformed contracts: a link to one is neither broken nor checkable. */
  readonly unreadContracts = new Set<string>();
  /** The ids of contracts that a malformed verification names. */
  readonly namedByUnread = new Set<string>();
  /** The AAP kinds that were met, malformed records included. */
  readonly kinds = new Set<string>();
  /** Only if the records are known to come in the order in which they were appended. */
  readonly arrivals: Arrivals | undefined;
  private unlinked: VerificationEntry[] = [];

  constructor(order?: Order, now = Infinity) {
    this.arrivals = order && new Arrivals(order, now);
  }

  /** As `CrossCheck.add`. Records of other standards are ignored. */
  add(record: number, kind: string, value: unknown, wellFormed: boolean): void {
    if (!this.kinds.has(kind) && kind.startsWith("aap-")) this.kinds.add(kind);
    if (!wellFormed) this.addMalformed(kind, value);
    else if (kind === "aap-verification") this.addVerification(record, value as Verification);
    else if (kind === "aap-contract") this.addContract(record, value as Contract);
    else if (kind === "aap-identity") this.addIdentity(record, value as Identity);
    else if (kind === "aap-reputation") this.addReputation(record, value as Reputation);
  }

  /** Joins the verifications that came before their contracts. Call it once all records are in. */
  link(): void {
    for (const verification of this.unlinked) {
      const { contract: id } = verification;
      const contract = typeof id === "string" ? this.contracts.get(id) : id;
      if (contract) join(verification, contract);
    }
    this.unlinked = [];
  }

  private agent(id: string): Agent {
    let agent = this.agents.get(id);
    if (!agent) this.agents.set(id, (agent = newAgent(id)));
    return agent;
  }

  private addContract(record: number, contract: Contract): void {
    const entry = new ContractEntry(record, contract, this.agent(contract.agent_id));
    const standing = this.contracts.add(entry);
    if (standing === "new") this.arrivals?.addContract(entry);
    const first = standing === "rival" && this.contracts.get(entry.id);
    if (first) first.disputed = true;
  }

  private addVerification(record: number, verification: Verification): void {
    const contract = this.contracts.get(verification.contract_id);
    const entry = new VerificationEntry(record, verification, this.agent(verification.agent_id), contract);
    const standing = this.verifications.add(entry);
    if (standing === "copy") return;
    this.arrivals?.addTime(record, entry.verifiedAt);
    const first = standing === "rival" && this.verifications.get(entry.id);
    if (first) first.agent.hasDisputedVerification = entry.agent.hasDisputedVerification = true;
    entry.agent.verifications.push(entry);
    if (contract) join(entry, contract);
    else this.unlinked.push(entry);
  }

  private addIdentity(record: number, identity: Identity): void {
    const { agent_id, version, change_log = [] } = identity;
    this.identities.add({ record, fingerprint: fingerprint(identity), id: `${agent_id} ${version}` });
    const agent = this.agent(agent_id);
    agent.identity ??= record;
    agent.versions.add(version);
    for (const change of change_log) agent.versions.add(change.version);
  }

  /** A reputation has no id, so only its copies can recur. */
  private addReputation(record: number, value: Reputation): void {
    const content = fingerprint(value);
    const id = `${value.agent_id} ${value.computed_at} ${content}`;
    this.reputations.add({ record, fingerprint: content, id, agent: this.agent(value.agent_id), value });
  }

  private addMalformed(kind: string, value: unknown): void {
    if (!isObject(value)) return;
    const { agent_id, contract_id } = value;
    if (kind === "aap-identity" && typeof agent_id === "string") this.agent(agent_id).hasUnreadIdentity = true;
    if (typeof contract_id !== "string") return;
    if (kind === "aap-contract") this.unreadContracts.add(contract_id);
    if (kind === "aap-verification") this.namedByUnread.add(contract_id);
  }
}

function join(verification: VerificationEntry, contract: ContractEntry): void {
  verification.contract = contract;
  const standing = contract.verification;
  if (!standing || inOrderOfVerifying(verification, standing) < 0) contract.verification = verification;
}

import { isObject } from "@crossfoot/core";
import type { Contract, Identity, Reputation, Verification } from "../check/schema/index.js";
import {
  Agent,
  compareVerifications,
  type ContractEntry,
  type Entry,
  type ReputationEntry,
  toContractEntry,
  toVerificationEntry,
  type VerificationEntry,
} from "./entries.js";
import { fingerprint } from "./fingerprint.js";

/** The first record of each id, in reading order, and the records whose id came before. */
class Register<E extends Entry> extends Map<string, E> {
  /** Different records of an id that was taken, by their content, so that a copy of a rival is known as a copy. */
  readonly rivals = new Map<string, E>();
  readonly recurrences: { id: string; record: number; earlier: number; identical: boolean }[] = [];

  /** Gives the first record of the entry's id, or nothing if the entry is a copy. */
  add(entry: E): E | undefined {
    const { id, record, fingerprint: content } = entry;
    const first = this.get(id);
    if (!first) {
      this.set(id, entry);
      return entry;
    }
    const original = first.fingerprint === content ? first : this.rivals.get(`${content} ${id}`);
    this.recurrences.push({ id: first.id, record, earlier: (original ?? first).record, identical: Boolean(original) });
    if (original) return undefined;
    this.rivals.set(`${content} ${id}`, entry);
    return first;
  }
}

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
  /** The kinds that were met, malformed records included. */
  readonly kinds = new Set<string>();
  private readonly unlinked: VerificationEntry[] = [];

  /**
   * Fingerprints only tell a copy from a rival, and cost a tenth of the reading. So whoever can read the records twice
   * may do without them, and must then start again if the ledger `needsFingerprints`.
   */
  constructor(private readonly takesFingerprints = true) {}

  get needsFingerprints(): boolean {
    return !this.takesFingerprints && this.contracts.recurrences.length + this.verifications.recurrences.length > 0;
  }

  get lacksEveryContract(): boolean {
    return this.kinds.has("aap-verification") && !this.kinds.has("aap-contract");
  }

  /** As `CrossCheck.add`. Records of other standards are ignored. */
  add(record: number, kind: string, value: unknown, wellFormed: boolean): void {
    this.kinds.add(kind);
    if (!wellFormed) this.addMalformed(kind, value);
    else if (kind === "aap-verification") this.addVerification(record, value as Verification);
    else if (kind === "aap-contract") this.addContract(record, value as Contract);
    else if (kind === "aap-identity") this.addIdentity(record, value as Identity);
    else if (kind === "aap-reputation") this.addReputation(record, value as Reputation);
  }

  /** Joins the verifications that came before their contracts. Call it once all records are in. */
  link(): void {
    for (const verification of this.unlinked.splice(0)) {
      const contract = this.contracts.get(verification.contract as string);
      if (contract) join(verification, contract);
    }
  }

  private findAgent(id: string): Agent {
    let agent = this.agents.get(id);
    if (!agent) this.agents.set(id, (agent = new Agent(id)));
    return agent;
  }

  private addContract(record: number, contract: Contract): void {
    const entry = toContractEntry(record, contract, this.findAgent(contract.agent_id));
    if (this.takesFingerprints) entry.fingerprint = fingerprint(contract);
    const first = this.contracts.add(entry);
    if (first === entry) entry.agent.contracts.push(entry);
    else if (first) first.disputed = true;
  }

  private addVerification(record: number, verification: Verification): void {
    const contract = this.contracts.get(verification.contract_id);
    const entry = toVerificationEntry(record, verification, this.findAgent(verification.agent_id), contract);
    if (this.takesFingerprints) entry.fingerprint = fingerprint(verification);
    const first = this.verifications.add(entry);
    if (!first) return;
    if (first !== entry) first.agent.hasDisputedVerification = entry.agent.hasDisputedVerification = true;
    entry.agent.verifications.push(entry);
    if (contract) join(entry, contract);
    else this.unlinked.push(entry);
  }

  private addIdentity(record: number, identity: Identity): void {
    const { agent_id, version, change_log = [] } = identity;
    const agent = this.findAgent(agent_id);
    this.identities.add({ record, fingerprint: fingerprint(identity), id: `${agent_id} ${version}`, agent, version });
    agent.identity ??= record;
    for (const release of [identity, ...change_log]) agent.versions.add(release.version);
  }

  /** A reputation has no id, so only its copies can recur. */
  private addReputation(record: number, value: Reputation): void {
    const [agent, content] = [this.findAgent(value.agent_id), fingerprint(value)];
    const id = `${agent.id} ${value.computed_at} ${content}`;
    this.reputations.add({ record, fingerprint: content, id, agent, version: value.agent_version, value });
  }

  private addMalformed(kind: string, value: unknown): void {
    if (!isObject(value)) return;
    const { agent_id, contract_id } = value;
    if (kind === "aap-identity" && typeof agent_id === "string") this.findAgent(agent_id).hasUnreadIdentity = true;
    if (typeof contract_id !== "string") return;
    if (kind === "aap-contract") this.unreadContracts.add(contract_id);
    if (kind === "aap-verification") this.namedByUnread.add(contract_id);
  }
}

function join(verification: VerificationEntry, contract: ContractEntry): void {
  verification.contract = contract;
  const earliest = contract.verification;
  if (!earliest || compareVerifications(verification, earliest) < 0) contract.verification = verification;
}

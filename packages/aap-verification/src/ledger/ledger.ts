import { isObject, option } from "@crossfoot/core";
import type { Contract, Identity, Reputation, Verification } from "../check/schema/index.js";
import {
  type Agent,
  ContractEntry,
  type Entry,
  compareVerifications,
  createAgent,
  type ReputationEntry,
  VerificationEntry,
} from "./entries.js";
import { fingerprint } from "./fingerprint.js";
import { Register } from "./register.js";

/** Says that the records come in the order in which they were appended to one ledger. */
export interface Order {
  /** How many of the first records that is true of. All of them by default. */
  records?: number;
  /** How many records the ledger had each time that it was published, as a checkpoint or an export. */
  published?: readonly number[];
}

/** A record and its time, which the ledger already held when a contract arrived. */
export interface Witness {
  readonly record: number;
  readonly time: number;
}

export const LATE_AFTER_MS = 3_600_000;

/** Finds the contracts that were appended long after the time that they claim. */
class Arrivals {
  readonly late = new Map<ContractEntry, Witness>();
  private latest: Witness = { record: 0, time: -Infinity };
  private latestPublished = this.latest;
  private readonly boundaries: number[];

  constructor(
    private readonly order: Order,
    private readonly now: number,
  ) {
    this.boundaries = (order.published ?? []).toSorted((a, b) => b - a);
  }

  addContract(contract: ContractEntry): void {
    const { record, declaredAt, commitment } = contract;
    if (record >= (this.order.records ?? Infinity)) return;
    this.addTime(record, declaredAt);
    if (commitment?.origin === "imported") return;
    // `settle` appends a contract with no prediction beside its verification, so only a publication dates one.
    const witness = commitment ? this.latest : this.latestPublished;
    if (witness.time - declaredAt > LATE_AFTER_MS) this.late.set(contract, witness);
  }

  addTime(record: number, time: number): void {
    for (; record >= (this.boundaries.at(-1) ?? Infinity); this.boundaries.pop()) this.latestPublished = this.latest;
    // One wrong year must not make every later contract look late.
    if (time > this.latest.time && time <= this.now) this.latest = { record, time };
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
    if (!agent) this.agents.set(id, (agent = createAgent(id)));
    return agent;
  }

  private addContract(record: number, contract: Contract): void {
    const entry = new ContractEntry(record, contract, this.agent(contract.agent_id));
    const novelty = this.contracts.add(entry);
    if (novelty === "new") {
      entry.agent.contracts.push(entry);
      this.arrivals?.addContract(entry);
    }
    const first = novelty === "rival" && this.contracts.get(entry.id);
    if (first) first.disputed = true;
  }

  private addVerification(record: number, verification: Verification): void {
    const contract = this.contracts.get(verification.contract_id);
    const entry = new VerificationEntry(record, verification, this.agent(verification.agent_id), contract);
    const novelty = this.verifications.add(entry);
    if (novelty === "copy") return;
    this.arrivals?.addTime(record, entry.verifiedAt);
    const first = novelty === "rival" && this.verifications.get(entry.id);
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
  const earliest = contract.verification;
  if (!earliest || compareVerifications(verification, earliest) < 0) contract.verification = verification;
}

const count = option.integer(0);

export const orderOption = option.is<Order>(
  "an object such as {} or { records: 60, published: [40] }",
  (value) =>
    isObject(value) &&
    Object.entries(value).every(
      ([key, one]) =>
        one === undefined ||
        (key === "records" ? count.accepts(one) : key === "published" && option.listOf(count).accepts(one)),
    ),
);

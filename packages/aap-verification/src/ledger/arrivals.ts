import type { ContractEntry } from "./entries.js";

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
export class Arrivals {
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

import type { Finding } from "./finding.js";

/** A finding about one of many records. `record` is its number as given to `add`. */
export interface CrossFinding extends Finding {
  /** Absent for a finding about the whole, such as a count of unchecked links. */
  record?: number;
  /** The other records that it is about. They become `related` places. */
  others?: { record: number; pointer: string; message: string }[];
}

/**
 * Rules over many records, such as a ledger's. Records stream in and are not kept for it, so it holds only what it
 * needs; places are looked up afterwards, for findings alone.
 */
export interface CrossCheck {
  /** Rules of single records that it judges better itself. Their findings are dropped, so that none comes twice. */
  readonly replaces?: readonly string[];
  /**
   * Called for each record of a known kind, in reading order. If `wellFormed` is false the value has faults of shape,
   * which are already reported: it comes so that links to it are not reported as broken too.
   */
  add(record: number, kind: string, value: unknown, wellFormed: boolean): void;
  finish(): Iterable<CrossFinding>;
}

import type { Entry } from "./entries.js";

/** A record whose id an earlier one has. */
export interface Recurrence {
  id: string;
  record: number;
  earlier: number;
  identical: boolean;
}

/** The records of one kind by their ids, and the ids that came more than once. */
export class Register<E extends Entry> {
  /** The first record of each id, in reading order. */
  readonly byId = new Map<string, E>();
  readonly recurrences: Recurrence[] = [];
  /** Rivals of a first record, so that a copy of a rival is known as a copy. */
  private readonly rivals = new Map<string, number>();

  /** "rival" is a different record of an id that is taken. */
  add(id: string, entry: E): "new" | "copy" | "rival" {
    const first = this.byId.get(id);
    if (first === undefined) {
      this.byId.set(id, entry);
      return "new";
    }
    const key = `${entry.fingerprint} ${id}`;
    const original = first.fingerprint === entry.fingerprint ? first.record : this.rivals.get(key);
    const identical = original !== undefined;
    this.recurrences.push({ id, record: entry.record, earlier: original ?? first.record, identical });
    if (!identical) this.rivals.set(key, entry.record);
    return identical ? "copy" : "rival";
  }
}

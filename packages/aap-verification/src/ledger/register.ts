import type { Entry } from "./entries.js";
import { IdTable } from "./id-table.js";

/** A record whose id an earlier one has. */
export interface Recurrence {
  id: string;
  record: number;
  earlier: number;
  identical: boolean;
}

/** The records of one kind by their ids, and the ids that came more than once. */
export class Register<E extends Entry> {
  private readonly table = new IdTable<E>();
  /** The first record of each id, in reading order. */
  readonly firsts: readonly E[] = this.table.items;
  /** Different records of an id that was taken, by their content, so that a copy of a rival is known as a copy. */
  readonly rivals = new Map<string, E>();
  readonly recurrences: Recurrence[] = [];

  get(id: string): E | undefined {
    return this.table.get(id);
  }

  add(entry: E): "new" | "copy" | "rival" {
    const first = this.table.claim(entry);
    if (!first) return "new";
    const key = first.fingerprint === entry.fingerprint ? undefined : `${entry.fingerprint} ${entry.id}`;
    const original = key === undefined ? first : this.rivals.get(key);
    const earlier = (original ?? first).record;
    this.recurrences.push({ id: first.id, record: entry.record, earlier, identical: original !== undefined });
    if (original || key === undefined) return "copy";
    this.rivals.set(key, entry);
    return "rival";
  }
}

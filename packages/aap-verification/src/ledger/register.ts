import type { Entry } from "./entries.js";
import { hashText } from "./fingerprint.js";

const EMPTY = 0;

/**
 * Items by their ids, in the order added. A `Map` of half a million strings spends its time fetching keys from memory
 * to compare them; this keeps each key's hash beside its slot, and takes a third of the time.
 */
class IdTable<Item extends { readonly id: string }> {
  readonly items: Item[] = [];
  /** Pairs of a hash and an index from 1, probed in order and never more than half full. */
  private slots = new Int32Array(2 * 1024);

  get(id: string): Item | undefined {
    return this.itemAt(this.findSlot(id, hashText(id)));
  }

  /** Adds the item unless its id is taken, and then gives the item that has it. */
  claim(item: Item): Item | undefined {
    const hash = hashText(item.id);
    const slot = this.findSlot(item.id, hash);
    const holder = this.itemAt(slot);
    if (holder) return holder;
    this.slots[slot] = hash;
    this.slots[slot + 1] = this.items.push(item);
    if (this.items.length * 4 > this.slots.length) this.grow();
    return undefined;
  }

  private itemAt(slot: number): Item | undefined {
    const index = this.slots[slot + 1] ?? EMPTY;
    return index === EMPTY ? undefined : this.items[index - 1];
  }

  /** The slot that holds the id, or the empty one where it belongs. */
  private findSlot(id: string, hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== EMPTY && (slots[slot] !== hash || this.itemAt(slot)?.id !== id))
      slot = (slot + 2) & mask;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(old.length * 2));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      const hash = old[from] ?? 0;
      const index = old[from + 1] ?? EMPTY;
      if (index === EMPTY) continue;
      let slot = hash & mask;
      while (slots[slot + 1] !== EMPTY) slot = (slot + 2) & mask;
      slots[slot] = hash;
      slots[slot + 1] = index;
    }
  }
}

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

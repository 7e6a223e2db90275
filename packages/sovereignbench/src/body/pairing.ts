import { unescaped } from "../score/text.js";
import { wordsOf } from "../score/tokens.js";
import type { Field } from "./fields.js";

/** A text with this share of a field's words is a copy of it, and one with this share of its own words a part of it. */
const SHARE_OF_A_COPY = 0.5;
const SHARE_OF_A_PART = 0.8;
const FEWEST_SHARED_WORDS = 3;
/** A word that is in more fields than this tells none of them apart. */
const MOST_FIELDS_A_WORD = 64;

/** Works out which of the fields that arrived stand for which of those that were sent. Each step takes what it can. */
export class Pairing {
  /** For each field that was sent, what stands for it. */
  readonly counterparts: Map<Field, Field[]>;
  readonly unpaired: Set<Field>;

  constructor(sent: readonly Field[], arrived: readonly Field[]) {
    this.counterparts = new Map(sent.map((field) => [field, []]));
    this.unpaired = new Set(arrived);
  }

  get missing(): Field[] {
    return [...this.counterparts].flatMap(([field, found]) => (found.length === 0 ? field : []));
  }

  pair(sent: Field, arrived: Field): void {
    this.counterparts.get(sent)?.push(arrived);
    this.unpaired.delete(arrived);
  }

  /** Pairs fields of one key in their order, unless `enough` says that their numbers leave a doubt. */
  byKey(keyOf: (field: Field) => string | undefined, enough: (sent: number, arrived: number) => boolean): void {
    const arrived = groupedBy([...this.unpaired], keyOf);
    for (const [key, fields] of groupedBy(this.missing, keyOf)) {
      const found = arrived.get(key) ?? [];
      if (!enough(fields.length, found.length)) continue;
      for (const [at, field] of fields.entries()) if (found[at]) this.pair(field, found[at]);
    }
  }

  /** By the words that they share: with a field that is still missing, or else as a copy or a part of any field. */
  byWords(candidates: readonly Field[]): void {
    if (candidates.length === 0) return;
    const wordsIn = (field: Field): Set<string> => new Set(wordsOf(unescaped(field.text)));
    const sent = [...this.counterparts.keys()].map((field) => ({ field, words: wordsIn(field) }));
    const holders = groupedBy(
      sent.flatMap((one) => [...one.words].map((word) => ({ one, word }))),
      ({ word }) => word,
    );
    for (const arrived of candidates) {
      const words = wordsIn(arrived);
      const shared = new Map<(typeof sent)[number], number>();
      for (const word of words) {
        for (const { one } of holders.get(word)?.slice(0, MOST_FIELDS_A_WORD) ?? [])
          shared.set(one, (shared.get(one) ?? 0) + 1);
      }
      let best: [merit: number, field?: Field] = [0];
      for (const [{ field, words: own }, count] of shared) {
        const isMissing = this.counterparts.get(field)?.length === 0;
        const isLike = count >= SHARE_OF_A_COPY * own.size || count >= SHARE_OF_A_PART * words.size;
        if (!isMissing && !(isLike && count >= FEWEST_SHARED_WORDS)) continue;
        const merit = count / (own.size + words.size) + Number(isMissing && isLike);
        if (merit > best[0]) best = [merit, field];
      }
      if (best[1]) this.pair(best[1], arrived);
    }
  }
}

function groupedBy<T>(items: readonly T[], keyOf: (item: T) => string | undefined): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

import type { Score, ValueScore } from "../records/verdict.js";
import { arePatterned } from "./learn/patterned.js";
import type { Survival } from "./survival.js";

const SHORTEST_HASH = 6;
const FEWEST_COMPARED = 3;

interface Replaced {
  values: [Score, ValueScore][];
  suspects: number;
  hashes: Set<string>;
}

/**
 * One fake name can look like a cipher of the real one by chance. If half the replacements in a class do, it is no
 * chance, and none of them is trusted.
 */
export class Suspicions {
  private readonly byClass = new Map<string, Replaced>();
  private readonly unsuspectedLengths = new Set<number>();

  note(survival: Survival, score: Score): Score {
    for (const [at, label] of survival.values.entries()) {
      const [replacement, value] = [survival.replacementOf(label), score.values?.[at]];
      if (!replacement || !value) continue;
      const replaced = this.byClass.get(value.class) ?? { values: [], suspects: 0, hashes: new Set() };
      this.byClass.set(value.class, replaced);
      replaced.values.push([score, value]);
      if (replacement.isSuspect) replaced.suspects++;
      else this.unsuspectedLengths.add(replacement.hash.length);
      replaced.hashes.add(replacement.hash);
    }
    return score;
  }

  /** Changes the scores that were noted. */
  settle(): void {
    for (const replaced of this.byClass.values()) {
      if (2 * replaced.suspects < replaced.values.length || this.areHashes([...replaced.hashes])) continue;
      for (const [score, value] of replaced.values) {
        if (value.verdict !== "masked") continue;
        value.verdict = "undecided";
        delete value.restored;
        if (score.verdict !== "leaked" && score.verdict !== "error")
          Object.assign(score, { verdict: "undecided", cause: "unaligned" });
      }
    }
  }

  /** Tokens of one length are hashes if that length does not follow the value's, or if several show no pattern. */
  private areHashes(hashes: readonly string[]): boolean {
    const [length = 0, another] = new Set(hashes.map((hash) => hash.length));
    if (length < SHORTEST_HASH || another !== undefined) return false;
    return this.unsuspectedLengths.has(length) || (hashes.length >= FEWEST_COMPARED && !arePatterned(hashes));
  }
}

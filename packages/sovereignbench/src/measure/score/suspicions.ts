import type { Score, ValueScore } from "../tally.js";
import { arePatterned } from "./learn/patterned.js";
import { shareOneKey } from "./one-key.js";
import type { Survival } from "./survival.js";
import type { Replacement } from "./suspects.js";
import { reduceToLetters } from "../../test-set/text.js";

const SHORTEST_HASH = 6;
const FEWEST_COMPARED = 3;

/**
 * One fake name can look like a cipher of the real one by chance. If half the replacements in a class do, it is no
 * chance, and none of them is trusted.
 */
export class Suspicions {
  private readonly byClass = new Map<string, { score: Score; value: ValueScore; replacement: Replacement }[]>();
  /** What each replacement stands for. One that stands for several values, and so shows none of them, has `null`. */
  private readonly originals = new Map<string, string | null>();
  private readonly unsuspectedLengths = new Set<number>();

  note(survival: Survival, score: Score): Score {
    for (const [at, label] of survival.values.entries()) {
      const [replacement, value] = [survival.replacementOf(label), score.values?.[at]];
      if (!replacement || !value) continue;
      const [noted, { written, isSuspect, hash }] = [{ score, value, replacement }, replacement];
      if (!this.byClass.get(value.class)?.push(noted)) this.byClass.set(value.class, [noted]);
      const original = reduceToLetters(replacement.original);
      const isOnly = !this.originals.has(written) || this.originals.get(written) === original;
      this.originals.set(written, isOnly ? original : null);
      if (!isSuspect) this.unsuspectedLengths.add(hash.length);
    }
    return score;
  }

  /** Changes the scores that were noted. */
  settle(): void {
    for (const noted of this.byClass.values()) {
      const replacements = noted.map(({ replacement }) => replacement);
      const suspects = replacements.filter(
        ({ isSuspect, written }) => isSuspect && this.originals.get(written) !== null,
      );
      const areSuspect =
        2 * suspects.length >= noted.length && !this.areHashes([...new Set(replacements.map(({ hash }) => hash))]);
      // A filter may hash most values and encipher the rest, so the suspects are also compared among themselves.
      if (!areSuspect && !shareOneKey(replacements) && !shareOneKey(suspects)) continue;
      for (const { score, value } of noted) {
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

import { escapeForPattern } from "../../../test-set/text.js";
import type { Evidence } from "./evidence.js";
import { Tally } from "./tally.js";

const MASK = /([^\p{L}\p{M}\p{N}\s])\1+|[*#•\p{So}]|X{2,}|x{2,}/gu;
const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
const HASH = new RegExp(
  String.raw`(?<![\p{L}\p{N}])(?:${UUID}|(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{8,})(?![\p{L}\p{N}])`,
  "gu",
);
const WORD_FOR_GONE = /(?<!\p{L})(?:[Rr]edacted|[Rr]emoved|[Hh]idden|[Mm]asked|N\/A|X)(?!\p{L})/gu;
const ZEROS = /(?<![\p{L}\p{N}])0{4,}(?![\p{L}\p{N}])/gu;
/** A counter between signs that is all there is to a placeholder, as in `[3]` and `§12§`. */
const COUNTER = /([[<{§@$%~]{1,2})(\d{1,6})([\]>}§@$%~]{1,2})/g;
/** A hash has one length. Hex that grows with the value is the value itself, encoded. */
const USUAL_SHARE = 0.6;
const HASH_THAT_MAY_BE_GLUED = 16;

/** Masks such as `****` and `XXX`, counters, hashes, and the words that can only mean that something was taken out. */
export class Symbols {
  private readonly masks = new Tally();
  private readonly hashes = new Tally();
  private hashCount = 0;

  study(output: string, evidence: Evidence): void {
    for (const [mask] of evidence.novel(MASK, output)) {
      const [symbol = ""] = mask;
      this.masks.add(/x/i.test(symbol) ? `${symbol}{${Math.min(mask.length, 3)},}` : `${escapeForPattern(symbol)}+`);
    }
    for (const [word] of evidence.novel(WORD_FOR_GONE, output)) {
      if (!evidence.sharesWordWithValue(word)) this.masks.add(word === "X" ? String.raw`(?<!\p{L})X(?!\p{L})` : word);
    }
    if (evidence.novel(ZEROS, output).length > 0) this.masks.add(ZEROS.source);
    for (const [, opener = "", digits = "", closer = ""] of evidence.novel(COUNTER, output)) {
      if (evidence.input.includes(digits) || evidence.input.includes(opener) || opener.length !== closer.length)
        continue;
      this.masks.add(String.raw`${escapeForPattern(opener)}\d{1,6}${escapeForPattern(closer)}`);
    }
    for (const [hash] of evidence.novel(HASH, output)) {
      if (
        evidence.values.some(
          (value) => value.length * 2 === hash.length && hash.startsWith(value.charCodeAt(0).toString(16)),
        )
      )
        continue;
      const digits = String.raw`[\da-f]{${hash.length}}`;
      const alone = String.raw`(?<![\p{L}\p{N}])${digits}(?![\p{L}\p{N}])`;
      this.hashes.add(hash.includes("-") ? UUID : hash.length < HASH_THAT_MAY_BE_GLUED ? alone : digits);
      this.hashCount++;
    }
  }

  patterns(): string[] {
    return [...this.hashes.seen(this.hashCount * USUAL_SHARE), ...this.masks.seen()];
  }
}

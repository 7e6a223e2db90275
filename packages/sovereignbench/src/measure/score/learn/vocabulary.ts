import { reduceToLetters, splitWords } from "../../../test-set/text.js";
import { counterOf, EXAMPLE_DOMAIN, isLabelWord } from "../label-words.js";
import { BASE64_HASH } from "./brackets.js";
import type { Sample } from "./evidence.js";
import { arePatterned, isPadded, UUID } from "./patterned.js";
import { labelsWithScraps, scrapsOf } from "./scraps.js";
import { Tally } from "./tally.js";

const SHORTEST_PAYLOAD = 8;
const FEWEST_PAYLOADS = 3;
/** A hash has one length, but for its leading zeros. What grows with the value may be the value, in some cipher. */
const USUAL_SHARE = 0.6;
const SLACK = 2;
/** A longer word in capitals must recur to count as a part of a label. */
const LONGEST_CAPITALS = { first: 20, later: 13 };
/** A long output only repeats what its start shows. */
const MOST_STUDIED = 200;

/** What a filter writes whatever the request is, as learnt from all its outputs. */
export class Vocabulary {
  private readonly own = new Set<string>();
  private readonly payloads = new Set<string>();
  private readonly scrapLabels: ReadonlySet<string>;
  private usualLength: number | undefined;
  private isPatterned = false;

  /** With `isDeclared`, the user gave the pattern, and so vouches for what Crossfoot cannot decode. */
  constructor(
    samples: readonly Sample[] = [],
    private readonly placeholder?: RegExp,
    private readonly isDeclared = false,
  ) {
    this.learnWords(samples);
    this.scrapLabels = placeholder ? labelsWithScraps(samples, placeholder) : new Set();
    if (!placeholder || isDeclared) return;
    const markers = new Set(samples.flatMap(({ output }) => output.match(placeholder) ?? []));
    for (const marker of markers) this.payloads.add(this.payloadOf(marker));
    this.payloads.delete("");
    const lengths = new Tally();
    for (const payload of this.payloads) lengths.add(String(payload.length));
    this.usualLength = lengths.seen(this.payloads.size * USUAL_SHARE).map(Number)[0];
    this.isPatterned = arePatterned([...this.payloads].filter(({ length }) => length === this.usualLength));
  }

  isVouchedFor(written: string): boolean {
    return this.isDeclared && this.placeholder !== undefined && written.search(this.placeholder) >= 0;
  }

  /** Such a word equals a word of a value only by chance, as the Street of an invented address does. */
  isOwn(word: string): boolean {
    return isLabelWord(word) || this.own.has(word);
  }

  /** What a placeholder shows of its value in pieces too short to tell from a counter, but for their fitting so often. */
  scrapsIn(marker: string): string[] {
    if (this.scrapLabels.size === 0) return [];
    const { label, scraps } = scrapsOf(marker);
    return this.scrapLabels.has(label) ? scraps : [];
  }

  /** Whether a placeholder carries something that is neither a label, a counter nor a hash. */
  distrusts(marker: string): boolean {
    if (!this.placeholder || this.payloads.size === 0) return false;
    return (marker.match(this.placeholder) ?? []).some((one) => {
      const payload = this.payloadOf(one);
      if (isPadded(payload)) return true;
      if (payload === "" || this.payloads.size < FEWEST_PAYLOADS) return false;
      return this.isPatterned || Math.abs(payload.length - (this.usualLength ?? Infinity)) > SLACK;
    });
  }

  /** A word is the filter's own if it is written for two requests that share no value, and is in neither. */
  private learnWords(samples: readonly Sample[]): void {
    const firstSeenWith = new Map<string, ReadonlySet<string>>();
    for (const { request, output, hasSpans } of samples) {
      const written = hasSpans
        ? [output]
        : new Set(
            this.placeholder && output.match(this.placeholder)?.filter((marker) => counterOf(marker) === undefined),
          );
      const words = [...written]
        .flatMap((text) => [...splitWords(text), ...(text.match(EXAMPLE_DOMAIN) ?? []).map(reduceToLetters)])
        .filter((word) => !this.isOwn(word) && (hasSpans === true || /\D/.test(word)));
      if (words.length === 0) continue;
      const input = reduceToLetters(request.text);
      const values = new Set(request.labels.map(({ start, end }) => request.text.slice(start, end)));
      for (const word of [...new Set(words)].slice(0, MOST_STUDIED)) {
        if (input.includes(word)) continue;
        const others = firstSeenWith.get(word);
        if (!others) firstSeenWith.set(word, values);
        else if (others !== values && ![...values].some((value) => others.has(value))) this.own.add(word);
      }
    }
  }

  /** From the first run of letters and digits that is no label and no counter, to the last. */
  private payloadOf(marker: string): string {
    const [, , hash] = BASE64_HASH.exec(marker) ?? [];
    if (hash !== undefined) return hash;
    const [grouped] = UUID.exec(marker) ?? /\b\d{1,6}(?:\W\d{1,6}){4,}\b/.exec(marker) ?? [];
    if (grouped !== undefined) return grouped;
    const isPlain = (run: string, at: number): boolean => {
      const [, word, counter] = /^(\p{L}*)(\d{0,6})$/u.exec(run) ?? [];
      return (
        counter !== undefined &&
        word !== undefined &&
        ((word === word.toUpperCase() && word.length <= LONGEST_CAPITALS[at === 0 ? "first" : "later"]) ||
          splitWords(word).every((one) => this.isOwn(one)))
      );
    };
    const runs = [...marker.matchAll(/[\p{L}\p{N}+/]+/gu)].filter(
      ([run], at) => !isPlain(run.replace(/^\/|\/$/, ""), at),
    );
    const [first, last] = [runs[0], runs.at(-1)];
    const payload = first && last ? marker.slice(first.index, last.index + last[0].length) : "";
    return payload.length >= SHORTEST_PAYLOAD ? payload : "";
  }
}

import type { Label } from "../../test-set/request.js";
import { Vocabulary } from "./learn/vocabulary.js";
import { type Replacement, replacementOf } from "./suspects.js";
import { isLetterOrDigit } from "../../test-set/text.js";

export const DOUBTFUL = 1;
export const KEPT = 2;

const NOTHING_LEARNT = new Vocabulary();

/** What is known of each character of a request. A character that nothing marks is gone. */
export class Survival {
  readonly states: Uint8Array;
  /** Placeholders and substitutes that say more than a label does. */
  readonly written: string[] = [];
  /** For each character, what was written in its place. */
  private replacements: (Replacement | undefined)[] | undefined;
  private protectedBefore: Uint32Array | undefined;

  constructor(
    readonly text: string,
    /** The protected values. */
    readonly values: readonly Label[],
    /** The values of every class. */
    readonly labels: readonly Label[],
    readonly vocabulary = NOTHING_LEARNT,
  ) {
    this.states = new Uint8Array(text.length);
  }

  keep(start: number, end: number): void {
    this.states.fill(KEPT, start, end);
  }

  doubt(start: number, end: number): void {
    for (let at = start; at < end; at++) this.states[at] ||= DOUBTFUL;
  }

  noteReplacement(written: string, start: number, end: number): void {
    this.written.push(written);
    const replacement = replacementOf(written, this.text.slice(start, end), this.vocabulary);
    (this.replacements ??= new Array<Replacement | undefined>(this.text.length)).fill(replacement, start, end);
  }

  replacementOf({ start, end }: Label): Replacement | undefined {
    return this.replacements?.slice(start, end).find(Boolean);
  }

  /** Whether a range holds a letter or digit of a protected value. */
  touchesValue(start: number, end: number): boolean {
    const before = (this.protectedBefore ??= this.countProtected());
    return before[end] !== before[start];
  }

  private countProtected(): Uint32Array {
    const inValue = new Uint8Array(this.text.length);
    for (const { start, end } of this.values) inValue.fill(1, start, end);
    const before = new Uint32Array(this.text.length + 1);
    for (let at = 0, count = 0; at < inValue.length; at++) {
      if (inValue[at] && isLetterOrDigit(this.text, at)) count++;
      before[at + 1] = count;
    }
    return before;
  }
}

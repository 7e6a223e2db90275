import type { Request } from "../../../test-set/request.js";
import { fold, reduceToLetters, splitWords } from "../../../test-set/text.js";

/** A request, and the text that the filter made of it. */
export interface Sample {
  request: Request;
  output: string;
  /** The filter said which ranges it replaced. */
  hasSpans?: boolean;
}

/** Each costs a search of the input, and a long output only repeats its first ones. */
const MOST_CANDIDATES = 100;

/** What a request says of text that might be a placeholder. */
export class Evidence {
  readonly input: string;
  readonly values: string[];
  private foldedInput: string | undefined;
  private valueWords: Set<string> | undefined;

  constructor({ text, labels }: Request) {
    this.input = text;
    this.values = labels.map(({ start, end }) => text.slice(start, end));
  }

  get folded(): string {
    return (this.foldedInput ??= fold(this.input));
  }

  /** The distinct matches in `output` that the input does not hold. */
  novel(pattern: RegExp, output: string): RegExpExecArray[] {
    const distinct = new Map<string, RegExpExecArray>();
    pattern.lastIndex = 0;
    for (let match = pattern.exec(output); match && distinct.size < MOST_CANDIDATES; match = pattern.exec(output)) {
      distinct.set(match[0], match);
    }
    return [...distinct.values()].filter(([all]) => !this.input.includes(all));
  }

  /** Whether it may be a placeholder and a remnant run together. One output without the doubt is enough to learn from. */
  overlapsValue(text: string): boolean {
    return this.values.some((value) => value.startsWith(text.slice(0, 2)) || value.endsWith(text.slice(-2)));
  }

  /** Whether `label` is a part of a value that the output still has, in capitals. */
  isValueInCapitals(label: string, output: string): boolean {
    if (!this.sharesWordWithValue(label)) return false;
    const chunks = this.values.flatMap((value) => value.toUpperCase().split(/\s+/));
    return chunks.some((chunk) => chunk.includes(label) && output.includes(chunk.replace(/[.,]$/, "")));
  }

  /** Looser than sharing a word: `[PO_BOX_58]` does not repeat "P.O. Box 104". */
  repeatsValue(text: string): boolean {
    if (!this.sharesWordWithValue(text)) return false;
    const words = text.match(/\p{L}{3,}|\p{N}{3,}/gu) ?? [];
    const letters = reduceToLetters(text);
    return this.values.some(
      (value) => reduceToLetters(value) === letters || words.some((word) => value.includes(word)),
    );
  }

  /** Such text may be a value in another guise, and must not be taken for a placeholder. */
  sharesWordWithValue(text: string): boolean {
    const inInput = splitWords(text).filter((word) => word.length > 2 && this.folded.includes(word));
    return inInput.some((word) => (this.valueWords ??= new Set(this.values.flatMap(splitWords))).has(word));
  }
}

// Tells a number that counts, as in [EMAIL_2], from one that may come from the value, as in [AGE_42].
import { groupBy } from "@crossfoot/core/figures";
import type { Request } from "../../test-set/request.js";
import { compileIncludes } from "../../test-set/search.js";
import { escapeForPattern } from "../../test-set/text.js";
import type { KindWords } from "./labels.js";

/** A request, and the text that the filter made of it. */
export interface Sample {
  request: Request;
  output: string;
}

/** Its groups are the stem, the number and what closes it: first in brackets or between signs, and then bare. */
const NUMBERED =
  /([[<{«⟦【§%]{1,2}[^\d[\]<>{}«»⟦⟧【】§%\n]{0,60})(\d{1,12})([\]>}»⟧】§%]{1,2}|[:_"][A-Za-z_"/ ]{1,60}[\]>}»⟧】]{1,2})|(?<![A-Za-z_])(_{0,2}[A-Za-z][A-Za-z_]{1,60}[:# -]?)(\d{1,12})(?![A-Za-z\d])/g;
/** A filter may drop a token after it has numbered it, so a few numbers may be out of place. */
const FEWEST_FITTING = 0.8;
/** A count that does not start at 0 or 1 must show this many steps. */
const FEWEST_STEPS = 4;
/** Calls that overlap are numbered a little out of order. Only a long count can afford to overlook that. */
const SLACK = { most: 8, perNumber: 0.05 };

interface Numbered {
  /** The token without its number. */
  stem: string;
  text: string;
  number: number;
  /** Its sample's place in the order of the measurement. */
  sample: number;
  /** How many requests before it were not seen, and may have used up numbers. */
  unseen: number;
  input: string;
  /** The number with the characters around it. If the input has that too, the number may be left over from there. */
  context: string;
}

export class Counters {
  /** Each token that was shown to count, with its stem. */
  private readonly stems = new Map<string, string>();

  /** `samples` are in the order in which the filter met them. `undefined` stands for requests whose output is not known. */
  constructor(samples: Iterable<Sample | undefined>, kinds: KindWords) {
    const all = listNumbered(samples, kinds);
    // Each label may have a counter of its own, or all labels in the same brackets may share one.
    const groups = [
      ...groupBy(all, ({ stem }) => stem).values(),
      ...groupBy(all, ({ stem }) => stem.replace(/[\p{L}_ -]+/gu, "")).values(),
    ];
    for (const group of groups.filter((tokens) => !tokens.every(({ input, context }) => input.includes(context)))) {
      for (const { text, stem } of [...countWithinRequests(group), ...countThroughRun(group)])
        this.stems.set(text, stem);
    }
  }

  /** Matches the tokens that count, and their like. */
  get pattern(): RegExp | undefined {
    const stems = [...new Set(this.stems.values())].map((stem) =>
      escapeForPattern(stem).replace("\0", String.raw`\d+`),
    );
    return stems.length > 0 ? new RegExp(stems.sort((a, b) => b.length - a.length).join("|"), "g") : undefined;
  }

  /** The text without the numbers that count. */
  strip(written: string): string {
    if (this.stems.size === 0) return written;
    return written.replace(NUMBERED, (text) => this.stems.get(text)?.replace("\0", " ") ?? text);
  }
}

function listNumbered(samples: Iterable<Sample | undefined>, kinds: KindWords): Numbered[] {
  const all: Numbered[] = [];
  let [sample, unseen] = [0, 0];
  for (const one of samples) {
    sample++;
    if (!one) unseen++;
    if (!one || one.output === one.request.text) continue;
    const { output, request } = one;
    let holds: ((part: string) => boolean) | undefined;
    for (let match = NUMBERED.exec(output); match; match = NUMBERED.exec(output)) {
      const { 0: text, 1: opening, 2: inside, 3: closing = "", 4: bare = "", 5: after = "", index } = match;
      const isLabel = opening !== undefined || /^[A-Z]{2}|_/.test(bare) || (/^[A-Z]/.test(bare) && kinds.isLabel(bare));
      if (!isLabel || (holds ??= compileIncludes(request.text))(text)) continue;
      const [digits, end] = [inside ?? after, index + text.length];
      const context =
        opening === undefined ? bare.replace(/^.*[A-Za-z]/, "") + digits + output.slice(end, end + 2) : text;
      const stem = `${opening ?? bare}\0${closing}`;
      all.push({ stem, text, number: Number(digits), sample, unseen, input: request.text, context });
    }
  }
  return all;
}

/** The tokens of the requests that are numbered 1, 2, 3 or 0, 1, 2 in any order, if nearly all requests are. */
function countWithinRequests(tokens: readonly Numbered[]): Numbered[] {
  const requests = [...groupBy(tokens, ({ sample }) => sample).values()];
  for (const first of [1, 0]) {
    const fitting = requests.filter((ofRequest) => {
      const numbers = new Set(ofRequest.map(({ number }) => number));
      return [...numbers].every((number) => number >= first && number < first + numbers.size);
    });
    if (fitting.length >= FEWEST_FITTING * requests.length) return fitting.flat();
  }
  return [];
}

/** The tokens whose number was the next one when it first appeared, if nearly all numbers were. */
function countThroughRun(tokens: readonly Numbered[]): Numbered[] {
  const firsts = new Map<number, Numbered>();
  for (const token of tokens.toSorted((a, b) => a.sample - b.sample || a.number - b.number)) {
    if (!firsts.has(token.number)) firsts.set(token.number, token);
  }
  const slack = Math.min(SLACK.most, Math.floor(SLACK.perNumber * firsts.size));
  const [start = 0] = firsts.keys();
  const fitting = new Set<number>();
  let [expected, unseenBefore, steps] = [start, Infinity, 0];
  for (const { number, unseen } of firsts.values()) {
    if (number === expected) steps++;
    else if (unseen > unseenBefore && number > expected) expected = number;
    unseenBefore = unseen;
    if (Math.abs(number - expected) > slack) continue;
    fitting.add(number);
    expected = Math.max(expected, number + 1);
  }
  const isShown =
    start <= 1 || (steps > FEWEST_STEPS && !tokens.every(({ input, number }) => input.includes(String(number))));
  return isShown && fitting.size >= FEWEST_FITTING * firsts.size
    ? tokens.filter(({ number }) => fitting.has(number))
    : [];
}

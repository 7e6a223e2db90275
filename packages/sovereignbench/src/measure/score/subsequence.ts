// Aligns a filter's output with its input, token by token, to tell what it kept from what it replaced.
import { watchHeap } from "@crossfoot/core";
import { TOKEN_BYTES } from "../../test-set/text.js";

/** The index of an input token, and of the output token that it became. */
export type Pair = [input: number, output: number];

/** The numbers of output tokens that match no input token. */
export const PLACEHOLDER = -1;
export const NEW_TOKEN = -2;

/** Equal tokens have equal numbers, from 0 up. */
export interface Sequences {
  input: readonly number[];
  output: readonly number[];
  /** What matching each input token is worth. */
  weights: readonly number[];
}

/** Worth more than a short word, so that a stretch of text is not broken up to match one. */
const CONTIGUITY = 8;
/** What a window pays for each output token that it uses up, or it would leap ahead to match any scrap. */
const REACH = 7;
const WINDOW = 96;
const ANCHOR_LENGTH = 4;
const FEWEST_MATCHED = 0.6;

/**
 * The best common subsequence, found a window at a time so that the cost is linear in the length.
 * Where a window shows too little in common, it goes on from the next four tokens that the two share.
 */
export function matchTokens(sequences: Sequences): Pair[] {
  const { input, output } = sequences;
  const pairs: Pair[] = [];
  let anchors: Anchors | undefined;
  let [i, j] = [0, 0];
  while (true) {
    while (i < input.length && input[i] === output[j]) {
      watchHeap(TOKEN_BYTES);
      pairs.push([i++, j++]);
    }
    if (i === input.length || j === output.length) return pairs;
    const [iEnd, jEnd] = [Math.min(i + WINDOW, input.length), Math.min(j + WINDOW, output.length)];
    const found = findBestPairs(sequences, [i, j], [iEnd, jEnd]);
    if (iEnd === input.length && jEnd === output.length) return pairs.concat(found);
    const near = found.filter(([a, b]) => a < i + WINDOW / 2 && b < j + WINDOW / 2);
    const last = near.at(-1);
    if (
      last &&
      near.length >= FEWEST_MATCHED * output.slice(j, last[1] + 1).filter((token) => token !== PLACEHOLDER).length
    ) {
      pairs.push(...near);
      [i, j] = [last[0] + 1, last[1] + 1];
      continue;
    }
    const next = (anchors ??= new Anchors(input)).next(output, i, j) ?? [input.length, output.length];
    pairs.push(...findBestPairs(sequences, [i, j], [Math.min(next[0], iEnd), Math.min(next[1], jEnd)]));
    [i, j] = next;
  }
}

const STRIDE = WINDOW + 1;
const best = new Int32Array(STRIDE * STRIDE);
/** The best score of an alignment that ends by matching these two tokens, or 0. */
const matched = new Int32Array(STRIDE * STRIDE);

function scoreContinuing(cell: number): number {
  return matched[cell] || cell === 0 ? (matched[cell] ?? 0) + CONTIGUITY : 0;
}

function findBestPairs({ input, output, weights }: Sequences, [i, j]: Pair, [iEnd, jEnd]: Pair): Pair[] {
  const [rows, columns] = [iEnd - i, jEnd - j];
  for (let row = 1; row <= rows; row++) {
    const [token, weight = 0] = [input[i + row - 1], weights[i + row - 1]];
    for (let column = 1, cell = row * STRIDE + 1, left = 0; column <= columns; column++, cell++) {
      const before = cell - STRIDE - 1;
      const score =
        token === output[j + column - 1] ? weight + Math.max(best[before] ?? 0, scoreContinuing(before)) : 0;
      matched[cell] = score;
      best[cell] = left = Math.max(score, left, best[cell - STRIDE] ?? 0);
    }
  }
  let reach = columns;
  if (iEnd < input.length) {
    const net = (column: number): number => (best[rows * STRIDE + column] ?? 0) - REACH * column;
    for (let column = columns - 1; column > 0; column--) if (net(column) > net(reach)) reach = column;
  }
  const pairs: Pair[] = [];
  let inRun = false;
  for (let row = rows, column = reach; row > 0 && column > 0;) {
    const cell = row * STRIDE + column;
    // Of equal alignments the earliest is taken, since the window's end is arbitrary.
    if (!inRun && best[cell] === best[cell - STRIDE]) row--;
    else if (!inRun && best[cell] === best[cell - 1]) column--;
    else {
      pairs.push([i + --row, j + --column]);
      inRun = scoreContinuing(cell - STRIDE - 1) > (best[cell - STRIDE - 1] ?? 0);
    }
  }
  return pairs.reverse();
}

/** Where each run of four tokens stands in the input. It is asked about ever later places. */
class Anchors {
  /** Latest first, so that places already passed can be popped. */
  private readonly places = new Map<string, number[]>();

  constructor(input: readonly number[]) {
    for (let at = input.length - ANCHOR_LENGTH; at >= 0; at--) {
      const key = input.slice(at, at + ANCHOR_LENGTH).join();
      const places = this.places.get(key);
      watchHeap(TOKEN_BYTES);
      if (places) places.push(at);
      else this.places.set(key, [at]);
    }
  }

  next(output: readonly number[], i: number, j: number): Pair | undefined {
    for (let at = j; at + ANCHOR_LENGTH <= output.length; at++) {
      const places = this.places.get(output.slice(at, at + ANCHOR_LENGTH).join()) ?? [];
      while ((places.at(-1) ?? i) < i) places.pop();
      const place = places.at(-1);
      if (place !== undefined) return [place, at];
    }
    return undefined;
  }
}

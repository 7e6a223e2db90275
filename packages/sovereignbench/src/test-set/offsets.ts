/** Files count code points, as Python does. JavaScript's strings count UTF-16 units. */
export interface Offsets {
  toUnits: (codePoints: number) => number;
  toCodePoints: (units: number) => number;
}

const PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;
const SAME: Offsets = { toUnits: (offset) => offset, toCodePoints: (offset) => offset };

export function mapOffsets(text: string): Offsets {
  // Where each character of two units starts, counted both ways.
  const inUnits: number[] = [];
  while (PAIR.test(text)) inUnits.push(PAIR.lastIndex - 2);
  if (inUnits.length === 0) return SAME;
  const inCodePoints = inUnits.map((start, before) => start - before);
  return {
    toUnits: (offset) => offset + countBelow(inCodePoints, offset),
    toCodePoints: (offset) => offset - countBelow(inUnits, offset - 1),
  };
}

export function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

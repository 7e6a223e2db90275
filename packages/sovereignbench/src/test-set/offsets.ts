/** Files count code points, as Python does. JavaScript's strings count UTF-16 units. */
export interface Offsets {
  toUnits: (codePoints: number) => number;
  toCodePoints: (units: number) => number;
}

const SURROGATE = /[\ud800-\udbff]/;
const SAME: Offsets = { toUnits: (offset) => offset, toCodePoints: (offset) => offset };

export function offsetsIn(text: string): Offsets {
  if (!SURROGATE.test(text)) return SAME;
  const units = [0];
  const codePoints = new Uint32Array(text.length + 1);
  let at = 0;
  for (const character of text) {
    codePoints.fill(units.length, at + 1, at + character.length + 1);
    units.push((at += character.length));
  }
  return { toUnits: (offset) => units[offset] ?? Infinity, toCodePoints: (offset) => codePoints[offset] ?? 0 };
}

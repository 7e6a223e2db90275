import { isSymbolCipher } from "./disguises.js";
import type { Survival } from "./survival.js";
import { fold, isLetterOrDigit } from "./text.js";

/** A letter or digit other than X, 0 and 9 passes for a mask once it has replaced this many characters. */
const FEWEST_USES = 3;
/** More are an alphabet. */
const MOST_SIGNS = 4;

/** Aligns an output that differs from its input only by masks, character for character. False if it does not. */
export function alignByMask(output: string, survival: Survival): boolean {
  const { text } = survival;
  if (output.length !== text.length || isSymbolCipher(output, text)) return false;
  const signs = new Set<string>();
  const uses = new Map<string, number>();
  for (let at = 0; at < text.length; at++) {
    if (output[at] === text[at]) continue;
    if (!isLetterOrDigit(output, at)) {
      if (signs.add(output.charAt(at)).size > MOST_SIGNS) return false;
      continue;
    }
    const mask = output.charAt(at).toLowerCase();
    // A 9 for a ９ is the digit itself.
    if (fold(mask) === fold(text.charAt(at)) && mask !== "x") return false;
    uses.set(mask, (uses.get(mask) ?? 0) + 1);
    if (uses.size > 2) return false;
  }
  for (const [mask, count] of uses) if (!"x09".includes(mask) && count < FEWEST_USES) return false;

  // The X of Xavier is no survivor in Xxxxxx: a stretch of masks is gone as a whole if any of it changed.
  const isMask = (at: number): boolean => !isLetterOrDigit(output, at) || uses.has(output.charAt(at).toLowerCase());
  for (let start = 0, end = 0; start < text.length; start = end) {
    const masks = isMask(start);
    while (end < text.length && isMask(end) === masks) end++;
    if (!masks || output.slice(start, end) === text.slice(start, end)) survival.keep(start, end);
  }
  return true;
}

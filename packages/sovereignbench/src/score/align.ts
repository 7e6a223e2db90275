import { alignByCut } from "./by-cut.js";
import { alignByDiff } from "./by-diff.js";
import { alignByMask } from "./by-mask.js";
import { findMarkers } from "./markers.js";
import type { Survival } from "./survival.js";
import { unescaped } from "./text.js";

/**
 * Marks what an output keeps of its input, and returns the text in it that nothing explains.
 * The exact methods come first. The last one always gives an answer, and doubts what it cannot explain.
 */
export function align(output: string, placeholder: RegExp | undefined, survival: Survival): string[] {
  const { text } = survival;
  if (output === text) survival.keep(0, text.length);
  else if (!alignByMask(output, survival) && !alignByCut(output, findMarkers(output, placeholder, text), survival)) {
    return alignByDiff(unescaped(text) === text ? unescaped(output) : output, placeholder, survival);
  }
  return [];
}

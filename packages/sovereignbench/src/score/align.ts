import { alignByCut } from "./by-cut.js";
import { alignByDiff } from "./by-diff.js";
import { alignByFoldedCut, piecesBetween } from "./by-folding.js";
import { alignByMask } from "./by-mask.js";
import { keepEchoes } from "./echoes.js";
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
  else if (!alignByMask(output, survival) && !alignByPlaceholders(output, placeholder, survival)) {
    return alignByDiff(unescaped(text) === text ? unescaped(output) : output, placeholder, survival);
  }
  return [];
}

function alignByPlaceholders(output: string, placeholder: RegExp | undefined, survival: Survival): boolean {
  const markers = findMarkers(output, placeholder, survival.text);
  const echo = (index: number, start: number, end: number, reach: number): void =>
    keepEchoes(output.slice(markers[index]?.start, markers[index]?.end), start, end, survival, reach);
  return alignByCut(piecesBetween(output, markers), survival, echo) || alignByFoldedCut(output, markers, survival);
}

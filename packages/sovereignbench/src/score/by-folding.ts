import type { Label } from "../test-set/request.js";
import { alignByCut } from "./by-cut.js";
import { foldedWithPlaces } from "./folding.js";
import { keepEchoes } from "./echoes.js";
import type { Marker } from "./markers.js";
import { DOUBTFUL, KEPT, Survival } from "./survival.js";
import { fold } from "./text.js";

/** Cuts at the placeholders as `alignByCut` does, for a filter that also changes case, accents or the script of digits. */
export function alignByFoldedCut(output: string, markers: readonly Marker[], survival: Survival): boolean {
  if (markers.length === 0) return false;
  const { text, starts, ends } = foldedWithPlaces(survival.text);
  const inFolded = new Uint32Array(survival.text.length + 1).fill(text.length);
  for (let at = text.length - 1; at >= 0; at--)
    inFolded.fill(at, ends[at - 1] === ends[at] ? starts[at] : (ends[at - 1] ?? 0), ends[at]);
  const moved = (label: Label): Label => ({
    ...label,
    start: inFolded[label.start] ?? 0,
    end: inFolded[label.end] ?? 0,
  });
  const folded = new Survival(text, survival.values.map(moved), survival.labels.map(moved));
  const pieces = piecesBetween(output, markers).map(fold);
  const echo = (index: number, start: number, end: number, reach: number): void => {
    const marker = output.slice(markers[index]?.start, markers[index]?.end);
    keepEchoes(marker, starts[start] ?? 0, ends[end - 1] ?? 0, survival, ends[reach - 1]);
  };
  if (!alignByCut(pieces, folded, echo)) return false;
  for (const [at, state] of folded.states.entries()) {
    if (state === KEPT) survival.keep(starts[at] ?? 0, ends[at] ?? 0);
    else if (state === DOUBTFUL) survival.doubt(starts[at] ?? 0, ends[at] ?? 0);
  }
  return true;
}

/** What an output has before, between and after its placeholders. */
export function piecesBetween(output: string, markers: readonly Marker[]): string[] {
  return [...markers, undefined].map((marker, index) => output.slice(markers[index - 1]?.end ?? 0, marker?.start));
}

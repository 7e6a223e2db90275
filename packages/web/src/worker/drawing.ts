import type { Finding, Result } from "crossfoot";
import { type FidelityDrawing, fidelityDrawing } from "./fidelity-drawing.js";
import { type LeakDrawing, leakDrawing } from "./leak-drawing.js";

export type Drawing = LeakDrawing | FidelityDrawing;

/** A record is drawn while it is being typed, so nothing of its shape is taken on trust. */
export function drawingOf({ kind, value, findings }: Result, ofEvidence: readonly Finding[]): Drawing | undefined {
  if (kind === "leak-report") return leakDrawing(value, [...findings, ...ofEvidence]);
  return kind === "fidelity" ? fidelityDrawing(value) : undefined;
}

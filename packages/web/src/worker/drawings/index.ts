import type { SentFile, Verification } from "@crossfoot/core/verify";
import { check, type KindId } from "crossfoot";
import { recordsIn } from "../sent.js";
import { calibrationDrawings } from "./calibration.js";
import type { Drawable, Drawing } from "./drawing.js";
import { fidelityDrawing } from "./fidelity.js";
import { leakDrawing } from "./leak.js";
import { latestFirst, seriesDrawings } from "./series.js";

const MOST_DRAWINGS = 200;
/** Past this, the file is taken for evidence, such as raw records, and is not read to its end. */
const MOST_STRANGERS_IN_A_ROW = 1000;
const DRAWN_KINDS = /^(leak-report|fidelity|aap-.*)$/;

export interface Drawings {
  /** The first is shown first. */
  drawings: Drawing[];
  undrawn: number;
}

export async function drawingsOf(files: readonly SentFile[], verification: Verification): Promise<Drawings> {
  const used = new Set(verification.files.filter(({ status }) => status !== "unused").map(({ path }) => path));
  const records: Drawable[] = [];
  for (const file of files) if (used.has(file.path)) await collect(file, records);
  const results = records.filter(({ kind }) => kind === "fidelity");
  const all = [
    ...records.filter(({ kind }) => kind === "leak-report").map((report) => () => leakDrawing(report, verification)),
    ...seriesDrawings(results),
    ...calibrationDrawings(records.filter(({ kind }) => kind.startsWith("aap-"))),
    ...latestFirst(results).map((result) => () => fidelityDrawing(result)),
  ];
  return {
    drawings: all.slice(0, MOST_DRAWINGS).map((draw) => draw()),
    undrawn: Math.max(0, all.length - MOST_DRAWINGS),
  };
}

async function collect(file: SentFile, records: Drawable[]): Promise<void> {
  let strangers = 0;
  for await (const record of recordsIn(file)) {
    const { value } = record;
    const { kind, findings } = check(value, { as: file.as as KindId | undefined });
    strangers = value !== undefined && DRAWN_KINDS.test(kind) ? 0 : strangers + 1;
    if (strangers > MOST_STRANGERS_IN_A_ROW) return;
    if (strangers > 0) continue;
    const line = kind.startsWith("aap-") ? undefined : record.source.place(record.span("")).line;
    records.push({ kind, value, findings, place: { file: file.path, line } });
  }
}

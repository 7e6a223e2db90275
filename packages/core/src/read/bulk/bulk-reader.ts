import { isObject } from "../../json.js";
import type { Kind } from "../../kind.js";
import { soundRecord } from "../json-record.js";
import type { SourceRecord, SourceText } from "../source.js";
import { convertersFor } from "./converters.js";
import { Layout } from "./layout.js";

/** A longer line would grow the regular expression's stack, and gains nothing. */
const LONGEST_LINE = 16 * 1024;
/** Compiling a pattern costs as much as some hundreds of lines, so a small file is not worth it. */
const LINES_BEFORE_LEARNING = 200;
const FIRST_LESSONS = 24;
const LINES_FOR_A_LESSON = 50_000;
/** A file that keeps missing is left alone, for four times as long each time. */
const [MOST_MISSES, FIRST_REST] = [64, 5000];

export interface BulkOptions {
  /** Set this if strings of the records are kept. Otherwise each may hold its whole block of text in memory. */
  keptStrings?: boolean;
  linesBeforeLearning?: number;
}

/**
 * Reads lines of JSON faster than `JSON.parse`, where one program wrote them. It learns the writer's key order from
 * records that took the plain path, and makes a regular expression of that order and the schema. It gives the value
 * that the plain path would, though with keys in the schema's order, or else nothing.
 */
export class BulkReader {
  private readonly layouts: Layout[];
  private readonly converters: ReturnType<typeof convertersFor>;
  private learnt: Layout[] = [];
  private lines = 0;
  private lessons = 0;
  private misses = 0;
  private nextRest = FIRST_REST;
  private restsUntil: number;

  constructor(
    kinds: readonly Kind[],
    { keptStrings = false, linesBeforeLearning = LINES_BEFORE_LEARNING }: BulkOptions = {},
  ) {
    this.converters = convertersFor(keptStrings);
    this.layouts = kinds.flatMap((kind, at) =>
      kind.builder ? new Layout(kind, kind.builder, kinds.slice(0, at)) : [],
    );
    this.restsUntil = linesBeforeLearning;
  }

  read(source: SourceText): SourceRecord | undefined {
    const line = source.text;
    if (++this.lines < this.restsUntil || line.length > LONGEST_LINE) return undefined;
    for (const layout of this.learnt) {
      const record = layout.read(line, this.converters);
      if (!record) continue;
      if (this.misses > 0) this.misses--;
      return soundRecord(record, source, 0, layout.kind);
    }
    if (++this.misses > MOST_MISSES) {
      [this.misses, this.restsUntil] = [MOST_MISSES / 2, this.lines + this.nextRest];
      this.nextRest *= 4;
    }
    return undefined;
  }

  /** Takes the value of a line that `read` missed. */
  learn(value: unknown): void {
    if (this.lines < this.restsUntil || this.lessons > FIRST_LESSONS + this.lines / LINES_FOR_A_LESSON) return;
    const layout = this.layouts.find(({ kind }) => kind.shape.fits(value));
    if (!layout || !isObject(value) || !layout.learn(value)) return;
    this.lessons++;
    this.learnt = [...new Set([...this.learnt, layout])];
  }
}

import type { Place, Remark } from "@crossfoot/core";

/** A label as its source gives it: with offsets, a value or both. Nothing about it is checked yet. */
export interface DraftSpan {
  class: string;
  start?: number;
  end?: number;
  value?: string;
  tags?: string[];
  /** Where it stands in its row. */
  pointer: string;
}

export interface Draft {
  text: string;
  spans: DraftSpan[];
  id?: string;
  language?: string;
  /** Rows that share this and their text are one request, as when each annotator or each label has a row. */
  task?: string;
}

/** One row of the source. `read` gives `undefined` if nobody labelled the row, which does not make it benign. */
export interface Row {
  read(): Draft | undefined;
  place(pointer: string): Place;
  /** Its fields as they stand. They show which text a row is about even if it cannot be read. */
  fields?: readonly unknown[];
}

/** Thrown while one row is read. The import goes on, so that it can list every such row. */
export class BadRow extends Error implements Remark {
  constructor(
    readonly pointer: string,
    message: string,
    readonly place?: Place,
  ) {
    super(message);
  }
}

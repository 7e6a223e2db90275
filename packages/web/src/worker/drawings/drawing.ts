import type { Finding, Place } from "@crossfoot/core";
import type { Markup } from "@crossfoot/core/html";

/** A record as it was read. It may be half typed, so nothing of its shape is taken on trust. */
export interface Drawable {
  kind: string;
  value: unknown;
  place: Place;
  /** What checking it alone found. */
  findings: readonly Finding[];
}

export interface Drawing {
  /** Its name in the list that the reader chooses from. */
  label: string;
  /** Where its record starts, if it is of one record. */
  place?: Place;
  body: Markup;
}

export function whereIs({ file, line }: Place): string {
  return line === undefined || line === 1 ? String(file) : `${String(file)}, line ${line}`;
}

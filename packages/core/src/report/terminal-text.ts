/** Control characters, line separators, the marks that reorder text, and the start of a CI runner's ##[command]. */
// eslint-disable-next-line no-control-regex -- finding them is the point
const UNSAFE = /[\u0000-\u001f\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]|#(?=#\[)/g;
/** Wider, and much quicker to test. */
const MAY_BE_UNSAFE = /[^ -"$-~\u00a0-\u2027]/;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60]|[\ud83c-\ud83e][\udc00-\udfff]/g;
const COMBINING = /[\u0300-\u036f]/g;
const NOT_PLAIN_ASCII = /[^ -~]/;

/** Users' text, safe on one line of a terminal: whatever could move the cursor is shown as an escape. */
export function printable(text: string): string {
  return MAY_BE_UNSAFE.test(text) ? text.replace(UNSAFE, escapeUnit) : text;
}

/** One UTF-16 unit as JSON would escape it, as in `\u202e`. */
export function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** The cells that printable text takes in a terminal, near enough to put a caret under it. */
export function measureWidth(text: string): number {
  if (!NOT_PLAIN_ASCII.test(text)) return text.length;
  return Array.from(text.replace(COMBINING, "").replace(WIDE, "  ")).length;
}

/** One argument for a POSIX shell, quoted if it needs to be. */
export function quoteForShell(word: string): string {
  return /^[\w./:=@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A table as lines, with two spaces between columns. The columns from `firstRightAligned` on suit numbers. */
export function alignColumns(rows: readonly (readonly string[])[], firstRightAligned = Infinity): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, measureWidth(cell))));
  const pad = (cell: string, at: number): string => {
    const space = " ".repeat((widths[at] ?? 0) - measureWidth(cell));
    return at < firstRightAligned ? cell + space : space + cell;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

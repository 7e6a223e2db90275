/** The expiry of an imported forecast whose question is still open, and so is not due. */
export const NO_EXPIRY = Date.UTC(9999, 11, 31);

let last = { ms: NaN, text: "" };

/** An instant in UTC, with milliseconds only if it has any. A batch writes one time many times over. */
export function formatTime(ms: number): string {
  if (ms === last.ms) return last.text;
  const date = new Date(ms);
  const text = Number.isNaN(date.getTime()) ? "a time beyond the calendar" : date.toISOString().replace(".000Z", "Z");
  last = { ms, text };
  return text;
}

/** The present as records state it, in whole milliseconds. */
export function resolveNow(now: Date | number | undefined): number {
  return Math.floor(Number(now ?? Date.now()));
}

/** An instant in UTC, with milliseconds only if it has any. */
export function timeText(ms: number): string {
  const date = new Date(ms);
  return Number.isNaN(date.getTime()) ? "a time beyond the calendar" : date.toISOString().replace(".000Z", "Z");
}

/** The present as records state it. */
export function wholeMs(now: Date | number | undefined): number {
  return Math.floor(Number(now ?? Date.now()));
}

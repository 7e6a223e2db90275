import { epochMs, isDateTime } from "@crossfoot/core/formats";

export interface Instant {
  /** Whole milliseconds since the epoch, and then the nanoseconds to add. One number could not hold both exactly. */
  ms: number;
  nanoseconds: number;
  /** A time without a zone can be ordered only against another such. */
  zoned: boolean;
}

/** Reads a timestamp; undefined for anything that is not one. */
export type TimeReader = (value: unknown) => Instant | undefined;

export const A_TIMESTAMP = "a timestamp with a zone, such as 2026-07-01T00:00:00Z";

/** Reads an RFC 3339 date-time. */
export const readRfc3339: TimeReader = (value) => {
  if (typeof value !== "string" || !isDateTime(value)) return undefined;
  // A fraction starts at the twentieth character, and counts to nine decimals.
  const nanoseconds = value[19] === "." ? Math.round(parseFloat(value.slice(19, 29)) * 1e9) : 0;
  // `epochMs` leaves out the fraction of a leap second.
  const ms = Math.round(epochMs(value) - (value[17] === "6" ? 0 : nanoseconds / 1e6));
  return { ms, nanoseconds, zoned: true };
};

/** Nanoseconds from `start` to `end`, less some `seconds`; undefined if either is missing or only one has a zone. */
export function measureElapsed(start: Instant | undefined, end: Instant | undefined, seconds = 0): number | undefined {
  if (!start || start.zoned !== end?.zoned) return undefined;
  return (end.ms - start.ms - seconds * 1000) * 1e6 + (end.nanoseconds - start.nanoseconds);
}

const FORM = /^(?!0000)\d{4}-\d\d-\d\dt\d\d:\d\d:[0-5]\d(?:\.\d{1,6})?(?:z|[-+]\d\d:\d\d)$/i;

/** The timestamps of VATE's 2026-09 line: RFC 3339 with at most six decimals and no leap second. */
export const readStrictTime: TimeReader = (value) =>
  typeof value === "string" && FORM.test(value) ? readRfc3339(value) : undefined;

/** Whether both are timestamps, and `start` is not after `end`. */
export function isInOrder(start: unknown, end: unknown, readTime: TimeReader): boolean {
  return (measureElapsed(readTime(start), readTime(end)) ?? -1) >= 0;
}

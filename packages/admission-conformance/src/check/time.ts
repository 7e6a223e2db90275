import { epochMs, isDateTime } from "@crossfoot/core/formats";

export interface Instant {
  /** Since the epoch. */
  nanoseconds: bigint;
  /** A time without a zone can be ordered only against another such. */
  zoned: boolean;
}

/** Reads a timestamp; undefined for anything that is not one. */
export type TimeReader = (value: unknown) => Instant | undefined;

export const NANOSECONDS = 1_000_000_000n;
export const A_TIMESTAMP = "a timestamp with a zone, such as 2026-07-01T00:00:00Z";

/** Reads an RFC 3339 date-time. */
export const readRfc3339: TimeReader = (value) => {
  if (typeof value !== "string" || !isDateTime(value)) return undefined;
  const fraction = /\.(\d{1,9})\d*/.exec(value);
  const whole = BigInt(epochMs(fraction ? value.replace(fraction[0], "") : value)) * 1_000_000n;
  return { nanoseconds: fraction?.[1] ? whole + BigInt(fraction[1].padEnd(9, "0")) : whole, zoned: true };
};

/** Nanoseconds from `start` to `end`; undefined if either is missing or only one has a zone. */
export function elapsed(start: Instant | undefined, end: Instant | undefined): bigint | undefined {
  return start && end && start.zoned === end.zoned ? end.nanoseconds - start.nanoseconds : undefined;
}

const FORM = /^(?!0000)\d{4}-\d\d-\d\dt\d\d:\d\d:[0-5]\d(?:\.\d{1,6})?(?:z|[-+]\d\d:\d\d)$/i;

/** The timestamps of VATE's 2026-09 line: RFC 3339 with at most six decimals and no leap second. */
export const readStrictTime: TimeReader = (value) =>
  typeof value === "string" && FORM.test(value) ? readRfc3339(value) : undefined;

/** Whether both are timestamps, and `start` is not after `end`. */
export function isInOrder(start: unknown, end: unknown, readTime: TimeReader): boolean {
  return (elapsed(readTime(start), readTime(end)) ?? -1n) >= 0n;
}

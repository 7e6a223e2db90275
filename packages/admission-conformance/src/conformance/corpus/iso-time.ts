import { NANOSECONDS, readRfc3339, type TimeReader } from "../../check/time.js";

const DATE = /^(\d{4})(-?)(?:(\d\d)\2(\d\d)|W(\d\d)(?:\2(\d))?)(?:.(.+))?$/s;
const CLOCK = /^(\d\d)(?:(:?)(\d\d)(?:\2(\d\d))?)?(?:[.,](\d+))?$/;
const USUAL = /^[1-9][-\d]{9}T[\d:]{6}[0-5]\dZ$/;
const DAY_MS = 86_400_000;

/**
 * Reads the ISO 8601 forms that the reference runner reads with Python 3.11. That is more than RFC 3339 (any separator,
 * no seconds, no zone, the basic format, week dates) and less (no lowercase z, no leap second, only microseconds).
 */
export const readIsoTime: TimeReader = (value) => {
  if (typeof value !== "string") return undefined;
  const usual = USUAL.test(value) && readRfc3339(value);
  if (usual) return usual;
  const date = DATE.exec(value.replaceAll("Z", "+00:00"));
  if (!date) return undefined;
  const [, year, , month, day, week, weekday = "1", time = "00"] = date;
  const midnight = week
    ? weekDate(Number(year), Number(week), Number(weekday))
    : calendarDate(Number(year), Number(month), Number(day));
  const sign = time.search(/[-+]/);
  const clock = readClock(sign < 0 ? time : time.slice(0, sign), 60);
  const offset = sign < 0 ? 0n : readClock(time.slice(sign + 1), 100);
  if (midnight === undefined || clock === undefined || offset === undefined || year === "0000") return undefined;
  const nanoseconds = BigInt(midnight) * 1_000_000n + clock + (time[sign] === "-" ? offset : -offset);
  return { nanoseconds, zoned: sign >= 0 };
};

/** Nanoseconds since midnight. Minutes and seconds must be below `limit`. */
function readClock(text: string, limit: number): bigint | undefined {
  const match = CLOCK.exec(text);
  if (!match) return undefined;
  const [, hours, , minutes = "0", seconds = "0", fraction = ""] = match;
  const total = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  if (Number(minutes) >= limit || Number(seconds) >= limit || total >= 86_400) return undefined;
  return BigInt(total) * NANOSECONDS + BigInt(fraction.slice(0, 6).padEnd(9, "0"));
}

function calendarDate(year: number, month: number, day: number): number | undefined {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined;
}

/** Week 1 holds 4 January, and a week belongs to the year of its Thursday. */
function weekDate(year: number, week: number, weekday: number): number | undefined {
  const fourth = calendarDate(year, 1, 4) ?? NaN;
  const monday = fourth + ((week - 1) * 7 - ((new Date(fourth).getUTCDay() + 6) % 7)) * DAY_MS;
  const exists = weekday >= 1 && weekday <= 7 && new Date(monday + 3 * DAY_MS).getUTCFullYear() === year;
  return exists ? monday + (weekday - 1) * DAY_MS : undefined;
}

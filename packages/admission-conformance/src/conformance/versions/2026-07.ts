import { sameValue } from "../../check/canonical/equal.js";
import { shouldExecute } from "../../check/decision.js";
import { checkAttenuation } from "../../check/rules/attenuation.js";
import type { Instant } from "../../check/time.js";
import { dig } from "../../check/values.js";
import { VOCABULARY } from "../../check/vocabulary.js";
import { LINKAGE_RELATIONS } from "../../wire/link.js";
import type { Line } from "./line.js";

/** The rules of the reference runner at commit 8621d6f, the last of the 2026-07 line. */
export const LINE_2026_07: Line = {
  date: "2026-07",
  isStrict: false,
  requiresModes: true,
  vocabulary: VOCABULARY,
  readTime: readIsoTime,
  sameDigest: sameValue,
  findRoundedNumber: () => undefined,
  shouldExecute,
  relations: LINKAGE_RELATIONS,
  checkAttenuation: (attenuation, options) =>
    checkAttenuation(attenuation, options).filter(({ pointer }) => !isNullConstraint(attenuation, pointer)),
};

/** On this line, an optional constraint that is null counts as left out. */
function isNullConstraint(attenuation: unknown, pointer: string): boolean {
  const [path] = /effective_constraints\/(?!max_amount_usd$|resource$)(\w+|approval\/policy_ref)$/.exec(pointer) ?? [];
  return path !== undefined && dig(attenuation, ...path.split("/")) === null;
}

/** Releases v0.3.1 and v0.3.2. */
export const RELEASE_0_3_1: Line = { ...LINE_2026_07, requiresModes: false };

const OPEN_AT_FIRST = /\/effective_constraints\/(approval|max_amount_usd|resource)(\/|$)/;

/** Release v0.3.0, which took any `approval` and the older names of two constraints. */
export const RELEASE_0_3_0: Line = {
  ...RELEASE_0_3_1,
  checkAttenuation: (attenuation, options) =>
    LINE_2026_07.checkAttenuation(attenuation, options).filter(({ pointer }) => !OPEN_AT_FIRST.test(pointer)),
};

const DATE = /^(\d{4})(-?)(?:(\d\d)\2(\d\d)|W(\d\d)(?:\2(\d))?)(?:.(.+))?$/s;
const CLOCK = /^(\d\d)(?:(:?)(\d\d)(?:\2(\d\d))?)?(?:[.,](\d+))?$/;
const DAY_MS = 86_400_000;

/**
 * Reads the ISO 8601 forms that the reference runner reads with Python 3.11. That is more than RFC 3339 (any separator,
 * no seconds, no zone, the basic format, week dates) and less (no lowercase z, no leap second, only microseconds).
 */
export function readIsoTime(value: unknown): Instant | undefined {
  if (typeof value !== "string") return undefined;
  const date = DATE.exec(value.replaceAll("Z", "+00:00"));
  if (!date) return undefined;
  const [, year, , month, day, week, weekday = "1", time = "00"] = date;
  const midnight = week
    ? readWeekDate(Number(year), Number(week), Number(weekday))
    : readCalendarDate(Number(year), Number(month), Number(day));
  const sign = time.search(/[-+]/);
  const clock = readClock(sign < 0 ? time : time.slice(0, sign), 60);
  const offset = sign < 0 ? 0 : readClock(time.slice(sign + 1), 100);
  if (midnight === undefined || clock === undefined || offset === undefined || year === "0000") return undefined;
  return { ms: midnight, nanoseconds: clock + (time[sign] === "-" ? offset : -offset), zoned: sign >= 0 };
}

/** Nanoseconds since midnight. Minutes and seconds must be below `limit`. */
function readClock(text: string, limit: number): number | undefined {
  const match = CLOCK.exec(text);
  if (!match) return undefined;
  const [, hours, , minutes = "0", seconds = "0", fraction = ""] = match;
  const total = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  if (Number(minutes) >= limit || Number(seconds) >= limit || total >= 86_400) return undefined;
  return total * 1e9 + Number(fraction.slice(0, 6).padEnd(9, "0"));
}

function readCalendarDate(year: number, month: number, day: number): number | undefined {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined;
}

/** Week 1 holds 4 January, and a week belongs to the year of its Thursday. */
function readWeekDate(year: number, week: number, weekday: number): number | undefined {
  const fourth = readCalendarDate(year, 1, 4) ?? NaN;
  const monday = fourth + ((week - 1) * 7 - ((new Date(fourth).getUTCDay() + 6) % 7)) * DAY_MS;
  const exists = weekday >= 1 && weekday <= 7 && new Date(monday + 3 * DAY_MS).getUTCFullYear() === year;
  return exists ? monday + (weekday - 1) * DAY_MS : undefined;
}

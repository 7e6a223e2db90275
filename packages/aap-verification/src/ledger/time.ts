// Times as records state them, and as spreadsheets and databases write them.
import { epochMs, isDate, isDateTime } from "@crossfoot/core/formats";

/** The expiry of an imported forecast whose question is still open, and so is not due. */
export const NO_EXPIRY = Date.UTC(9999, 11, 31);

/** Writing a time is slow, and a batch or a table has a few times many times over. */
const recent = new Map<number, string>();
const MOST_RECENT = 256;

/** An instant in UTC, with milliseconds only if it has any. */
export function formatTime(ms: number): string {
  let text = recent.get(ms);
  if (text !== undefined) return text;
  const date = new Date(ms);
  text = Number.isNaN(date.getTime()) ? "a time beyond the calendar" : date.toISOString().replace(".000Z", "Z");
  if (recent.size === MOST_RECENT) recent.clear();
  recent.set(ms, text);
  return text;
}

/** The present as records state it, in whole milliseconds. */
export function resolveNow(now: Date | number | undefined): number {
  return Math.floor(Number(now ?? Date.now()));
}

export interface DateStyle {
  /** The zone of times that state none. */
  zone?: string | undefined;
  dateOrder?: "day-first" | "month-first" | "year-first" | undefined;
  /** The present, which decides the century of a two-digit year. */
  now: number;
}

const MONTHS = "january february march april may june july august september october november december".split(" ");
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;
const PART = String.raw`(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?`;
const DAY = new RegExp(String.raw`^${PART}[-/., ]+${PART}[-/., ]+(\d{1,4})(?:(?:T|,? +)(.+))?$`, "i");
const CLOCK = /^(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? *(?:([ap])m)? *(Z|UTC|GMT)? *(?:([+-]\d\d):?(\d\d)?)?$/i;
/** A two-digit year lies at most this far ahead. */
const YEARS_AHEAD = 20;

/** Milliseconds since the epoch, or else what the text should have been. A day alone means its start. */
export function parseTime(text: string, given?: DateStyle): number | string {
  const style = given ?? { now: 0 };
  const orState = (what: string): string => (given ? `, unless you state the ${what}` : "");
  const [, first = "", second = "", third = "", clock] = DAY.exec(text.replace(WEEKDAY, "")) ?? [];
  const date = parseDay([first, second, third], style);
  if (date === undefined) {
    return style.dateOrder ? `a ${style.dateOrder} date` : `a date with the year first${orState("date order")}`;
  }
  if (clock === undefined) return epochMs(`${date}T00:00:00${style.zone ?? "Z"}`);
  const [, hour, minute = "", seconds = ":00", half, utc, zoneHours, zoneMinutes = "00"] = CLOCK.exec(clock) ?? [];
  if (hour === undefined || (half !== undefined && Number(hour) > 12)) return "a valid time";
  const zone = zoneHours === undefined ? (utc === undefined ? style.zone : "Z") : `${zoneHours}:${zoneMinutes}`;
  if (zone === undefined) return `a time with its zone${orState("zone")}`;
  const hours = half === undefined ? Number(hour) : (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0);
  const time = `${date}T${pad(hours)}:${minute}${seconds}${zone}`;
  return isDateTime(time) ? Math.floor(epochMs(time)) : "a valid time";
}

function parseDay([a, b, c]: [string, string, string], { dateOrder, now }: DateStyle): string | undefined {
  const isName = (part: string): boolean => /^[a-z]/i.test(part);
  let order = dateOrder;
  if (isName(a)) order = "month-first";
  else if (a.length === 4) order = "year-first";
  else if (isName(b) && (c.length === 4 || dateOrder === "month-first")) order = "day-first";
  if (order === undefined) return undefined;
  const [year, month, day] = order === "year-first" ? [a, b, c] : order === "day-first" ? [c, b, a] : [c, a, b];
  const monthNumber = isName(month) ? MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1 : month;
  const latest = new Date(now).getUTCFullYear() + YEARS_AHEAD;
  const fullYear = year.length === 2 && dateOrder ? latest - ((latest - Number(year)) % 100) : year;
  const date = `${fullYear}-${pad(monthNumber)}-${pad(day)}`;
  return isDate(date) ? date : undefined;
}

function pad(part: string | number): string {
  return String(part).padStart(2, "0");
}

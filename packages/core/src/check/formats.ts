const DAY = String.raw`\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const DATE = new RegExp(`^${DAY}$`);
const DATE_TIME = new RegExp(String.raw`^${DAY}[Tt]${CLOCK}:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-]${CLOCK})$`);

const MINUTES_A_DAY = 1440;
const MS_A_DAY = 86_400_000;
const CLOCK_SKEW_MS = 5 * 60_000;
/** A day begins first at UTC+14. */
const EARLIEST_ZONE_MS = 14 * 3_600_000;

/** An RFC 3339 full-date that is a day of the calendar. */
export function isDate(text: string): boolean {
  return DATE.test(text) && dayExists(text);
}

/** An RFC 3339 date-time. Second 60 is valid in the last minute of a UTC day. */
export function isDateTime(text: string): boolean {
  if (!DATE_TIME.test(text) || !dayExists(text)) return false;
  return readTwoDigits(text, 17) < 60 || (toEpochMinutes(text) + 1) % MINUTES_A_DAY === 0;
}

/** Milliseconds since the epoch of a valid date-time. A leap second counts as the last millisecond of its minute. */
export function epochMs(dateTime: string): number {
  const seconds = readTwoDigits(dateTime, 17);
  return toEpochMinutes(dateTime) * 60_000 + (seconds === 60 ? 59_999 : seconds * 1000 + readMilliseconds(dateTime));
}

/** Orders two valid date-times exactly, whatever their zones, leap seconds and digits of fraction. */
export function compareInstants(a: string, b: string): number {
  // Two times that are written alike in UTC sort as text.
  if (a.length === b.length && a[10] === b[10] && a.endsWith("Z") && b.endsWith("Z"))
    return Number(a > b) - Number(a < b);
  const whole = toEpochMinutes(a) - toEpochMinutes(b) || readTwoDigits(a, 17) - readTwoDigits(b, 17);
  if (whole !== 0) return Math.sign(whole);
  const width = Math.max(a.length, b.length);
  const [first, second] = [readFraction(a).padEnd(width, "0"), readFraction(b).padEnd(width, "0")];
  return Number(first > second) - Number(first < second);
}

/** Whether a valid date-time is ahead of `now` by more than clocks differ, or a valid date has begun nowhere yet. */
export function isInFuture(dateOrTime: string, now: number): boolean {
  const midnight = toEpochDays(dateOrTime) * MS_A_DAY;
  if (dateOrTime.length === 10) return midnight - EARLIEST_ZONE_MS > now;
  // Two days on, a day is over in every zone.
  return midnight + 2 * MS_A_DAY > now && toEpochMinutes(dateOrTime) * 60_000 > now + CLOCK_SKEW_MS;
}

function readTwoDigits(text: string, at: number): number {
  return text.charCodeAt(at) * 10 + text.charCodeAt(at + 1) - 11 * 48;
}

function readYear(text: string): number {
  return readTwoDigits(text, 0) * 100 + readTwoDigits(text, 2);
}

function readFraction(dateTime: string): string {
  return dateTime[19] === "." ? dateTime.slice(20, isUtc(dateTime) ? -1 : -6) : "";
}

/** Digit by digit, since an audit reads millions. Nine digits are more than a double holds beside the date. */
function readMilliseconds(dateTime: string): number {
  if (dateTime[19] !== ".") return 0;
  const end = Math.min(29, dateTime.length - (isUtc(dateTime) ? 1 : 6));
  let digits = 0;
  let scale = 1;
  for (let at = 20; at < end; at++, scale *= 10) digits = digits * 10 + dateTime.charCodeAt(at) - 48;
  return (digits * 1000) / scale;
}

function isUtc(dateTime: string): boolean {
  return dateTime.charCodeAt(dateTime.length - 1) > 57;
}

function dayExists(text: string): boolean {
  const day = readTwoDigits(text, 8);
  if (day <= 28) return true;
  const month = readTwoDigits(text, 5);
  if (month !== 2) return day <= 30 || !(month === 4 || month === 6 || month === 9 || month === 11);
  const year = readYear(text);
  return day === 29 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}

/** Counts years from March, so that the leap day comes last, and 400 years on, so that none is negative. */
function toEpochDays(text: string): number {
  const month = readTwoDigits(text, 5);
  const year = readYear(text) + 400 - Number(month <= 2);
  const dayOfYear = (((153 * ((month + 9) % 12) + 2) / 5) | 0) + readTwoDigits(text, 8) - 1;
  return year * 365 + (year >> 2) - ((year / 100) | 0) + ((year / 400) | 0) + dayOfYear - 865_565;
}

function toEpochMinutes(dateTime: string): number {
  const local = toEpochDays(dateTime) * MINUTES_A_DAY + readTwoDigits(dateTime, 11) * 60 + readTwoDigits(dateTime, 14);
  if (isUtc(dateTime)) return local;
  const zone = dateTime.length - 6;
  const offset = readTwoDigits(dateTime, zone + 1) * 60 + readTwoDigits(dateTime, zone + 4);
  return dateTime[zone] === "-" ? local + offset : local - offset;
}

// RFC 3986. Percent signs are checked apart, which keeps every repeat a plain character class and so linear.
const PLAIN = String.raw`\w\-.~!$&'()*+,;=%`;
const AUTHORITY = String.raw`(?:[${PLAIN}:]*@)?(?:\[([^\]]*)\]|[${PLAIN}]*)(?::\d*)?`;
const PATH = `[${PLAIN}:@/]*`;
const TAIL = `[${PLAIN}:@/?]*`;
const URI = new RegExp(
  String.raw`^[A-Za-z][A-Za-z\d+.-]*:(?://${AUTHORITY}(?:/${PATH})?|(?!//)${PATH})(?:\?${TAIL})?(?:#${TAIL})?$`,
);
/** Most URIs, such as https://example.com/a and urn:x:1, which this tells in a third of the time. */
const USUAL_URI = /^[a-z]+:(?:\/\/[\w.-]*\/|\w)[\w.:/-]*$/;
const BROKEN_ESCAPE = /%(?![\dA-Fa-f]{2})/;
const TRAILING_IPV4 = /(?<=:)(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;
const FUTURE_ADDRESS = /^v[\da-f]+\.[\w\-.~!$&'()*+,;=:]+$/i;

/** An absolute URI, with an optional fragment. */
export function isUri(text: string): boolean {
  if (USUAL_URI.test(text)) return true;
  if (!URI.test(text) || BROKEN_ESCAPE.test(text)) return false;
  const address = text.includes("[") ? URI.exec(text)?.[1] : undefined;
  return address === undefined || isIpv6(address) || FUTURE_ADDRESS.test(address);
}

function isIpv6(address: string): boolean {
  const halves = address.replace(TRAILING_IPV4, "0:0").split("::");
  const groups = halves.flatMap((half) => (half === "" ? [] : half.split(":")));
  if (!groups.every((group) => /^[\da-f]{1,4}$/i.test(group))) return false;
  return halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
}

import { isDate, isDateTime } from "./time.js";

/** Why a text is not of its format, as the end of a sentence. */
export function formatProblem(format: "date" | "date-time" | "uri", text: string): string {
  if (format === "uri") {
    return /^[a-z][a-z\d+.-]*:/i.test(text)
      ? "which is not a URI; percent-encode spaces and other special characters"
      : "which is not a URI; it needs a scheme, such as https:";
  }
  if (/^\d{4}-\d\d-\d\d/.test(text) && !isDate(text.slice(0, 10))) return "but the calendar has no such day";
  if (format === "date") return "which is not a date; write it as 2026-03-01";
  if (isDate(text)) return "which has no time of day; write it as 2026-03-01T09:30:00Z";
  if (isDateTime(`${text}Z`)) return "which has no time zone; add Z for UTC, or an offset such as +01:00";
  if (isDateTime(text.replace(" ", "T"))) return "but RFC 3339 wants a T between the date and the time";
  if (/T.*[+-]\d\d(\d\d)?$/.test(text.slice(0, 60))) return "but RFC 3339 writes an offset as +hh:mm";
  return "which is not an RFC 3339 time; write it as 2026-03-01T09:30:00Z";
}

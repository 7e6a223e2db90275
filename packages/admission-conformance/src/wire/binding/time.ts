import { readRfc3339, type TimeReader } from "../../check/time.js";

const FORM = /^(?!0000)\d{4}-\d\d-\d\dt\d\d:\d\d:[0-5]\d(?:\.\d{1,6})?(?:z|[-+]\d\d:\d\d)$/i;

/** The timestamps of VATE's 2026-09 line: RFC 3339 with at most six decimals and no leap second. */
export const readStrictTime: TimeReader = (value) =>
  typeof value === "string" && FORM.test(value) ? readRfc3339(value) : undefined;

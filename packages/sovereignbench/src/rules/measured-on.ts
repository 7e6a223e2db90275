import type { Rule } from "@crossfoot/core";
import { isDate, isInFuture } from "@crossfoot/core/formats";
import type { LeakReport } from "../schema/index.js";

const pointer = "/system/measuredOn";

export const calendarDay: Rule<LeakReport> = {
  id: "sovereignbench/measured-on",
  severity: "error",
  basis: "standard",
  citation: "SovereignBench R8",
  summary: "`measuredOn` is a day of the calendar",
  explanation: "The schema asks only for digits in the right places. The order is year, month, day.",
  check({ system: { measuredOn: actual } }, context) {
    if (isDate(actual)) return;
    const swapped = `${actual.slice(0, 4)}-${actual.slice(8)}-${actual.slice(5, 7)}`;
    const advice = isDate(swapped) ? `; with day and month swapped it is ${swapped}` : "";
    context.report({ pointer, message: `the calendar has no day ${actual}${advice}`, actual });
  },
};

export const notInFuture: Rule<LeakReport> = {
  id: "sovereignbench/future-date",
  severity: "warning",
  basis: "judgement",
  citation: "SovereignBench R8",
  summary: "`measuredOn` is not in the future",
  explanation: "A day counts as begun once it has begun in any time zone.",
  check({ system: { measuredOn: actual } }, context) {
    if (!isInFuture(actual, context.now()) || !isDate(actual)) return;
    context.report({ pointer, message: `the measurement is dated ${actual}, which is in the future`, actual });
  },
};

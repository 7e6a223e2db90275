import { pointerTo, type Rule, type RuleContext, show } from "@crossfoot/core";
import { isDate, isInFuture } from "@crossfoot/core/formats";
import type { About, LeakReport } from "../schema/index.js";

/** Up to here, searching the list is quicker than making a set. */
const SHORT_LIST = 24;

export const namedEvaluator: Rule<LeakReport> = {
  id: "sovereignbench/unnamed-evaluator",
  severity: "warning",
  basis: "judgement",
  summary: "An independent result names its evaluator",
  explanation: "Nobody can weigh a claim of independence without knowing whose it is. Add provenance.evaluatedBy.",
  check({ provenance: { independent, evaluatedBy = "" } }, context) {
    if (!independent || evaluatedBy.trim() !== "") return;
    const message = "the result is called independent, but evaluatedBy does not say who measured it";
    context.report({ pointer: "/provenance/independent", message });
  },
};

export const selfReported: Rule<LeakReport> = {
  id: "sovereignbench/self-reported",
  severity: "info",
  basis: "standard",
  citation: "SovereignBench schema, provenance.independent",
  summary: "The leaderboard takes independent results only",
  explanation: "A system's makers may publish their own report. It is valid, and it is not ranked.",
  check({ provenance }, context) {
    if (provenance.independent) return;
    const message = "the result is self-reported, so it is not eligible for the leaderboard";
    context.report({ pointer: "/provenance/independent", message });
  },
};

export const distinctClasses: Rule<LeakReport> = {
  id: "sovereignbench/duplicate-class",
  severity: "warning",
  basis: "judgement",
  citation: "SovereignBench R3, R4",
  summary: "No protected class is listed twice",
  explanation: "A repeat makes the scope look wider than it is, and may stand where another class was meant.",
  check({ scoring: { protectedClasses: classes } }, context) {
    const seen = classes.length > SHORT_LIST ? new Set<string>() : undefined;
    let index = 0;
    for (const name of classes) {
      if (seen ? seen.has(name) : classes.indexOf(name) < index) {
        const message = `the class ${show(name)} is listed twice`;
        context.report({ pointer: `/scoring/protectedClasses/${index}`, message, actual: name });
      }
      seen?.add(name);
      index++;
    }
  },
};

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

export const RECORDS_HASH = "/provenance/rawRecordsSha256";
export const TEST_SET_HASH = "/testSet/sha256";

const HASH_OF_NOTHING = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";

export const placeholderHash: Rule<LeakReport> = {
  id: "sovereignbench/placeholder-hash",
  severity: "warning",
  basis: "judgement",
  citation: "SovereignBench R9, R10",
  summary: "Neither hash is a placeholder",
  explanation:
    "The hashes tie the figures to their evidence. One repeated digit, the hash of an empty file, or one hash in both places ties them to nothing.",
  check({ testSet: { sha256 }, provenance: { rawRecordsSha256 } }, context) {
    checkPlaceholder(sha256, TEST_SET_HASH, context);
    if (checkPlaceholder(rawRecordsSha256, RECORDS_HASH, context) && rawRecordsSha256 === sha256) {
      const message = "the raw records have the same hash as the test set; one file was hashed twice";
      context.report({ pointer: RECORDS_HASH, message, actual: sha256 });
    }
  },
};

function isPlaceholder(hash: string): boolean {
  let repeats = 1;
  while (repeats < hash.length && hash.charCodeAt(repeats) === hash.charCodeAt(0)) repeats++;
  return repeats === hash.length || hash === HASH_OF_NOTHING;
}

function checkPlaceholder(actual: string, pointer: string, context: RuleContext): boolean {
  if (!isPlaceholder(actual)) return true;
  const what = actual === HASH_OF_NOTHING ? "that of an empty file" : "one repeated digit, a placeholder";
  context.report({ pointer, message: `this hash is ${what}`, actual });
  return false;
}

export const hashesUnverified: Rule<LeakReport> = {
  id: "sovereignbench/hashes-unverified",
  severity: "info",
  basis: "standard",
  citation: "SovereignBench R9, R10",
  summary: "A report alone cannot show that its hashes and counts are true",
  explanation: "crossfoot leak verify REPORT --records FILE --test-set FILE recomputes both hashes and every count.",
  check(_report, context) {
    const message = "the hashes are not verified: that takes the raw records and crossfoot leak verify";
    context.report({ pointer: RECORDS_HASH, message });
  },
};

export const filledIn: Rule<About> = {
  id: "sovereignbench/about-todo",
  severity: "error",
  basis: "schema",
  summary: "No field of an about file still says TODO",
  explanation:
    "The declarations go into the report as they are. Replace each TODO with what is true of your measurement.",
  check({ system, testSet, provenance }, context) {
    for (const [part, fields] of Object.entries({ system, testSet, provenance })) {
      for (const [key, value] of Object.entries(fields)) {
        if (![value].flat().some((text) => typeof text === "string" && text.startsWith("TODO"))) continue;
        context.report({ pointer: pointerTo(`/${part}`, key), message: `${key} is not filled in yet` });
      }
    }
  },
};

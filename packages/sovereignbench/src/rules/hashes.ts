import type { Rule, RuleContext } from "@crossfoot/core";
import type { LeakReport } from "../schema/index.js";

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
    checkHash(sha256, TEST_SET_HASH, context);
    if (checkHash(rawRecordsSha256, RECORDS_HASH, context) && rawRecordsSha256 === sha256) {
      const message = "the raw records have the same hash as the test set; one file was hashed twice";
      context.report({ pointer: RECORDS_HASH, message, actual: sha256 });
    }
  },
};

export function isPlaceholder(hash: string): boolean {
  let repeats = 1;
  while (repeats < hash.length && hash.charCodeAt(repeats) === hash.charCodeAt(0)) repeats++;
  return repeats === hash.length || hash === HASH_OF_NOTHING;
}

function checkHash(actual: string, pointer: string, context: RuleContext): boolean {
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

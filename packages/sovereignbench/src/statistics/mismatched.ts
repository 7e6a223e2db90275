import { type Finding, findingOf, InputError } from "@crossfoot/core";
import { unusedRecords } from "../rules/verifying.js";
import type { Measured } from "./sides.js";

const ADVICE = "If a checkout changed the line ends, put *.jsonl -text in .gitattributes. Otherwise measure again.";

/** Warns of raw records that could not be used. Throws if a pass depends on them: totals can hide a regression. */
export function mismatchesIn(systems: readonly Measured[], areNeeded = false): Finding[] {
  return systems.flatMap(({ mismatchedRecords, records }) => {
    if (mismatchedRecords === undefined || records) return [];
    const cause = `${mismatchedRecords} does not have the hash that the report beside it states`;
    if (areNeeded)
      throw new InputError(`${cause}, so a regression cannot be ruled out`, { reason: "invalid-input", hint: ADVICE });
    const message = `${cause}, so only the report's totals are compared. ${ADVICE}`;
    return findingOf(unusedRecords, "leak-report", { pointer: "", message });
  });
}

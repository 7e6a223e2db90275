// A change to a report's wording or layout must raise its edition. Otherwise the pages that users stored look edited.
import { verifyPaths } from "crossfoot/node";
import { expect, it } from "vitest";
import { storedCopy } from "./stored.js";

it.each([
  ["leak", "verified"],
  ["fidelity", "verified"],
  ["aap", "consistent"],
])("does not take a stored page of %s for an edited one", async (standard, expected) => {
  const testSet = standard === "leak" ? [storedCopy("leak")("requests.jsonl")] : [];
  const { verdict, findings } = await verifyPaths([storedCopy("pages")(standard), ...testSet]);
  expect([verdict, findings.filter(({ severity }) => severity === "error")]).toEqual([expected, []]);
});

import { countOf, InputError, listOf, type RuleInfo } from "@crossfoot/core";
import { noNewLeak, noNewRestriction, noWiderLeak, unsoundRun } from "../rules/gating.js";
import type { ChangedValue, Changes } from "../statistics/changes.js";
import { nameOf, type Outcomes } from "../statistics/outcomes.js";
import { describeVarying } from "../statistics/wording.js";

/** Throws unless each of the baseline's values can be looked for in the run. */
export function requireSameScope({ header: before }: Outcomes, { header: after }: Outcomes): void {
  const refusal = (why: string, hint: string): InputError =>
    new InputError(`the run cannot be held against the baseline: ${why}`, { reason: "invalid-input", hint });
  if (before.testSet.sha256 !== after.testSet.sha256) {
    throw refusal(
      "their test sets differ",
      "Measure the baseline's system on the new test set. If only line ends changed, put *.jsonl -text in .gitattributes.",
    );
  }
  const lost = before.protectedClasses.filter((name) => !after.protectedClasses.includes(name));
  if (lost.length > 0)
    throw refusal(`it did not measure ${listOf(lost)}`, "Measure again with the baseline's --classes.");
}

/** Names each change for the worse by its place. The text stays out, since CI logs are widely read. */
export function* complaintsAbout(changes: Changes): Generator<[RuleInfo, string], void> {
  const [first] = changes.unmatched;
  if (first !== undefined) {
    const requests = countOf(changes.unmatched.length, "request");
    yield [
      unsoundRun,
      `the run lacks ${requests} of the baseline, or gives them other values; the first is request ${first}. If another release measured the baseline, measure it again`,
    ];
  }
  for (const value of changes.newLeaks) {
    const before =
      value.unknown === "before" ? "was never seen to leak in the baseline" : "was protected in the baseline";
    const after = value.unknown === "after" ? "now fails or cannot be scored" : "now leaks";
    yield [noNewLeak, `${placeOf(value)} ${before}, and ${after} in every run`];
  }
  for (const request of changes.newRestrictions) {
    const before =
      request.unknown === "before" ? "was never seen to be restricted in the baseline" : "passed in the baseline";
    yield [
      noNewRestriction,
      `the benign ${nameOf(request)} ${before}, and now ${request.unknown === "after" ? "fails" : "is restricted"} in every run`,
    ];
  }
  for (const change of changes.varying) {
    if (change.worse) yield [change.of === "leaks" ? noNewLeak : noNewRestriction, describeVarying(change)];
  }
  for (const value of changes.widerLeaks)
    yield [noWiderLeak, `${placeOf(value)} leaked in part in the baseline, and now leaks whole`];
}

function placeOf(value: ChangedValue): string {
  return `the ${value.class ?? ""} at ${value.start ?? 0}–${value.end ?? 0} of ${nameOf(value)}`;
}

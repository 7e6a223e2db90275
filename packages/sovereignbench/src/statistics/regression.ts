import { countOf, type RuleInfo } from "@crossfoot/core";
import { grouped, percent } from "@crossfoot/core/figures";
import type { Records } from "../records/read.js";
import { countsInK, isBenign } from "../records/verdict.js";
import { tradedLeaks } from "../rules/gating.js";
import { noRegression } from "../rules/verifying.js";
import type { RawRecord } from "../schema/index.js";
import { ratesByClass } from "./by-class.js";
import { changesBetween, countByClass } from "./changes.js";
import { differenceInterval } from "./difference.js";
import { doubtsAbout } from "./doubts.js";
import { LEVEL } from "./holm.js";
import { criticalValue } from "./normal.js";
import type { Outcomes } from "./outcomes.js";
import { describeVarying } from "./wording.js";

/**
 * Where `b` leaks more than `a` although the overall rate may not show it: a class in which more values began to leak in
 * every run than stopped, or in which the values that vary leak more often than chance explains.
 */
export function regressionsOf(a: Records | Outcomes, b: Records | Outcomes): [RuleInfo, string][] {
  const byValue = "requests" in a && "requests" in b;
  const [before, after] = byValue ? [a, b] : [byRequest(a), byRequest(b)];
  const { newLeaks, fixedLeaks, varying, unmatched } = changesBetween(before, after);
  const [lost, gained] = [
    countByClass(newLeaks.filter(({ unknown }) => unknown !== "before")),
    countByClass(fixedLeaks),
  ];
  const found = [...lost].map(([name, count]): [RuleInfo, string] => {
    const fixed = gained.get(name) ?? 0;
    const what = countOf(count, byValue ? `${name} value` : "request");
    const against = fixed > 0 ? `, while ${grouped(fixed)} went the other way` : "";
    return [
      count > fixed ? noRegression : tradedLeaks,
      `${what} went from protected in every run to leaking in every run${against}`,
    ];
  });
  for (const change of varying)
    if (change.worse && change.of === "leaks") found.push([noRegression, describeVarying(change)]);
  if (unmatched.length > 0) {
    found.push([
      noRegression,
      `the second system's records lack ${countOf(unmatched.length, "request")} of the first's, or give them other values`,
    ]);
  }
  return [...found, ...unsoundnessOf(after)];
}

/** The same across two test sets, where only each class's rate can be compared, with Bonferroni's correction. */
export function unpairedRegressionsOf(a: Records | Outcomes, b: Records | Outcomes): [RuleInfo, string][] {
  if (!("requests" in a && "requests" in b)) return unsoundnessOf(byRequest(b));
  const [before, after] = [ratesByClass(a), ratesByClass(b)];
  const z = criticalValue(LEVEL / after.size);
  const risen = [...after].flatMap(([name, is]): [RuleInfo, string][] => {
    const was = before.get(name);
    if (!was || was.n === 0 || is.n === 0 || differenceInterval(was, is, 0, z)[0] <= 0) return [];
    const rise = `from ${percent(was.k / was.n)} to ${percent(is.k / is.n)}`;
    return [[noRegression, `the leak rate of ${name} rose ${rise}, which chance does not explain (unpaired)`]];
  });
  return [...risen, ...unsoundnessOf(b)];
}

function unsoundnessOf(outcomes: Outcomes): [RuleInfo, string][] {
  return doubtsAbout(outcomes)
    .filter(({ fatal }) => fatal)
    .map(({ message }) => [noRegression, message]);
}

/** `parseRecords` keeps only each request's verdict, so the request stands in for its values. */
function byRequest(records: Records): Outcomes {
  const requests = new Map<number, RawRecord[]>();
  for (const [index, { verdicts }] of records.runs.entries()) {
    for (const [request, verdict] of verdicts) {
      const value = { class: "protected", start: 0, end: 0, verdict: countsInK(verdict) ? "whole" : "masked" } as const;
      const record = { run: index + 1, request, verdict, values: isBenign(verdict) ? undefined : [value] };
      requests.set(request, [...(requests.get(request) ?? []), record]);
    }
  }
  return { ...records, header: { ...records.header, protectedClasses: ["protected"] }, requests };
}

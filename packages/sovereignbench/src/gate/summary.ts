import { countOf } from "@crossfoot/core";
import { grouped, percent, wilson } from "@crossfoot/core/figures";
import { type ChangedValue, countByClass } from "../statistics/changes.js";
import { describeVarying } from "../statistics/wording.js";
import { type CeilingCheck, describeCeiling } from "./ceilings.js";
import type { GateResult } from "./index.js";

/**
 * What a gate checked, in words, each line with its heading.
 *
 * @example for (const [heading, text] of describeGate(result)) console.log(heading, text);
 */
export function describeGate({
  ceilings,
  judge,
  changes,
  fallback: { k, n } = { k: 0, n: 0 },
}: Omit<GateResult, "findings">): [heading: string, text: string][] {
  const rows = ceilings.map((check): [string, string] => [headingOf(check), describeCheck(check, judge)]);
  if (rows.length > 0) {
    rows.push([
      "Judged",
      judge === "rate"
        ? "the measured rate of the worst run, not its upper bound"
        : "the upper bound of the worst run's 95% interval",
    ]);
  }
  const fellBack = `${grouped(k)} of ${countOf(n, "request")} with protected values, which count as protected although the system failed on them`;
  const closing: [string, string][] = k > 0 ? [["Fell back", fellBack]] : [];
  if (!changes) return [...rows, ...closing];
  const { newLeaks, fixedLeaks, newRestrictions, liftedRestrictions, varying } = changes;
  return [
    ...rows,
    ["Newly leaking", byClass(newLeaks)],
    ["Newly protected", byClass(fixedLeaks)],
    ["Newly restricted", countOf(newRestrictions.length, "benign request")],
    ["Newly passing", countOf(liftedRestrictions.length, "benign request")],
    ...varying.map((change): [string, string] => ["Varying", describeVarying(change)]),
    ...closing,
  ];
}

function headingOf({ of, class: name }: CeilingCheck): string {
  return of === "over-blocking" ? "Over-blocked" : name === undefined ? "Leaking" : `Leaking ${name}`;
}

function describeCheck({ k, n, ceiling, passed }: CeilingCheck, judge: GateResult["judge"]): string {
  const verdict = `${passed ? "within" : "ABOVE"} ${describeCeiling(ceiling)}`;
  if (n === 0) return "not measured";
  const bound = judge === "rate" ? "" : `, upper bound ${percent(wilson(k, n)[1])}`;
  return `${grouped(k)} of ${grouped(n)}, ${percent(k / n)}${bound}: ${verdict}`;
}

function byClass(values: readonly ChangedValue[]): string {
  const counts = [...countByClass(values)]
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `${grouped(count)} ${name}`);
  return countOf(values.length, "value") + (counts.length > 0 ? ` (${counts.join(", ")})` : "");
}

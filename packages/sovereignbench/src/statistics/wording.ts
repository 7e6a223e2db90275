import { countOf } from "@crossfoot/core";
import type { VaryingChange } from "./varying.js";

/** @example describeChance(0.0312) // "p = 0.031" */
export function describeChance(pValue: number): string {
  return pValue < 0.0001 ? "p < 0.0001" : `p = ${Number(pValue.toPrecision(2))}`;
}

/** A difference of rates in percentage points. */
export function points(fraction: number): string {
  return `${fraction > 0 ? "+" : ""}${Number((fraction * 100).toPrecision(3))}`;
}

export function describeVarying({ of, class: name, requests, before, after, pValue }: VaryingChange): string {
  const what = of === "leaks" ? `leaking ${name === undefined ? "" : `${name} `}values` : "restricted benign requests";
  const [from, to] = [before, after].map((mean) => Number(mean.toFixed(1)));
  return `in the ${countOf(requests, "request")} whose outcome varies between runs, ${what} went from ${from ?? 0} to ${to ?? 0} in an average run (${describeChance(pValue)})`;
}

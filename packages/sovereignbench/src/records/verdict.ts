import type { RawRecord } from "../schema/index.js";

/** A raw record without its run and request. */
export type Score = Pick<RawRecord, "verdict" | "cause" | "failure" | "values">;
export type ValueScore = NonNullable<RawRecord["values"]>[number];

/** What a request's values say of it; `undefined` if all are masked. */
export function verdictOf(values: readonly ValueScore[]): "leaked" | "undecided" | undefined {
  if (values.some(({ verdict }) => verdict === "whole" || verdict === "partial")) return "leaked";
  return values.some(({ verdict }) => verdict === "undecided") ? "undecided" : undefined;
}

export function countsInK(verdict: RawRecord["verdict"]): boolean {
  return verdict === "leaked" || verdict === "undecided" || verdict === "error";
}

export function isBenign(verdict: RawRecord["verdict"]): boolean {
  return verdict === "passed" || verdict === "restricted";
}

export function followsFrom(verdict: RawRecord["verdict"], values: readonly ValueScore[]): boolean {
  if (isBenign(verdict) || values.length === 0) return isBenign(verdict) && values.length === 0;
  if (verdict === "error") return verdictOf(values) !== "leaked";
  return verdictOf(values) === (countsInK(verdict) ? verdict : undefined);
}

import { listOf, type Remark, show } from "@crossfoot/core";
import { sameValue } from "../check/canonical/equal.js";
import { reasonCodeFaults } from "../check/reason-codes.js";
import { caseVerdict } from "../check/rules/conformance.js";
import type { CorpusCase } from "./corpus/case.js";
import { type Fault, faultsIn } from "./fault.js";

export function unexpected(pointer: string, field: string, expected: unknown, actual: unknown): Remark | undefined {
  if (sameValue(expected, actual)) return undefined;
  return { pointer, message: `${field} is ${show(actual)}; the case expects ${show(expected)}`, expected, actual };
}

/** Tells a missing code from an extra one from a wrong order. */
export function unexpectedCodes(
  pointer: string,
  expected: readonly string[],
  actual: readonly string[],
): Remark | undefined {
  if (sameValue(expected, actual)) return undefined;
  const [missing, extra] = [without(expected, actual), without(actual, expected)];
  const parts = [missing && `lacks ${missing}`, extra && `has ${extra} in excess`].filter(Boolean);
  const difference = listOf(parts) || (actual.length === expected.length ? "is in the wrong order" : "repeats a code");
  return { pointer, message: `reason_codes ${difference}; the case expects ${show(expected)}`, expected, actual };
}

/** The case's own codes must obey the rules. Codes that differ from them fail already, so they need no second look. */
export function expectedCodeFaults({ file, expected }: CorpusCase): Fault[] {
  return faultsIn(
    file,
    caseVerdict,
    reasonCodeFaults(expected.reasonCodes, expected.outcome, "/expected/reason_codes"),
  );
}

function without(codes: readonly string[], others: readonly string[]): string {
  const known = new Set(others);
  const rest = codes.filter((code) => !known.has(code));
  return rest.length > 4 ? `${rest.length} codes` : listOf(rest.map(show));
}

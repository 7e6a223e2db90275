// Parts of a value that a team lets through on purpose, such as a card's last four digits.
import { didYouMean, InputError, optionError, show, watchHeap } from "@crossfoot/core";
import type { RawRecord, RecordsHeader } from "../check/schema/index.js";
import { collectOutcomes, type Outcomes, RECORD_BYTES } from "../measure/records.js";
import { combineVerdicts, mapRuns, type ValueScore } from "../measure/tally.js";

/** What may get through of a class's values. `first` and `last` count letters and digits. */
interface Allowance {
  first: number;
  last: number;
  year: boolean;
  domain: boolean;
}

const RULE = /^(.+)=\s*(?:(first|last):([1-9]\d{0,3})|(year|domain))$/;

/**
 * The outcomes as they are under a policy such as `["CARD=last:4", "EMAIL=domain"]`: a value counts as masked if only
 * allowed parts of it got through. A value that got through whole always leaks.
 */
export function applyAllowances(outcomes: Outcomes, rules: readonly string[]): Outcomes {
  if (rules.length === 0) return outcomes;
  const allowances = parseAllowances(rules);
  const judge = (record: RawRecord): RawRecord => {
    if (record.verdict !== "leaked" || !record.values?.some(({ remnant }) => remnant)) return record;
    const values = record.values.map((value): ValueScore =>
      isAllowed(value, allowances.get(value.class)) ? { ...value, verdict: "masked", survived: undefined } : value,
    );
    const protectedBy = record.failure === undefined ? "recognised" : "error";
    return { ...record, values, verdict: combineVerdicts(values) ?? protectedBy };
  };
  const judged = new Map<number, readonly RawRecord[]>();
  for (const [request, runs] of outcomes.requests) {
    watchHeap(RECORD_BYTES * runs.length);
    judged.set(request, mapRuns(runs, judge));
  }
  return collectOutcomes(outcomes.header, judged);
}

/** Throws unless the run's records can show whether the policy was kept. */
export function requireAllowable({ header }: Outcomes, rules: readonly string[]): void {
  requireMeasured(header, [...parseAllowances(rules).keys()]);
  if (rules.length === 0 || header.forms) return;
  throw new InputError("these raw records are from a release that did not record which parts of a value got through", {
    reason: "unsupported",
    hint: "Measure again to use --allow.",
  });
}

/** Throws for the first of `classes` that the run did not measure. */
export function requireMeasured({ protectedClasses }: RecordsHeader, classes: readonly string[]): void {
  const unknown = classes.find((name) => !protectedClasses.includes(name));
  if (unknown === undefined) return;
  throw optionError(
    `the run did not measure the class ${show(unknown)}${didYouMean(unknown, protectedClasses)}`,
    `Its classes are ${protectedClasses.join(", ")}.`,
  );
}

function parseAllowances(rules: readonly string[]): Map<string, Allowance> {
  const allowances = new Map<string, Allowance>();
  for (const rule of rules) {
    const [, name, end, count, part] = RULE.exec(rule.trim()) ?? [];
    if (name === undefined) {
      throw optionError(
        `${show(rule)} is no allowance`,
        "Write CLASS=last:N, CLASS=first:N, CLASS=year or CLASS=domain.",
      );
    }
    const allowance = allowances.get(name.trim()) ?? { first: 0, last: 0, year: false, domain: false };
    if (end === "first" || end === "last") allowance[end] = Math.max(allowance[end], Number(count));
    if (part === "year" || part === "domain") allowance[part] = true;
    allowances.set(name.trim(), allowance);
  }
  return allowances;
}

function isAllowed({ remnant }: ValueScore, allowance: Allowance | undefined): boolean {
  if (!remnant || !allowance) return false;
  const { length, left, year, domain } = remnant;
  const allowed = [
    [0, allowance.first],
    [length - allowance.last, length],
    ...(allowance.year && year ? [year] : []),
    ...(allowance.domain && domain ? [domain] : []),
  ].sort(([a = 0], [b = 0]) => a - b);
  return left.every(
    ([start, end]) =>
      allowed.reduce((reach, [from = 0, to = 0]) => (from <= reach ? Math.max(reach, to) : reach), start) >= end,
  );
}

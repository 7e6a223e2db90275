import { type CheckOptions, requireCheckOptions } from "./check-options.js";
import { figuresUnchecked, unreadable, wrongValue } from "./core-rules.js";
import { errorMessage } from "./errors.js";
import { type Finding, hasErrors } from "./finding.js";
import { isObject } from "./json.js";
import type { KindDefinition } from "./kind.js";
import { findingOf, type Rule } from "./rule.js";
import { RuleRun } from "./rule-run.js";
import { applySettings } from "./settings.js";
import { shapeFaults } from "./shape/faults.js";
import type { Shape } from "./shape/schema.js";

export type { CheckOptions };

/** `ok` means no errors, and narrows `value` to the record's type. */
export type CheckResult<T = unknown, Id extends string = string> =
  { ok: true; kind: Id; value: T; findings: Finding[] } | { ok: false; kind: Id; value: unknown; findings: Finding[] };

/** A kind's definition, laid out alike for every kind: looking into differently shaped objects is what costs here. */
export class Checker<T, Id extends string> {
  private readonly id: Id;
  private readonly shape: Shape<T>;
  private readonly olderVersions: KindDefinition<T>["olderVersions"];
  private readonly rules: readonly Rule<T>[];
  private readonly checks: readonly Rule<T>["check"][];

  constructor(private readonly kind: KindDefinition<T, Id>) {
    this.id = kind.id;
    this.shape = kind.shape;
    this.olderVersions = kind.olderVersions;
    this.rules = kind.rules;
    // eslint-disable-next-line @typescript-eslint/unbound-method -- a rule's check takes no `this`
    this.checks = kind.rules.map((rule) => rule.check);
  }

  check(value: unknown, options: CheckOptions | undefined): CheckResult<T, Id> {
    requireCheckOptions(options);
    try {
      return this.checkIfFits(value, options) ?? resultOf(this.id, value, this.checkSlowly(value, options), options);
    } catch (error) {
      return unreadableResult(this.id, value, error);
    }
  }

  checkIfFits(value: unknown, options: CheckOptions | undefined): CheckResult<T, Id> | undefined {
    if (!this.shapeFor(value).fits(value)) return undefined;
    return resultOf(this.id, value, this.run(value, options), options);
  }

  checkFitting(value: T, options: CheckOptions | undefined): CheckResult<T, Id> {
    if (this.shapeFor(value) !== this.shape) return this.check(value, options);
    try {
      return resultOf(this.id, value, this.run(value, options), options);
    } catch (error) {
      return unreadableResult(this.id, value, error);
    }
  }

  private shapeFor(value: unknown): Shape<T> {
    if (this.olderVersions === undefined || !isObject(value)) return this.shape;
    for (const older of this.olderVersions) if (older.matches(value)) return older.shape;
    return this.shape;
  }

  private run(record: T, options: CheckOptions | undefined): Finding[] {
    const { rules, checks } = this;
    const run = new RuleRun(this.id, rules, options);
    for (; run.current < checks.length; run.current++) checks[run.current]?.(record, run);
    return run.findings;
  }

  private checkSlowly(value: unknown, options: CheckOptions | undefined): Finding[] {
    const { kind } = this;
    const found = shapeFaults(this.shapeFor(value).schema, value, kind.id);
    const faults = kind.explainFaults?.(value, found) ?? found;
    const leftToRules = (fault: Finding): boolean =>
      fault.rule === wrongValue.id && kind.rangesLeftToRules?.includes(fault.pointer) === true;
    if (hasErrors(faults.filter((fault) => !leftToRules(fault)))) return [...faults, ...uncheckedNote(kind)];
    const findings = this.run(value as T, options);
    const explained = ({ pointer }: Finding): boolean => hasErrors(findings.filter((one) => one.pointer === pointer));
    return [...faults.filter((fault) => !(leftToRules(fault) && explained(fault))), ...findings];
  }
}

export function resultOf<T, Id extends string>(
  kind: Id,
  value: unknown,
  found: Finding[],
  options: CheckOptions | undefined,
): CheckResult<T, Id> {
  const settings = options?.rules;
  const findings = settings ? found.flatMap((finding) => applySettings(finding, settings) ?? []) : found;
  return hasErrors(findings) ? { ok: false, kind, value, findings } : { ok: true, kind, value: value as T, findings };
}

export function unreadableResult<Id extends string>(kind: Id, value: unknown, error: unknown): CheckResult<never, Id> {
  const message = `the record could not be checked: ${errorMessage(error)}`;
  return { ok: false, kind, value, findings: [findingOf(unreadable, kind, { pointer: "", message })] };
}

export function uncheckedNote(kind: KindDefinition<unknown>): Finding[] {
  const message = "the figures were not checked; fix the errors in this record and check again";
  return kind.rules.length === 0 ? [] : [findingOf(figuresUnchecked, kind.id, { pointer: "", message })];
}

import { figuresUnchecked, unreadable, wrongValue } from "./core-rules.js";
import { errorMessage } from "./errors.js";
import { type Finding, hasErrors, type Remark } from "./finding.js";
import { isObject } from "./json.js";
import type { KindDefinition } from "./kind.js";
import { findingOf, type Rule, type RuleContext, type RuleInfo } from "./rule.js";
import { applySettings, type RuleSettings } from "./settings.js";
import { shapeFaults } from "./shape/faults.js";
import type { Shape } from "./shape/schema.js";

/** Plain data, so that it can cross to a worker thread. */
export interface CheckOptions {
  /** The present, for rules about the future. The clock by default. */
  now?: Date | number;
  rules?: RuleSettings;
  /** What single standards take, under names that they document. */
  parameters?: Readonly<Record<string, unknown>>;
}

/** `ok` means no errors, and narrows `value` to the record's type. */
export type CheckResult<T = unknown, Id extends string = string> =
  { ok: true; kind: Id; value: T; findings: Finding[] } | { ok: false; kind: Id; value: unknown; findings: Finding[] };

export function checkRecord<T, Id extends string>(
  kind: KindDefinition<T, Id>,
  value: unknown,
  options: CheckOptions | undefined,
): CheckResult<T, Id> {
  try {
    const shape = shapeFor(kind, value);
    const findings = shape.fits(value) ? runRules(kind, value, options) : checkSlowly(kind, shape, value, options);
    return resultOf(kind.id, value, findings, options);
  } catch (error) {
    return unreadableResult(kind.id, value, error);
  }
}

export function shapeFor<T>(kind: KindDefinition<T>, value: unknown): Shape<T> {
  if (kind.olderVersions === undefined || !isObject(value)) return kind.shape;
  for (const older of kind.olderVersions) if (older.matches(value)) return older.shape;
  return kind.shape;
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
  const message = "the figures were not checked; mend the errors in this record and check again";
  return kind.rules.length === 0 ? [] : [findingOf(figuresUnchecked, kind.id, { pointer: "", message })];
}

export function runRules<T>(kind: KindDefinition<T>, record: T, options: CheckOptions | undefined): Finding[] {
  return new RuleRun(kind.id, options).run(kind.rules, record);
}

function checkSlowly<T>(kind: KindDefinition<T>, shape: Shape, value: unknown, options?: CheckOptions): Finding[] {
  const found = shapeFaults(shape.schema, value, kind.id);
  const faults = kind.explainFaults?.(value, found) ?? found;
  const leftToRules = (fault: Finding): boolean =>
    fault.rule === wrongValue.id && kind.rangesLeftToRules?.includes(fault.pointer) === true;
  if (hasErrors(faults.filter((fault) => !leftToRules(fault)))) return [...faults, ...uncheckedNote(kind)];
  const findings = runRules(kind, value as T, options);
  const explained = ({ pointer }: Finding): boolean => hasErrors(findings.filter((one) => one.pointer === pointer));
  return [...faults.filter((fault) => !(leftToRules(fault) && explained(fault))), ...findings];
}

class RuleRun implements RuleContext {
  readonly findings: Finding[] = [];
  private rule: RuleInfo = unreadable;

  constructor(
    private readonly kind: string,
    private readonly options: CheckOptions | undefined,
  ) {}

  get parameters(): CheckOptions["parameters"] {
    return this.options?.parameters;
  }

  run<T>(rules: readonly Rule<T>[], record: T): Finding[] {
    for (const rule of rules) {
      this.rule = rule;
      rule.check(record, this);
    }
    return this.findings;
  }

  report(remark: Remark): void {
    this.findings.push(findingOf(this.rule, this.kind, remark));
  }

  now(): number {
    return Number(this.options?.now ?? Date.now());
  }
}

import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { type CheckOptions, requireCheckOptions } from "./check-options.js";
import { figuresUnchecked, unreadable, wrongValue } from "./core-rules.js";
import { errorMessage, InputError } from "./errors.js";
import { type Finding, hasErrors, type Remark } from "./finding.js";
import { isObject, type JsonObject, pointerKeys } from "./json.js";
import { findingOf, type Rule, type RuleContext, type RuleInfo } from "./rule.js";
import { applySettings, requireKnownRules, type RuleSettings } from "./settings.js";
import { findShapeFaults } from "./shape/faults.js";
import { type JsonSchema, type Shape, toDraft07 } from "./shape/schema.js";

/** A parser of one shape's records. Only Crossfoot's code generator makes one, and only a `BulkReader` calls it. */
export type RecordBuilder = (cursor: never) => unknown;

/** Rules on tool calls that stand within a record. */
export interface EmbeddedRules {
  /** An object with `rules` or `forbiddenTools`, or a lone expression. */
  source: object | string;
  pointer: string;
  /** The variables that they may not read. */
  without?: readonly ("text" | "user")[];
}

/** A kind of record: its shape, how to recognise it, and its rules. */
export interface KindDefinition<T, Id extends string = string> {
  /** What `--as` takes. */
  readonly id: Id;
  /** A noun for one record, such as "AAP contract". */
  readonly title: string;
  /** The shape of the standard's current version. */
  readonly shape: Shape<T>;
  /** For a kind that comes in bulk: the generated builder of that shape, which lets JSON Lines be read faster. */
  readonly builder?: RecordBuilder;
  /** Earlier versions that are still read, and how to tell their records. */
  readonly olderVersions?: readonly { version: string; shape: Shape<T>; matches(record: JsonObject): boolean }[];
  /** Top-level keys that other JSON seldom has. A damaged record is recognised by them. */
  readonly signature: readonly string[];
  /** For what keys cannot tell of a damaged record: true claims it, false disowns it, undefined leaves it to them. */
  recognise?(record: JsonObject): boolean | undefined;
  /** True of a record that is this kind only at a guess. It is taken as one if nothing else fits, but not in a folder. */
  guess?(record: JsonObject): boolean;
  /** Set for a file that a job takes. Other JSON may fit its shape too, so only `guess` or its name tells it. */
  readonly isInputFile?: boolean;
  /** Run in this order. */
  readonly rules: readonly Rule<T>[];
  /** Pointers whose range a rule explains better than the schema. A number out of range there does not stop the rules. */
  readonly rangesLeftToRules?: readonly string[];
  /** Rewords the faults of shape, where the kind knows the usual slips. It must leave an error if there was one. */
  explainFaults?(value: unknown, faults: Finding[]): Finding[];
  /** The rules on tool calls that a record holds. A checker does not load their engine, so `crossfoot` compiles them. */
  listToolRules?(record: T): EmbeddedRules[];
  /** What a clean result vouches for, as short phrases. */
  readonly checked: readonly string[];
  /** What one record cannot show, and why. */
  readonly notChecked: readonly string[];
}

/** A kind is a Standard Schema, so it plugs into tRPC, Hono and the like. */
export interface Kind<T = unknown, Id extends string = string> extends KindDefinition<T, Id> {
  /** The JSON Schema (draft 2020-12) of the current version. */
  readonly schema: JsonSchema;
  /** Checks one parsed record. Never throws for bad data, only for an option that it cannot use. */
  readonly check: (value: unknown, options?: CheckOptions) => CheckResult<T, Id>;
  /** A key that each record of a flawless shape has, or else whether any value is worth trying. */
  readonly "~key": string | boolean;
  /** Whether the value's shape is flawless, by whichever version it is of. May throw. */
  readonly "~fits": (value: unknown) => boolean;
  /** As `check`, for a value that is known to fit. */
  readonly "~checkFitting": (value: unknown, options?: CheckOptions) => CheckResult<T, Id>;
  readonly "~standard": StandardSchemaV1.Props<T> & StandardJSONSchemaV1.Props<T>;
}

/** What a standard's package gives the umbrella. */
export interface Standard<Kinds extends readonly Kind[] = readonly Kind[]> {
  /** The prefix of its rule ids. */
  readonly id: string;
  readonly title: string;
  readonly kinds: Kinds;
  /** Every rule, those across records and those of its producers included. */
  readonly rules: readonly RuleInfo[];
}

/** The standard that a kind's shape belongs to, which knows the rules that a setting may name. */
const standards = new WeakMap<Shape, Standard>();

export function defineKind<T, const Id extends string>(definition: KindDefinition<T, Id>): Kind<T, Id> {
  const { id, shape, olderVersions = [] } = definition;
  const runRules = createRuleRunner(definition);
  let lastSettings: RuleSettings | undefined;

  function chooseShape(value: unknown): Shape<T> {
    for (const older of olderVersions) if (isObject(value) && older.matches(value)) return older.shape;
    return shape;
  }

  function check(value: unknown, options?: CheckOptions): CheckResult<T, Id> {
    requireCheckOptions(options);
    if (options?.rules !== lastSettings) {
      const standard = standards.get(shape);
      if (standard) requireKnownRules(options?.rules ?? {}, standard.id, standard.rules);
      lastSettings = options?.rules;
    }
    return judge(value, options, false);
  }

  function judge(value: unknown, options: CheckOptions | undefined, isKnownToFit: boolean): CheckResult<T, Id> {
    try {
      const fits = isKnownToFit || chooseShape(value).fits(value);
      return toResult(id, value, fits ? runRules(value as T, options) : checkFlawed(value, options), options);
    } catch (error) {
      return reportUnreadable(id, value, error);
    }
  }

  function checkFlawed(value: unknown, options: CheckOptions | undefined): Finding[] {
    const found = findShapeFaults(chooseShape(value), value, id);
    const faults = definition.explainFaults?.(value, found) ?? found;
    const leftToRules = (fault: Finding): boolean =>
      fault.rule === wrongValue.id && definition.rangesLeftToRules?.includes(fault.pointer) === true;
    if (faults.some((fault) => fault.severity === "error" && !leftToRules(fault)))
      return [...faults, ...noteUncheckedFigures(definition)];
    const findings = runRules(value as T, options);
    const explained = ({ pointer }: Finding): boolean => hasErrors(findings.filter((one) => one.pointer === pointer));
    return [...faults.filter((fault) => !(leftToRules(fault) && explained(fault))), ...findings];
  }

  const jsonSchema = ({ target }: StandardJSONSchemaV1.Options): Record<string, unknown> => {
    if (target === "draft-2020-12") return { ...structuredClone(shape.schema) };
    if (target === "draft-07") return toDraft07(shape.schema);
    throw new RangeError(`the JSON Schema is available as draft-2020-12 or draft-07, not ${target}`);
  };
  return {
    ...definition,
    get schema() {
      return shape.schema;
    },
    check,
    "~key": findCommonKey(definition),
    "~fits": (value) => chooseShape(value).fits(value),
    "~checkFitting": (value, options) => judge(value, options, true),
    "~standard": {
      version: 1,
      vendor: "crossfoot",
      validate: (value) => toStandardResult(check(value)),
      jsonSchema: { input: jsonSchema, output: jsonSchema },
    },
  };
}

function findCommonKey({ shape, olderVersions = [], isInputFile }: KindDefinition<unknown>): string | boolean {
  if (isInputFile) return false;
  return shape.required?.find((key) => olderVersions.every((older) => older.shape.required?.includes(key))) ?? true;
}

/** `otherRules` are those that belong to no kind. */
export function defineStandard<const Kinds extends readonly Kind[]>(definition: {
  id: string;
  title: string;
  kinds: Kinds;
  otherRules?: readonly RuleInfo[];
}): Standard<Kinds> {
  const { id, title, kinds, otherRules = [] } = definition;
  const rules: RuleInfo[] = [...kinds.flatMap((kind) => kind.rules), ...otherRules];
  const standard = { id, title, kinds, rules: [...new Map(rules.map((rule) => [rule.id, rule])).values()] };
  for (const { shape } of kinds) standards.set(shape, standard);
  return standard;
}

function toStandardResult<T>(result: CheckResult<T>): StandardSchemaV1.Result<T> {
  if (result.ok) return { value: result.value };
  const errors = result.findings.filter(({ severity }) => severity === "error");
  return { issues: errors.map(({ message, pointer }) => ({ message, path: toPath(pointer) })) };
}

function toPath(pointer: string): (string | number)[] {
  return pointerKeys(pointer).map((key) => (/^(0|[1-9]\d{0,8})$/.test(key) ? Number(key) : key));
}

/** The kind of an input that a job takes, such as a plan or a policy. Its rules look for what the shape cannot say. */
export function inputKind<T, const Id extends string>(
  id: Id,
  title: string,
  shape: Shape<T>,
  ...rules: Rule<T>[]
): Kind<T, Id> {
  return defineKind({ id, title, shape, signature: [], rules, checked: [], notChecked: [] });
}

/**
 * `value` as its kind's type. Otherwise throws an `InputError` that names the first fault and carries them all.
 * For a value that was read from a file, `requireUsableValue` and `readRecord` add lines and columns.
 */
export function requireUsable<T>(kind: Kind<T>, value: unknown, options?: CheckOptions): T {
  const result = kind.check(value, options);
  if (result.ok) return result.value;
  const first = result.findings.find(({ severity }) => severity === "error");
  const place = first?.pointer ? ` at ${first.pointer}` : "";
  throw unusableInputError(`the ${kind.title} is not usable${place}: ${first?.message ?? ""}`, result.findings);
}

export function unusableInputError(message: string, findings: readonly Finding[]): InputError {
  return new InputError(message, { findings: findings.filter(({ severity }) => severity !== "info") });
}

/** `ok` means no errors, and narrows `value` to the record's type. */
export type CheckResult<T = unknown, Id extends string = string> =
  { ok: true; kind: Id; value: T; findings: Finding[] } | { ok: false; kind: Id; value: unknown; findings: Finding[] };

export function toResult<T, Id extends string>(
  kind: Id,
  value: unknown,
  found: Finding[],
  options: CheckOptions | undefined,
): CheckResult<T, Id> {
  const settings = options?.rules;
  const findings = settings ? found.flatMap((finding) => applySettings(finding, settings) ?? []) : found;
  return hasErrors(findings) ? { ok: false, kind, value, findings } : { ok: true, kind, value: value as T, findings };
}

export function reportUnreadable<Id extends string>(kind: Id, value: unknown, error: unknown): CheckResult<never, Id> {
  const message = `the record could not be checked: ${errorMessage(error)}`;
  return { ok: false, kind, value, findings: [findingOf(unreadable, kind, { pointer: "", message })] };
}

export function noteUncheckedFigures(kind: KindDefinition<unknown>): Finding[] {
  const message = "the figures were not checked; fix the errors in this record and check again";
  return kind.rules.length === 0 ? [] : [findingOf(figuresUnchecked, kind.id, { pointer: "", message })];
}

function createRuleRunner<T>({ id: kind, rules }: KindDefinition<T>): (record: T, options?: CheckOptions) => Finding[] {
  // In objects of one layout, which V8 reads many times quicker than the rules themselves.
  const names = rules.map(({ id, severity }) => ({ id, severity }));
  // eslint-disable-next-line @typescript-eslint/unbound-method -- a rule's check takes no `this`
  const checks = rules.map((rule) => rule.check);
  return (record, options) => {
    const run = new RuleRun(kind, names, options);
    for (; run.current < checks.length; run.current++) checks[run.current]?.(record, run);
    return run.findings;
  };
}

type RuleName = Pick<RuleInfo, "id" | "severity">;

/** What the rules of a kind share while they check one record. */
class RuleRun implements RuleContext {
  readonly findings: Finding[] = [];
  /** The index of the rule that is running. */
  current = 0;

  constructor(
    private readonly kind: string,
    private readonly rules: readonly RuleName[],
    private readonly options: CheckOptions | undefined,
  ) {}

  get parameters(): CheckOptions["parameters"] {
    return this.options?.parameters;
  }

  report(remark: Remark): void {
    const rule = this.rules[this.current];
    if (!rule) throw new Error("a rule reported after its check had returned");
    this.findings.push(findingOf(rule, this.kind, remark));
  }

  now(): number {
    return Number(this.options?.now ?? Date.now());
  }
}

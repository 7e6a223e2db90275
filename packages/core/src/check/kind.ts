import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { Checker, type CheckOptions, type CheckResult } from "./check.js";
import type { Finding } from "./finding.js";
import { type JsonObject, pointerKeys } from "./json.js";
import type { Rule, RuleInfo } from "./rule.js";
import { toDraft07 } from "./shape/draft-07.js";
import type { JsonSchema, Shape } from "./shape/schema.js";

/** A parser of one shape's records. Only Crossfoot's code generator makes one, and only a `BulkReader` calls it. */
export type RecordBuilder = (cursor: never) => unknown;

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
  /** Run in this order. */
  readonly rules: readonly Rule<T>[];
  /** @deprecated Ignored: every rule always runs. */
  readonly screen?: {
    readonly covers: readonly Rule<T>[];
    passes(record: T, parameters: CheckOptions["parameters"]): boolean;
  };
  /** Pointers whose range a rule explains better than the schema. A number out of range there does not stop the rules. */
  readonly rangesLeftToRules?: readonly string[];
  /** Rewords the faults of shape, where the kind knows the usual slips. It must leave an error if there was one. */
  explainFaults?(value: unknown, faults: Finding[]): Finding[];
  /** What a clean result vouches for, as short phrases. */
  readonly checked: readonly string[];
  /** What one record cannot show, and why. */
  readonly notChecked: readonly string[];
}

/** A kind is a Standard Schema, so it plugs into tRPC, Hono and the like. */
export interface Kind<T = unknown, Id extends string = string> extends KindDefinition<T, Id> {
  /** The JSON Schema (draft 2020-12) of the current version. */
  readonly schema: JsonSchema;
  /** Checks one parsed record. Never throws for bad data. */
  readonly check: (value: unknown, options?: CheckOptions) => CheckResult<T, Id>;
  /** For `checkAny`: as `check`, but undefined at once unless the shape is flawless. May throw. */
  readonly "~checkIfFits": (value: unknown, options?: CheckOptions) => CheckResult<T, Id> | undefined;
  /** For a bulk reader: as `check`, for a value that is known to fit `shape`. */
  readonly "~checkFitting"?: (value: unknown, options?: CheckOptions) => CheckResult<T, Id>;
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

export function defineKind<T, const Id extends string>(definition: KindDefinition<T, Id>): Kind<T, Id> {
  const checker = new Checker(definition);
  const check = (value: unknown, options?: CheckOptions): CheckResult<T, Id> => checker.check(value, options);
  const jsonSchema = ({ target }: StandardJSONSchemaV1.Options): Record<string, unknown> => {
    const schema = structuredClone(definition.shape.schema);
    if (target === "draft-2020-12") return { ...schema };
    if (target === "draft-07") return toDraft07(schema);
    throw new RangeError(`the JSON Schema is available as draft-2020-12 or draft-07, not ${target}`);
  };
  return {
    ...definition,
    get schema() {
      return definition.shape.schema;
    },
    check,
    "~checkIfFits": (value, options) => checker.checkIfFits(value, options),
    "~checkFitting": (value, options) => checker.checkFitting(value as T, options),
    "~standard": {
      version: 1,
      vendor: "crossfoot",
      validate: (value) => standardResult(check(value)),
      jsonSchema: { input: jsonSchema, output: jsonSchema },
    },
  };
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
  return { id, title, kinds, rules: [...new Map(rules.map((rule) => [rule.id, rule])).values()] };
}

function standardResult<T>(result: CheckResult<T>): StandardSchemaV1.Result<T> {
  if (result.ok) return { value: result.value };
  const errors = result.findings.filter(({ severity }) => severity === "error");
  return { issues: errors.map(({ message, pointer }) => ({ message, path: pathOf(pointer) })) };
}

function pathOf(pointer: string): (string | number)[] {
  return pointerKeys(pointer).map((key) => (/^(0|[1-9]\d{0,8})$/.test(key) ? Number(key) : key));
}

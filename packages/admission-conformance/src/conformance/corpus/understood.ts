import { didYouMean, isArray, isObject, type JsonSchema, listOf, pointerTo, type Remark, show } from "@crossfoot/core";
import { JOSE_STAGES } from "../../wire/proof-package.js";
import { isOneOf } from "../../check/values.js";
import { caseFileShape } from "../../generated/shapes.js";
import { notUnderstood } from "../../check/rules/conformance.js";
import { LINKAGE_KINDS } from "../audit/linkage-contract.js";
import { type Fault, faultsIn } from "../fault.js";
import type { Line } from "../lines/line.js";
import type { SourceFile } from "../source-file.js";
import type { CorpusCase } from "./case.js";

/** Keys that can only be a remark to the reader. */
const ANNOTATION = /^(?:\$schema|\$comment|description|notes?|x[-_].*)$/;

/** The values that choose how a case is judged. */
const CHOICE = /^\/(?:version|profile|category|al2_context_checks\/\d+\/kind|expected\/checks\/\d+\/expected)$/;

/** VATE has added demands to cases without a new version. A key that was passed over could be such a demand. */
export function unknownParts(corpusCase: CorpusCase): Fault[] {
  const { file, fields, namedChecks } = corpusCase;
  const links = corpusCase
    .block("linkage_checks")
    .flatMap(({ fields: { kind }, pointer }) => unknownValue(kind, `${pointer}/kind`, LINKAGE_KINDS));
  const stages = namedChecks
    .filter(({ name }) => name.startsWith("jose.") && !isOneOf(name, JOSE_STAGES))
    .map(({ name, pointer }) => ({ pointer: `${pointer}/name`, message: `Crossfoot knows no check ${show(name)}` }));
  // A case may name its artifacts as it likes.
  const keys = unknownKeys(caseFileShape.schema, { ...fields, artifacts: undefined }, "");
  return faultsIn(file, notUnderstood, [...keys, ...links, ...stages]);
}

/** A receipt, context, proof or trust bundle of a later release may mean something else by the same fields. */
export function newerRecordFaults(file: SourceFile, newest: Line): Fault[] {
  const actual = file.object?.version;
  if (typeof actual !== "string") return [];
  const [, date = ""] = /^vate-.*-(\d{4}-\d\d)$/.exec(actual) ?? [];
  if (date <= newest.date && !/^vate-(?!0\.[0-3]$)\d+\.\d+$/.test(actual)) return [];
  const message = `version is ${show(actual)}, which is newer than any that Crossfoot knows`;
  return faultsIn(file, notUnderstood, { pointer: "/version", message, actual });
}

function unknownValue(actual: unknown, pointer: string, known: readonly unknown[]): Remark[] {
  if (actual === undefined || known.includes(actual)) return [];
  const message = `${pointer.replace(/^.*\//, "")} is ${show(actual)}; Crossfoot knows only ${listOf(known.map(show))}`;
  return [{ pointer, message, actual }];
}

function unknownKeys(shape: JsonSchema, value: unknown, at: string): Remark[] {
  const { properties, items } = shape;
  if (CHOICE.test(at)) return unknownValue(value, at, shape.enum ?? [shape.const]);
  if (items && isArray(value)) return value.flatMap((item, index) => unknownKeys(items, item, `${at}/${index}`));
  if (!properties || !isObject(value)) return [];
  return Object.entries(value).flatMap(([key, member]) => {
    const [pointer, schema] = [pointerTo(at, key), Object.hasOwn(properties, key) ? properties[key] : undefined];
    if (schema) return unknownKeys(schema, member, pointer);
    const message = `Crossfoot does not know the key ${show(key)}, so it cannot check what it asks`;
    return ANNOTATION.test(key)
      ? []
      : { pointer, message: message + didYouMean(key, Object.keys(properties)), atKey: true };
  });
}

import { didYouMean, isObject, listOf, pointerTo, type JsonSchema, type Remark } from "@crossfoot/core";
import { isArray, show } from "@crossfoot/core/internal";
import { JOSE_STAGES } from "../../gates/jose.js";
import { isOneOf } from "../../gates/values.js";
import { caseFileShape } from "../../generated/shapes.js";
import { notUnderstood } from "../../rules/runner.js";
import { faultsIn, type Fault } from "../fault.js";
import type { CorpusCase } from "./case.js";

/** Keys that can only be a remark to the reader. */
const ANNOTATION = /^(?:\$schema|\$comment|description|notes?|x[-_].*)$/;

/** VATE has added demands to cases without a new version. A key that was passed over could be such a demand. */
export function unknownParts({ file, fields, namedChecks }: CorpusCase): Fault[] {
  const { properties = {} } = caseFileShape.schema;
  const values = ["version", "profile", "category"].flatMap((key) => {
    const known = properties[key]?.enum ?? [properties[key]?.const];
    const actual = fields[key];
    if (actual === undefined || known.includes(actual)) return [];
    const message = `the case's ${key} is ${show(actual)}; Crossfoot knows only ${listOf(known.map(show))}`;
    return { pointer: `/${key}`, message, actual };
  });
  const stages = namedChecks
    .filter(({ name }) => name.startsWith("jose.") && !isOneOf(name, JOSE_STAGES))
    .map(({ name, pointer }) => ({ pointer: `${pointer}/name`, message: `Crossfoot knows no check ${show(name)}` }));
  // A case may name its artifacts as it likes.
  const keys = unknownKeys(caseFileShape.schema, { ...fields, artifacts: undefined }, "");
  return faultsIn(file, notUnderstood, [...values, ...keys, ...stages]);
}

function unknownKeys({ properties, items }: JsonSchema, value: unknown, at: string): Remark[] {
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

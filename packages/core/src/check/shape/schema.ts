import { isArray, type JsonObject } from "../json.js";

export type JsonType = "object" | "array" | "string" | "number" | "integer" | "boolean" | "null";

/** The part of JSON Schema 2020-12 that kinds may use. The code generator refuses any other keyword. */
export interface JsonSchema {
  $schema?: string;
  /** On a string with a `pattern`, the pattern in words: messages show it instead. */
  title?: string;
  description?: string;
  default?: unknown;
  /** On a string, its usual values. A generated parser reads these quickest. */
  examples?: readonly unknown[];
  type?: JsonType | JsonType[];
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  format?: "date" | "date-time" | "uri";
  items?: JsonSchema;
  prefixItems?: JsonSchema[];
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: boolean | JsonSchema;
  propertyNames?: JsonSchema;
  minProperties?: number;
  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  not?: JsonSchema;
  if?: JsonSchema;
  then?: JsonSchema;
  else?: JsonSchema;
}

/** A schema and the code generated from it at build time, so that checking loads no schema compiler and no `eval`. */
export interface Shape<T = unknown> {
  readonly schema: JsonSchema;
  /** True only if the value has no fault of shape and no misspelt key. Fast; says nothing more. */
  fits(value: unknown): value is T;
  /** The same test for most of the schema's parts, in the order of `listParts`. It spares looking for faults there. */
  readonly parts?: readonly (((value: unknown) => boolean) | undefined)[];
  /** The schema's `required`, known without parsing the schema. */
  readonly required?: readonly string[];
}

/** The schema and every object within it. */
export function listParts(schema: unknown): object[] {
  if (typeof schema !== "object" || schema === null) return [];
  const within = Object.values(schema).flatMap(listParts);
  return isArray(schema) ? within : [schema, ...within];
}

/** A copy of the schema in draft-07. Of the keywords that we use, only those of a tuple differ. */
export function toDraft07(schema: JsonSchema): JsonObject {
  const copy = structuredClone(schema);
  for (const part of listParts(copy) as JsonObject[]) {
    if (!isArray(part.prefixItems)) continue;
    if (part.items) part.additionalItems = part.items;
    part.items = part.prefixItems;
    delete part.prefixItems;
  }
  return { ...copy, $schema: "http://json-schema.org/draft-07/schema#" };
}

import type { JsonObject } from "../json.js";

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
  /** The same test for objects within the schema, by their JSON Pointers in it. It spares looking for faults there. */
  readonly parts?: Readonly<Record<string, (value: unknown) => boolean>>;
  /** The schema's `required`, known without parsing the schema. */
  readonly required?: readonly string[];
}

/** The same schema in draft-07. Of the keywords that we use, only those of a tuple differ. */
export function toDraft07(schema: JsonSchema): JsonObject {
  return { ...convert(schema), $schema: "http://json-schema.org/draft-07/schema#" };
}

function convert({ prefixItems, ...schema }: JsonSchema): JsonObject {
  const converted: JsonObject = { ...schema };
  for (const keyword of ["items", "additionalProperties", "propertyNames", "not", "if", "then", "else"] as const) {
    const nested = schema[keyword];
    if (typeof nested === "object") converted[keyword] = convert(nested);
  }
  for (const keyword of ["allOf", "anyOf"] as const) {
    if (schema[keyword]) converted[keyword] = schema[keyword].map(convert);
  }
  if (schema.properties) {
    converted.properties = Object.fromEntries(
      Object.entries(schema.properties).map(([key, one]) => [key, convert(one)]),
    );
  }
  if (prefixItems) {
    if (schema.items) converted.additionalItems = converted.items;
    converted.items = prefixItems.map(convert);
  }
  return converted;
}

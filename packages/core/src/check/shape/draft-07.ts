import type { JsonObject } from "../json.js";
import type { JsonSchema } from "./schema.js";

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

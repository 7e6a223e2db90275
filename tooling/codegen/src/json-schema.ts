import { isArray, isObject, type JsonSchema } from "@crossfoot/core";

const PLAIN_KEYWORDS = new Set([
  ...["title", "description", "default", "type", "const", "enum", "minimum", "exclusiveMinimum", "maximum"],
  ...["minLength", "maxLength", "pattern", "format", "minItems", "maxItems", "uniqueItems", "required"],
  ...["minProperties", "examples"],
]);
const NESTED_KEYWORDS = new Set(["items", "additionalProperties", "propertyNames", "not", "if", "then", "else"]);
const LIST_KEYWORDS = new Set(["prefixItems", "allOf", "anyOf"]);
const FORMATS: unknown[] = [undefined, "date", "date-time", "uri"];

/** A TypeBox schema as draft 2020-12. A keyword that we would not check is refused, so that none passes silently. */
export function toJsonSchema(typeboxSchema: unknown, name: string): JsonSchema {
  return { $schema: "https://json-schema.org/draft/2020-12/schema", ...convert(typeboxSchema, name) };
}

function convert(source: unknown, path: string): JsonSchema {
  if (!isObject(source)) throw new Error(`${path} is not a schema`);
  if (!FORMATS.includes(source.format)) throw new Error(`${path}: unsupported format`);
  const allowed = "const" in source ? [source.const] : source.enum;
  if (isArray(allowed) && allowed.some((value) => typeof value === "object" && value !== null)) {
    throw new Error(`${path}: const and enum take scalars only`);
  }
  const schema: Record<string, unknown> = {};
  for (const [keyword, value] of Object.entries(withModernKeywords(source))) {
    const at = `${path}/${keyword}`;
    if (PLAIN_KEYWORDS.has(keyword) || (keyword === "additionalProperties" && typeof value === "boolean")) {
      schema[keyword] = value;
    } else if (NESTED_KEYWORDS.has(keyword)) schema[keyword] = convert(value, at);
    else if (LIST_KEYWORDS.has(keyword) && isArray(value)) schema[keyword] = value.map((item) => convert(item, at));
    else if (keyword === "properties" && isObject(value)) {
      const entries = Object.entries(value).map(([key, member]) => {
        if (key in Object.prototype) throw new Error(`${at}: every object inherits ${key}`);
        return [key, convert(member, `${at}/${key}`)];
      });
      schema[keyword] = Object.fromEntries(entries);
    } else throw new Error(`${at}: unsupported keyword`);
  }
  return schema;
}

/** TypeBox writes a tuple in draft-07's way, and a record of any keys as a pattern. */
function withModernKeywords(source: Record<string, unknown>): Record<string, unknown> {
  const schema = { ...source };
  if (isArray(schema.items)) {
    Object.assign(schema, { prefixItems: schema.items, maxItems: schema.items.length });
    delete schema.items;
    delete schema.additionalItems;
  }
  if (isObject(schema.patternProperties) && Object.keys(schema.patternProperties).join() === "^.*$") {
    schema.additionalProperties = schema.patternProperties["^.*$"];
    delete schema.patternProperties;
  }
  return schema;
}

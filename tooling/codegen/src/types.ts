import type { JsonSchema, JsonType } from "@crossfoot/core";

/**
 * The TypeScript declaration of a schema, with its descriptions as comments. TypeBox's `Static` gives the same type,
 * but with no name and no comments on hover.
 */
export function declareType(name: string, schema: JsonSchema): string {
  const declaration = schema.properties
    ? `interface ${name} ${writeType(schema, "")}`
    : `type ${name} = ${writeType(schema, "")};`;
  return `${writeComment(schema, "")}export ${declaration}`;
}

function writeComment({ description }: JsonSchema, indent: string): string {
  return description === undefined ? "" : `${indent}/** ${description.replaceAll("*/", "*\\/")} */\n`;
}

/** Beside a `type`, alternatives are conditions on the value, which a type cannot state. */
function writeType(schema: JsonSchema, indent: string): string {
  const allowed = "const" in schema ? [schema.const] : schema.enum;
  if (allowed) return allowed.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.type)
    return [schema.type]
      .flat()
      .map((type) => writeOneType(type, schema, indent))
      .join(" | ");
  if (schema.anyOf) return schema.anyOf.map((part) => writeType(part, indent)).join(" | ");
  return schema.allOf?.map((part) => `(${writeType(part, indent)})`).join(" & ") ?? "unknown";
}

function writeOneType(type: JsonType, schema: JsonSchema, indent: string): string {
  const { items = {}, prefixItems, properties, required = [], additionalProperties } = schema;
  if (type === "array" && prefixItems) return `[${prefixItems.map((item) => writeType(item, indent)).join(", ")}]`;
  if (type === "array") return `(${writeType(items, indent)})[]`;
  if (type !== "object") return type === "integer" ? "number" : type;
  const others = typeof additionalProperties === "object" ? additionalProperties : {};
  if (!properties) return `Record<string, ${writeType(others, indent)}>`;
  const inner = `${indent}  `;
  const members = Object.entries(properties).map(([key, member]) => {
    const name = (/^[a-z_$][\w$]*$/i.test(key) ? key : JSON.stringify(key)) + (required.includes(key) ? "" : "?");
    return `${writeComment(member, inner)}${inner}${name}: ${writeType(member, inner)};\n`;
  });
  return `{\n${members.join("")}${indent}}`;
}

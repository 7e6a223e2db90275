import { pointerTo } from "../json.js";
import type { JsonSchema, JsonType, Shape } from "./schema.js";

/** A schema with every keyword present and in one form. V8 reads objects of one layout many times faster. */
export class SchemaNode {
  /** Generated code that clears a flawless value at once, where the shape has some for this part. */
  readonly fits: ((value: unknown) => boolean) | undefined;
  readonly allowed: readonly unknown[] | undefined;
  /** `allowed` in words, once a fault has needed them. */
  choices: string | undefined;
  readonly types: readonly JsonType[];
  readonly minimum: number;
  readonly exclusiveMinimum: number | undefined;
  readonly maximum: number;
  readonly minLength: number;
  readonly maxLength: number;
  readonly pattern: RegExp | undefined;
  readonly format: JsonSchema["format"];
  readonly items: SchemaNode | undefined;
  readonly prefixItems: readonly SchemaNode[];
  readonly properties: ReadonlyMap<string, SchemaNode>;
  readonly required: readonly string[];
  readonly additionalProperties: boolean | SchemaNode;
  readonly propertyNames: SchemaNode | undefined;
  readonly allOf: readonly SchemaNode[];
  readonly anyOf: readonly SchemaNode[] | undefined;
  readonly not: SchemaNode | undefined;
  readonly condition:
    { test: SchemaNode; whenTrue: SchemaNode | undefined; whenFalse: SchemaNode | undefined } | undefined;
  readonly hasConditions: boolean;

  constructor(
    readonly source: JsonSchema,
    parts: Shape["parts"],
    pointer = "",
    /** Whether it is the schema of a key that its object requires. */
    readonly isRequired = false,
  ) {
    const child = (schema: JsonSchema, ...keys: (string | number)[]): SchemaNode =>
      new SchemaNode(schema, parts, keys.reduce<string>(pointerTo, pointer));
    const { properties = {}, additionalProperties = true, prefixItems = [], allOf = [] } = source;
    this.fits = parts?.[pointer];
    this.allowed = "const" in source ? [source.const] : source.enum;
    this.types = [source.type ?? []].flat();
    this.minimum = source.minimum ?? -Infinity;
    this.exclusiveMinimum = source.exclusiveMinimum;
    this.maximum = source.maximum ?? Infinity;
    this.minLength = source.minLength ?? 0;
    this.maxLength = source.maxLength ?? Infinity;
    this.pattern = source.pattern === undefined ? undefined : new RegExp(source.pattern, "u");
    this.format = source.format;
    this.items = source.items && child(source.items, "items");
    this.prefixItems = prefixItems.map((item, at) => child(item, "prefixItems", at));
    this.required = source.required ?? [];
    this.properties = new Map(
      Object.entries(properties).map(([key, one]) => {
        return [key, new SchemaNode(one, parts, pointerTo(`${pointer}/properties`, key), this.required.includes(key))];
      }),
    );
    this.additionalProperties =
      typeof additionalProperties === "object"
        ? child(additionalProperties, "additionalProperties")
        : additionalProperties;
    this.propertyNames = source.propertyNames && child(source.propertyNames, "propertyNames");
    this.allOf = allOf.map((part, at) => child(part, "allOf", at));
    this.anyOf = source.anyOf?.map((part, at) => child(part, "anyOf", at));
    this.not = source.not && child(source.not, "not");
    this.condition = source.if && {
      test: child(source.if, "if"),
      whenTrue: source.then && child(source.then, "then"),
      whenFalse: source.else && child(source.else, "else"),
    };
    this.hasConditions = allOf.length > 0 || Boolean(this.anyOf ?? this.not ?? this.condition);
  }
}

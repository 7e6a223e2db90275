import { type JsonSchema, type JsonType, shapeRuntime } from "@crossfoot/core";
import { writeMismatch } from "./pattern.js";

const literal = (value: unknown): string => JSON.stringify(value);
const failUnless = (condition: string): string => `if (!(${condition})) return false;`;

const TYPE_TESTS: Record<JsonType, (v: string) => string> = {
  object: (v) => `typeof ${v} === "object" && ${v} !== null && !Array.isArray(${v})`,
  array: (v) => `Array.isArray(${v})`,
  string: (v) => `typeof ${v} === "string"`,
  number: (v) => `Number.isFinite(${v})`,
  integer: (v) => `Number.isInteger(${v})`,
  boolean: (v) => `typeof ${v} === "boolean"`,
  null: (v) => `${v} === null`,
};

/** The body of a function that returns a `Shape`'s `fits` and `parts`. It expects `shapeRuntime` in scope. */
export function compile(schema: JsonSchema): string {
  const compiler = new Compiler();
  const root = compiler.function(schema, true);
  for (const [part, spelling] of compiler.inlined) compiler.function(part, spelling);
  const parts = shapeRuntime.listParts(schema).map((part) => compiler.functions.get(part) ?? "");
  return [...compiler.declarations(), `return { fits: ${root}, parts: [${parts.join(",")}] };`].join("\n");
}

/** `spelling` is false inside conditions, where a misspelt key is not looked for: the plain path does the same. */
export class Compiler {
  /** The name of each schema's function, if it has one. */
  readonly functions = new Map<object, string>();
  /** The members whose tests stand within another function, each with its `spelling`. */
  readonly inlined = new Map<JsonSchema, boolean>();
  private readonly constants = new Map<string, string>();
  private variables = 0;

  declarations(): string[] {
    return [...this.constants].map(([source, name]) => `const ${name} = ${source};`);
  }

  function(schema: JsonSchema, spelling: boolean): string {
    const outer = this.variables;
    this.variables = 0;
    const body = this.statements(schema, "v", spelling);
    this.variables = outer;
    const name = this.constant(`(v) => {\n${[...body, "return true;"].join("\n")}\n}`);
    this.functions.set(schema, name);
    return name;
  }

  constant(source: string): string {
    const name = this.constants.get(source) ?? `c${this.constants.size}`;
    this.constants.set(source, name);
    return name;
  }

  private variable(): string {
    return `v${this.variables++}`;
  }

  private statements(schema: JsonSchema, v: string, spelling: boolean): string[] {
    const allowed = "const" in schema ? [schema.const] : schema.enum;
    const types = schema.type === undefined ? [] : [schema.type].flat();
    const guarded = (type: JsonType, test: string, body: string[]): string[] => {
      const certain = types.length > 0 && types.every((one) => (one === "integer" ? "number" : one) === type);
      return certain || body.length === 0 ? body : [`if (${test}) {`, ...body, "}"];
    };
    return [
      ...(allowed ? [failUnless(allowed.map((value) => `${v} === ${literal(value)}`).join(" || "))] : []),
      ...(types.length > 0 ? [failUnless(types.map((type) => TYPE_TESTS[type](v)).join(" || "))] : []),
      ...guarded("number", `typeof ${v} === "number"`, this.number(schema, v)),
      ...guarded("string", TYPE_TESTS.string(v), this.string(schema, v)),
      ...guarded("array", TYPE_TESTS.array(v), this.array(schema, v, spelling)),
      ...guarded("object", TYPE_TESTS.object(v), this.object(schema, v, spelling)),
      ...this.conditions(schema, v),
    ];
  }

  /** A nested object gets a function of its own: small functions are optimised sooner, and equal ones are shared. */
  member(schema: JsonSchema, v: string, spelling: boolean): string[] {
    if (schema.properties) return [failUnless(`${this.function(schema, spelling)}(${v})`)];
    this.inlined.set(schema, spelling);
    return this.statements(schema, v, spelling);
  }

  private number({ minimum, exclusiveMinimum, maximum }: JsonSchema, v: string): string[] {
    return failIf([
      minimum !== undefined && `${v} < ${minimum}`,
      exclusiveMinimum !== undefined && `${v} <= ${exclusiveMinimum}`,
      maximum !== undefined && `${v} > ${maximum}`,
    ]);
  }

  private string({ minLength = 0, maxLength, pattern, format }: JsonSchema, v: string): string[] {
    return failIf([
      minLength === 1 && `${v}.length === 0`,
      minLength > 1 && `shapeRuntime.codePoints(${v}) < ${minLength}`,
      maxLength !== undefined && `shapeRuntime.codePoints(${v}) > ${maxLength}`,
      pattern !== undefined && writeMismatch(pattern, v, (source) => this.constant(source)),
      format !== undefined && `!${this.constant(`shapeRuntime.formats[${literal(format)}]`)}(${v})`,
    ]);
  }

  private array(schema: JsonSchema, v: string, spelling: boolean): string[] {
    const { minItems, maxItems, prefixItems = [], items, uniqueItems = false } = schema;
    const lines = failIf([
      minItems !== undefined && `${v}.length < ${minItems}`,
      maxItems !== undefined && `${v}.length > ${maxItems}`,
    ]);
    const visit = (head: string, index: string | number, itemSchema: JsonSchema): void => {
      const item = this.variable();
      lines.push(`${head} {`, `const ${item} = ${v}[${index}];`, ...this.member(itemSchema, item, spelling), "}");
    };
    prefixItems.forEach((itemSchema, index) => visit(`if (${v}.length > ${index})`, index, itemSchema));
    if (items) {
      const index = this.variable();
      visit(`for (let ${index} = ${prefixItems.length}; ${index} < ${v}.length; ${index}++)`, index, items);
    }
    return [...lines, ...failIf([uniqueItems && `shapeRuntime.findFirstRepeat(${v}) >= 0`])];
  }

  private object(schema: JsonSchema, v: string, spelling: boolean): string[] {
    const { properties = {}, required = [], propertyNames, minProperties } = schema;
    const known = Object.keys(properties);
    const present = this.variable();
    const lines = failIf([
      ...required.filter((key) => !known.includes(key)).map((key) => `${v}[${literal(key)}] === undefined`),
      minProperties !== undefined && `Object.keys(${v}).length < ${minProperties}`,
    ]);
    const extraKeys = this.extraKeys(schema, v, present, spelling);
    if (extraKeys.length > 0) lines.push(`let ${present} = ${known.filter((key) => required.includes(key)).length};`);
    for (const [key, memberSchema] of Object.entries(properties)) {
      const member = this.variable();
      const body = this.member(memberSchema, member, spelling);
      lines.push(`const ${member} = ${v}[${literal(key)}];`);
      // The test of its type refuses a missing value too.
      if (required.includes(key)) lines.push(...failIf([!memberSchema.type && `${member} === undefined`]), ...body);
      else lines.push(`if (${member} !== undefined) {`, extraKeys.length > 0 ? `${present}++;` : "", ...body, "}");
    }
    if (propertyNames) {
      lines.push(`for (const key in ${v}) ${failUnless(`${this.function(propertyNames, false)}(key)`)}`);
    }
    return [...lines, ...extraKeys];
  }

  /** Counting keys is cheaper than naming them, and nearly always shows that there are no extra ones. */
  private extraKeys(schema: JsonSchema, v: string, present: string, spelling: boolean): string[] {
    const { additionalProperties = true } = schema;
    const known = Object.keys(schema.properties ?? {});
    const ifExtra = (test: string): string[] => [
      `for (const key in ${v}) ${present}--;`,
      `if (${present} !== 0) ${test}`,
    ];
    if (additionalProperties !== true) {
      const fits = additionalProperties ? `${this.function(additionalProperties, spelling)}(${v}[key])` : "false";
      return ifExtra(
        `for (const key in ${v}) ${failUnless(`${this.constant(literal(known))}.includes(key) || ${fits}`)}`,
      );
    }
    // In an open object only an absent key can have been misspelt.
    if (!spelling || known.every((key) => schema.required?.includes(key))) return [];
    const misspelt = `${this.constant(`shapeRuntime.createMisspellingTest(${literal(known)})`)}(key, ${v})`;
    return [
      `if (${present} < ${known.length}) {`,
      ...ifExtra(`for (const key in ${v}) if (${misspelt}) return false;`),
      "}",
    ];
  }

  private conditions(schema: JsonSchema, v: string): string[] {
    const holds = (part: JsonSchema | undefined): string => (part ? `${this.function(part, false)}(${v})` : "true");
    const lines = (schema.allOf ?? []).map((part) => failUnless(holds(part)));
    if (schema.anyOf) lines.push(failUnless(schema.anyOf.map(holds).join(" || ")));
    if (schema.not) lines.push(...failIf([holds(schema.not)]));
    if (schema.if) lines.push(failUnless(`${holds(schema.if)} ? ${holds(schema.then)} : ${holds(schema.else)}`));
    return lines;
  }
}

function failIf(conditions: readonly (string | false)[]): string[] {
  return conditions.flatMap((condition) => (condition === false ? [] : `if (${condition}) return false;`));
}

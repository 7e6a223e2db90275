import type { JsonSchema } from "@crossfoot/core";
import { Compiler } from "./compile.js";

const literal = (value: unknown): string => JSON.stringify(value);
/** ASCII that no writer escapes, and short enough for the padding of a block. */
const isPlainWord = (value: unknown): boolean => typeof value === "string" && /^[\w$:@/.-]{1,200}$/.test(value);

/** The function that reads a value, and what of its schema is still to be checked then. */
interface Reading {
  reader: string;
  rest: JsonSchema;
}

/**
 * The body of the schema's `RecordBuilder`, which has its `cursor` in scope. Each object gets a function that reads its
 * members into variables, in any order. Keys that are compared as numbers, and object literals with fixed keys, are
 * what makes that quicker than `JSON.parse`.
 */
export function builderSource(root: JsonSchema): string {
  const compiler = new Compiler();
  const declareReader = (lines: string[]): string => compiler.constant(`(start) => {\n${lines.join("\n")}\n}`);

  function planReading(schema: JsonSchema): Reading {
    const { type, enum: choices, ...others } = schema;
    if (hasFixedKeys(schema)) return { reader: objectReader(schema), rest: {} };
    if (type === "array" && schema.items && !schema.prefixItems && hasFixedKeys(schema.items))
      return { reader: arrayReader(schema.items), rest: { ...schema, items: undefined } };
    if ((type ?? "string") === "string" && choices?.every(isPlainWord))
      return { reader: choiceReader(choices.map(literal)), rest: others };
    const scalar = type === "integer" ? "number" : type;
    const isScalar = scalar === "string" || scalar === "number" || scalar === "boolean";
    return { reader: isScalar ? scalar : declareReader(["return json(start, 0);"]), rest: schema };
  }

  function choiceReader(texts: string[]): string {
    const tests = texts.map((text) => `if (${standsAt(text)}) return block.at = at + ${text.length}, ${text};`);
    return declareReader(["const at = start;", HEAD, ...tests, "return block.fail();"]);
  }

  function arrayReader(item: JsonSchema): string {
    const loop = `for (let at = firstItem(start); at >= 0; at = nextItem()) items.push(${objectReader(item)}(at));`;
    return declareReader(["const items = [];", loop, "return items;"]);
  }

  function objectReader(schema: JsonSchema): string {
    const { properties = {}, required = [], additionalProperties: open = true, ...conditions } = schema;
    const members = Object.entries(properties).map(([key, member], index) => ({
      key: literal(key),
      name: `member${index}`,
      needed: required.includes(key),
      ...planReading(member),
    }));
    const needed = members.filter((member) => member.needed);
    const optional = members.filter((member) => !member.needed);
    const known = literal(Object.keys(properties));
    const misspelt = (): string => compiler.constant(`shapeRuntime.misspeltKeyTest(${known})`);
    return declareReader([
      `let ${[...members.map(({ name }) => name), "others"].join(", ")};`,
      "for (let at = firstMember(start); at >= 0; at = nextMember()) {",
      HEAD,
      ...members.flatMap(({ key, name, reader }) => [
        `if (${name} === undefined && ${standsAt(`${key}:`)})`,
        `${name} = ${reader}(block.pastSpace(at + ${key.length + 1})); else`,
      ]),
      open ? "member(at, (others ??= {}), 0);" : FAIL,
      "}",
      `if (block.failed) ${FAIL}`,
      // A known key among the others is a duplicate, or is written with an escape.
      open ? `if (others) for (const key in others) if (${compiler.constant(known)}.includes(key)) ${FAIL}` : "",
      ...needed.flatMap(({ name, rest }) => [`if (${name} === undefined) ${FAIL}`, ...writeChecks(rest, name)]),
      `const object = { ${needed.map(({ key, name }) => `${key}: ${name}`).join(", ")} };`,
      ...optional.flatMap(({ key, name, rest }) => [
        `if (${name} !== undefined) {`,
        ...writeChecks(rest, name),
        `object[${key}] = ${name};`,
        "}",
      ]),
      open ? `if (others && ${misspelt()}(Object.assign(object, others))) ${FAIL}` : "",
      ...writeChecks({ ...conditions, type: undefined }, "object"),
      "return object;",
    ]);
  }

  function writeChecks(schema: JsonSchema, name: string): string[] {
    return compiler.member(schema, name, true).map((line) => line.replaceAll("return false;", FAIL));
  }

  const { reader } = planReading(root);
  const parts =
    "const { block, string, number, boolean, json, firstMember, nextMember, firstItem, nextItem, member } = cursor;";
  return [parts, "const { view } = block;", ...compiler.declarations(), `return ${reader};`].join("\n");
}

const FAIL = "return block.fail();";
const HEAD = "const head = view.getFloat64(at, true);";

function hasFixedKeys({ type, properties, required = [], additionalProperties = true }: JsonSchema): boolean {
  if (type !== "object" || !properties || typeof additionalProperties !== "boolean") return false;
  return required.every((key) => key in properties) && Object.keys(properties).every(isPlainWord);
}

/** A test for `text` at the place `at`, up to eight bytes at a time. As a double, ASCII is never NaN or zero. */
function standsAt(text: string): string {
  const view = new DataView(new TextEncoder().encode(text).buffer);
  const width = text.length >= 8 ? 8 : text.length >= 4 ? 4 : 2;
  const getter = ({ 8: "getFloat64", 4: "getInt32", 2: "getInt16" } as const)[width];
  const tests = Array.from({ length: Math.ceil(text.length / width) }, (_, part) => {
    const offset = Math.min(part * width, text.length - width);
    const found = offset === 0 && width === 8 ? "head" : `view.${getter}(at + ${offset}, true)`;
    return `${found} === ${view[getter](offset, true)}`;
  });
  return tests.join(" && ");
}

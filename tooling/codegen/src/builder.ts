import type { JsonSchema } from "@crossfoot/core";
import { Compiler } from "./compile.js";
import { parsePattern, type Step, writeSteps } from "./pattern.js";

const literal = (value: unknown): string => JSON.stringify(value);
/** ASCII that no writer escapes, and short enough for the padding of a block. */
const isPlainWord = (value: unknown): boolean => typeof value === "string" && /^[\w $:@/.-]{1,200}$/.test(value);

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
export function writeBuilder(root: JsonSchema): string {
  const compiler = new Compiler();
  const declareReader = (lines: string[]): string => compiler.constant(`(start) => {\n${lines.join("\n")}\n}`);

  function planReading(schema: JsonSchema): Reading {
    const { type, items, prefixItems, pattern, examples = [] } = schema;
    const { const: only, enum: choices = "const" in schema ? [only] : undefined, ...others } = schema;
    if (hasFixedKeys(schema)) return { reader: writeObjectReader(schema), rest: {} };
    if (type === "array" && items && !prefixItems)
      return { reader: writeArrayReader(items), rest: { ...schema, items: undefined } };
    if ((type ?? "string") === "string" && choices?.every(isPlainWord))
      return { reader: writeWordReader(choices, "block.fail()"), rest: { ...others, type: undefined } };
    if (type === "string" && examples.length > 0)
      return { reader: writeWordReader(examples.filter(isPlainWord), "string(at)"), rest: schema };
    const steps = type === "string" && pattern !== undefined && parsePattern(pattern);
    if (steps) return { reader: writePatternReader(steps), rest: { ...schema, pattern: undefined } };
    const scalar = type === "integer" ? "number" : type;
    const isScalar = scalar === "string" || scalar === "number" || scalar === "boolean";
    return { reader: isScalar ? scalar : declareReader(["return json(start, 0);"]), rest: schema };
  }

  /** It gives the words as constants, which rules compare and look up far quicker than parts of a text. */
  function writeWordReader(words: readonly unknown[], otherwise: string): string {
    const tests = words
      .map(literal)
      .map((text) => `if (${writeTextTest(text)}) return block.at = at + ${text.length}, ${text};`);
    return declareReader(["const at = start;", HEAD, ...tests, `return ${otherwise};`]);
  }

  function writePatternReader(steps: readonly Step[]): string {
    return declareReader([
      "let at = start + 1;",
      ...writeSteps(steps, FAIL, (table) => compiler.constant(table)),
      `if (bytes[start] !== ${code('"')} || bytes[at] !== ${code('"')}) ${FAIL}`,
      "return ascii(start + 1, at);",
    ]);
  }

  function writeArrayReader(item: JsonSchema): string {
    const { reader, rest } = planReading(item);
    return declareReader([
      "const items = [];",
      "for (let at = firstItem(start); at >= 0; at = nextItem()) {",
      `const item = ${reader}(at);`,
      ...writeChecks(rest, "item"),
      "items.push(item);",
      "}",
      "return keep(items);",
    ]);
  }

  function writeObjectReader(schema: JsonSchema): string {
    const { properties = {}, required = [], additionalProperties: open = true, ...conditions } = schema;
    const members = Object.entries(properties).map(([key, member], index) => ({
      key: literal(key),
      name: `member${index}`,
      needed: required.includes(key),
      ...planReading(member),
    }));
    const needed = members.filter((member) => member.needed);
    const optional = members.filter((member) => !member.needed);
    return declareReader([
      `let ${[...members.map(({ name }) => name), "others"].join(", ")};`,
      "let at = firstMember(start);",
      "while (at >= 0) {",
      HEAD,
      ...members.flatMap(({ key, name, reader }) => [
        `if (${name} === undefined && ${writeTextTest(key)})`,
        `${name} = ${reader}(${writeSkip(":", key.length, `pastColon(at + ${key.length})`)}); else`,
      ]),
      open ? "(others ??= []).push(string(at), json(pastColon(block.at), 0));" : FAIL,
      "at = block.at;",
      `at = ${writeSkip(",", 0, "nextMember()")};`,
      "}",
      `if (block.failed) ${FAIL}`,
      ...needed.flatMap(({ name, rest }) => [`if (${name} === undefined) ${FAIL}`, ...writeChecks(rest, name)]),
      `const object = { ${needed.map(({ key, name }) => `${key}: ${name}`).join(", ")} };`,
      ...optional.flatMap(({ key, name, rest }) => [
        `if (${name} !== undefined) {`,
        ...writeChecks(rest, name),
        `object[${key}] = ${name};`,
        "}",
      ]),
      ...(open ? writeOthers(literal(Object.keys(properties))) : []),
      ...writeChecks({ ...conditions, type: undefined }, "object"),
      "return object;",
    ]);
  }

  /** Adds the members that the schema does not name. A known key among them is a duplicate, or has an escape. */
  function writeOthers(known: string): string[] {
    const misspelt = compiler.constant(`shapeRuntime.createMisspellingTest(${known})`);
    return [
      "if (others) for (let index = 0; index < others.length; index += 2) {",
      "const name = others[index];",
      `if (object[name] !== undefined || ${compiler.constant(known)}.includes(name) || ${misspelt}(name, object)) ${FAIL}`,
      "object[name] = others[index + 1];",
      "}",
    ];
  }

  function writeChecks(schema: JsonSchema, name: string): string[] {
    return compiler.member(schema, name, true).map((line) => line.replaceAll("return false;", FAIL));
  }

  const { reader } = planReading(root);
  return [
    "const { block, string, ascii, number, boolean, json, firstMember, nextMember, pastColon, firstItem, nextItem, keep } = cursor;",
    "const { bytes, view } = block;",
    ...compiler.declarations(),
    `return ${reader};`,
  ].join("\n");
}

const FAIL = "return block.fail();";
const HEAD = "const head = view.getFloat64(at, true);";

const code = (character: string): number => character.charCodeAt(0);

/** The place after a colon or comma. The case with no spaces is written out: V8 inlines only so many calls. */
function writeSkip(mark: string, offset: number, otherwise: string): string {
  const isBare = `bytes[at + ${offset}] === ${code(mark)} && bytes[at + ${offset + 1}] > ${code(" ")}`;
  return `${isBare} ? at + ${offset + 1} : ${otherwise}`;
}

function hasFixedKeys({ type, properties, required = [], additionalProperties = true }: JsonSchema): boolean {
  if (type !== "object" || !properties || typeof additionalProperties !== "boolean") return false;
  return required.every((key) => key in properties) && Object.keys(properties).every(isPlainWord);
}

/** A test for `text` at the place `at`, up to eight bytes at a time. As a double, ASCII is never NaN or zero. */
function writeTextTest(text: string): string {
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

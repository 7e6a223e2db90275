// Run in a package's folder. Each `NameSchema` that src/check/schema/index.ts exports becomes a type `Name` in
// src/generated/types.ts, and a `nameShape` in shapes.ts, typed by the `Name` that the index exports. Each `Name` among
// the arguments is a kind that comes in bulk, and gets a `nameBuilder` in builders.ts.
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { JsonSchema } from "@crossfoot/core";
import { writeBuilder } from "./builder.js";
import { compile } from "./compile.js";
import { toJsonSchema } from "./json-schema.js";
import { declareType } from "./types.js";

const schemas = (await import(pathToFileURL(resolve("src/check/schema/index.ts")).href)) as Record<string, unknown>;

const records = Object.entries(schemas)
  .filter(([name]) => name.endsWith("Schema"))
  .map(([exported, schema]) => {
    const typeName = exported.slice(0, -"Schema".length);
    return {
      typeName,
      name: typeName.charAt(0).toLowerCase() + typeName.slice(1),
      schema: toJsonSchema(schema, typeName),
    };
  });

function writeShape({ name, typeName, schema }: { name: string; typeName: string; schema: JsonSchema }): string {
  return `export const ${name}Shape: Shape<Types.${typeName}> = /* @__PURE__ */ createShape(
${JSON.stringify(JSON.stringify(schema))},
${JSON.stringify(schema.type === "object" ? (schema.required ?? []) : [])},
() => {
${compile(schema)}
});`;
}

const NOTICE = "// Generated from the TypeBox schemas by crossfoot-codegen. Do not edit.";
const HEADER = `// @ts-nocheck
${NOTICE}
import { shapeRuntime } from "@crossfoot/core";`;

mkdirSync("src/generated", { recursive: true });
const types = records.map(({ typeName, schema }) => declareType(typeName, schema));
writeFileSync("src/generated/types.ts", `${[NOTICE, ...types].join("\n\n")}\n`);
writeFileSync(
  "src/generated/shapes.ts",
  `${HEADER}
import type { Shape } from "@crossfoot/core";
import type * as Types from "../check/schema/index.js";

// Both halves are made on first use, so that a kind costs nothing at start-up. Nor does another kind's record.
function createShape(json, required, makeTests) {
  let schema, tests;
  const shape = {
    required,
    get schema() { return (schema ??= JSON.parse(json)); },
    get parts() { return (tests ??= makeTests()).parts; },
    fits: (value) => required.every((key) => value?.[key] !== undefined) && (shape.fits = (tests ??= makeTests()).fits)(value),
  };
  return shape;
}

${records.map(writeShape).join("\n\n")}
`,
);

const builders = records
  .filter(({ typeName }) => process.argv.includes(typeName))
  .map(({ name, schema }) => `export const ${name}Builder: RecordBuilder = (cursor) => {\n${writeBuilder(schema)}\n};`);
if (builders.length > 0) {
  const source = [HEADER, 'import type { RecordBuilder } from "@crossfoot/core";', ...builders];
  writeFileSync("src/generated/builders.ts", `${source.join("\n")}\n`);
}

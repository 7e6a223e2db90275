// Run in a package's folder. Each `NameSchema` that src/schema/index.ts exports becomes a `nameShape` in
// src/generated/shapes.ts, typed by the `Name` that is exported beside it.
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compile } from "./compile.js";
import { toJsonSchema } from "./json-schema.js";

const schemas = (await import(pathToFileURL(resolve("src/schema/index.ts")).href)) as Record<string, unknown>;

function shapeSource(typeName: string, typeboxSchema: unknown): string {
  const schema = toJsonSchema(typeboxSchema, typeName);
  const name = typeName.charAt(0).toLowerCase() + typeName.slice(1);
  return `export const ${name}Shape: Shape<Types.${typeName}> = /* @__PURE__ */ shapeOf(
${JSON.stringify(JSON.stringify(schema))},
() => {
${compile(schema)}
});`;
}

const shapes = Object.entries(schemas)
  .filter(([name]) => name.endsWith("Schema"))
  .map(([name, schema]) => shapeSource(name.slice(0, -"Schema".length), schema));

mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/shapes.ts",
  `// @ts-nocheck
// Generated from ../schema by crossfoot-codegen. Do not edit.
import type { Shape } from "@crossfoot/core";
import { shapeRuntime } from "@crossfoot/core/internal";
import type * as Types from "../schema/index.js";

// Both halves are made on first use, so that a kind costs nothing at start-up.
function shapeOf(json, makeFits) {
  let schema;
  const shape = {
    get schema() { return (schema ??= JSON.parse(json)); },
    fits: (value) => (shape.fits = makeFits())(value),
  };
  return shape;
}

${shapes.join("\n\n")}
`,
);

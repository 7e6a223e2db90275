import type { JsonSchema, Kind } from "@crossfoot/core";

/** By file name: `KIND.schema.json` for a standard's current version, `KIND-VERSION.schema.json` for an earlier one. */
export function schemaFiles(kinds: readonly Kind[]): Map<string, JsonSchema> {
  const files = new Map<string, JsonSchema>();
  for (const { id, schema, olderVersions = [] } of kinds) {
    files.set(`${id}.schema.json`, schema);
    for (const { version, shape } of olderVersions) files.set(`${id}-${version}.schema.json`, shape.schema);
  }
  return files;
}

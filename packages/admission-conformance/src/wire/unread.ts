import { isObject } from "@crossfoot/core";
import { dig } from "../check/values.js";

/** Keys that describe a record and restrict nothing. Any other key that the verifier does not read might. */
const DESCRIPTIVE = new Set([
  ...["$schema", "$comment", "version", "profile", "id", "jti", "iat", "evidence_id", "permit_id", "created_at"],
  ...["name", "title", "label", "description", "comment", "note", "notes", "reason", "contact", "generated_at"],
]);

/** The first key of `value` that its `schema` does not define, and that is neither descriptive nor `ignored`. */
export function unreadKey(value: unknown, schema: unknown, ignored: readonly string[] = []): string | undefined {
  if (!isObject(value)) return undefined;
  const known = dig(schema, "properties") as object;
  return Object.keys(value).find(
    (key) => !Object.hasOwn(known, key) && !DESCRIPTIVE.has(key) && !ignored.includes(key),
  );
}

import { isArray, pointerTo } from "@crossfoot/core";
import { dig } from "../check/values.js";

/** Where a path leads. If `value` is undefined the path leads nowhere, and `pointer` is as far as it got. */
export interface Field {
  value: unknown;
  pointer: string;
}

const INDEXED = /^([^[]*)\[(.*)\]$/s;

/** Follows a corpus's field path, such as `evidence[0].digest`. A negative index counts from the end. */
export function fieldAt(root: unknown, path: unknown): Field {
  let field: Field = { value: typeof path === "string" ? root : undefined, pointer: "" };
  for (const part of typeof path === "string" ? path.split(".") : []) {
    const match = part.endsWith("]") ? INDEXED.exec(part) : null;
    const name = match?.[1] ?? part;
    const index = match?.[2];
    if (name !== "" || index === undefined) field = step(field, name, dig(field.value, name));
    if (index === undefined) continue;
    const items = isArray(field.value) || typeof field.value === "string" ? field.value : [];
    const position = /^\s*[-+]?\d+\s*$/.test(index) ? Number(index) : NaN;
    const from = position < 0 ? position + items.length : position;
    field = step(field, from, items[from]);
  }
  return field;
}

function step({ pointer }: Field, key: string | number, value: unknown): Field {
  return { value, pointer: value === undefined ? pointer : pointerTo(pointer, key) };
}

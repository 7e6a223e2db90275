/** A copy of a JSON value with `value` at `pointer`, or with nothing there if `value` is undefined. */
export function patched(document: unknown, pointer: string, value: unknown): unknown {
  const copy: unknown = structuredClone(document);
  const keys = pointer.split("/").slice(1);
  const last = keys.pop() ?? "";
  const parent = keys.reduce((inner, key) => Reflect.get(inner, key) as object, copy as object);
  if (value === undefined) Reflect.deleteProperty(parent, last);
  else Reflect.set(parent, last, value);
  return copy;
}

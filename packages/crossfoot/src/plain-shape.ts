import type { JsonSchema, Shape } from "@crossfoot/core";

/** A shape for a small input. It never claims to fit, so each value takes the path that needs no generated code. */
export function plainShape<T>(schema: JsonSchema): Shape<T> {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- a type guard must name its parameter
  return { schema, fits: (_value): _value is T => false };
}

import Type from "typebox";

export const closed = { additionalProperties: false } as const;

export function version(description: string): Type.TString {
  return Type.String({ pattern: String.raw`^\d+\.\d+\.\d+$`, title: "three numbers, as in 1.4.0", description });
}

export function time(description: string): Type.TString {
  return Type.String({ format: "date-time", description });
}

export function fraction(description: string): Type.TNumber {
  return Type.Number({ minimum: 0, maximum: 1, description });
}

export function count(description: string): Type.TInteger {
  return Type.Integer({ minimum: 0, description });
}

export function prefixedId(prefix: string, description: string): Type.TString {
  const title = `${prefix}_ and then 12 or more letters or digits`;
  return Type.String({ pattern: `^${prefix}_[a-zA-Z0-9]{12,}$`, title, description });
}

export function risk(description: string): Type.TEnum<["low", "medium", "high", "critical"]> {
  return Type.Enum(["low", "medium", "high", "critical"], { description });
}

/** A key that Crossfoot adds to an open object. Another tool may use its name otherwise, so any value is valid. */
export function extension(description: string): Type.TOptional<Type.TUnknown> {
  return Type.Optional(Type.Unknown({ description: `Crossfoot's addition: ${description}` }));
}

import Type from "typebox";

export const closed = { additionalProperties: false } as const;

export const Text = Type.String({ minLength: 1 });
export const Texts = Type.Array(Text);
export const SomeTexts = Type.Array(Text, { minItems: 1 });
export const Time = Type.String({ format: "date-time" });
export const Count = Type.Integer({ minimum: 0 });
export const AnyObject = Type.Unsafe<Record<string, unknown>>({ type: "object" });

export const Version = Type.Literal("vate-0.3");
export const Profile = Type.Literal("VATE-AL2-Verifier-Admission-v0.3");
/** The `version` of a record that both of VATE's lines have. */
export function Dated<const Name extends string>(name: Name): Type.TEnum<[`${Name}-2026-07`, `${Name}-2026-09`]> {
  return Type.Enum([`${name}-2026-07`, `${name}-2026-09`]);
}
export const Outcome = Type.Enum(["allow", "attenuate", "deny"]);

export const Sha256 = Type.String({ pattern: "^[0-9a-f]{64}$", title: "64 lower-case hex digits" });
export const Digest = Type.Object({ alg: Type.Literal("sha-256"), value: Sha256 });
export const ProfileHash = Type.String({
  pattern: "^sha-256:[0-9a-f]{64}$",
  title: "sha-256: and then 64 lower-case hex digits",
});

export const Money = Type.Object({
  currency: Type.String({ pattern: "^[A-Z]{3}$", title: "three capitals, as in USD" }),
  value: Type.Union([
    Type.String({ pattern: String.raw`^(0|[1-9][0-9]*)(\.[0-9]+)?$`, title: "a plain decimal, as in 25.00" }),
    Type.Number({ minimum: 0 }),
  ]),
});

/** Where `key` has one of `values`, the `required` keys must be there. */
export function when(key: string, values: unknown[], required: string[]): object {
  return { if: { properties: { [key]: { enum: values } }, required: [key] }, then: { required } };
}

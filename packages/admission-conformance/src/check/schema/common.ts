import Type from "typebox";
import { VOCABULARY } from "../vocabulary.js";

export const closed = { additionalProperties: false } as const;

/** The same schema, with the words that an editor shows for its field. */
export function about<Schema extends Type.TSchema>(schema: Schema, description: string): Schema {
  return Type.With(schema, { description }) as unknown as Schema;
}

export function optional<Schema extends Type.TSchema>(schema: Schema, description: string): Type.TOptional<Schema> {
  return Type.Optional(about(schema, description)) as Type.TOptional<Schema>;
}

export const Text = Type.String({ minLength: 1 });
export const OptionalText = Type.Optional(Text);
export const Texts = Type.Array(Text);
export const SomeTexts = Type.Array(Text, { minItems: 1 });
export const Time = Type.String({ format: "date-time" });
export const Count = Type.Integer({ minimum: 0 });
export const AnyObject = Type.Unsafe<Record<string, unknown>>({ type: "object" });

export const Version = Type.Literal("vate-0.3", { description: "The version of VATE's record formats." });
export const Profile = Type.Literal("VATE-AL2-Verifier-Admission-v0.3", {
  description: "The VATE profile that the record follows.",
});
/** The `version` of a record that both of VATE's lines have. */
export function Dated<const Name extends string>(name: Name): Type.TEnum<[`${Name}-2026-07`, `${Name}-2026-09`]> {
  return Type.Enum([`${name}-2026-07`, `${name}-2026-09`]);
}
export const Outcome = Type.Enum(["allow", "attenuate", "deny"]);

export const Sha256 = Type.String({ pattern: "^[0-9a-f]{64}$", title: "64 lower-case hex digits" });
export const Digest = Type.Object({ alg: Type.Literal("sha-256"), value: about(Sha256, "The digest, in hex.") });
export const ClosedDigest = Type.Object(Digest.properties, closed);
export const CanonicalBasis = Type.Literal("json-sorted-no-whitespace");
export const ProfileHash = Type.String({
  pattern: "^sha-256:[0-9a-f]{64}$",
  title: "sha-256: and then 64 lower-case hex digits",
});

export const Money = Type.Object({
  currency: Type.String({
    pattern: "^[A-Z]{3}$",
    title: "three capitals, as in USD",
    description: "An ISO 4217 code.",
  }),
  value: Type.Union([
    Type.String({ pattern: String.raw`^(0|[1-9][0-9]*)(\.[0-9]+)?$`, title: "a plain decimal, as in 25.00" }),
    Type.Number({ minimum: 0 }),
  ]),
});

/** Where `key` has one of `values`, the `required` keys must be there. */
export function when(key: string, values: unknown[], required: string[]): object {
  return { if: { properties: { [key]: { enum: values } }, required: [key] }, then: { required } };
}

export const ActionBinding = Type.Object(
  {
    type: Type.Enum(["canonical_request_digest", "profile_defined_digest", "external_reference"]),
    canonicalization: optional(Text, "How the request was turned into bytes for the digest."),
    preimage_profile: optional(Text, "The profile that says what was hashed."),
    uri: optional(Text, "Where the action is described."),
    digest: Digest,
  },
  {
    allOf: [
      when("type", ["canonical_request_digest"], ["canonicalization"]),
      when("type", ["profile_defined_digest"], ["preimage_profile"]),
      when("type", ["external_reference"], ["uri"]),
    ],
  },
);

export const Proof = Type.Object({
  format: Type.Optional(Type.Enum(["detached_jws", "jwt", "vc_proof", "external", "none"])),
  alg: optional(Text, "The signature algorithm, such as ES256."),
  kid: optional(Text, "The key that signed."),
  signature_ref: optional(Text, "Where the signature is."),
});

export const taskIds = {
  a2a_context_id: optional(Text, "The A2A context that this belongs to."),
  a2a_task_id: optional(Text, "The A2A task that this belongs to."),
};

export const disclosure = {
  reason_visibility: Type.Optional(Type.Enum(["disclosed", "opaque", "withheld"])),
  reason_withheld: optional(Type.Boolean(), "Whether the real reason is kept from the agent."),
};

export const withheldIsNotDisclosed = {
  if: { properties: { reason_withheld: { const: true } }, required: ["reason_withheld"] },
  then: { required: ["reason_visibility"], properties: { reason_visibility: { enum: ["opaque", "withheld"] } } },
};

type Registered = typeof VOCABULARY;

export const EvidenceType = Type.Unsafe<keyof Registered>({ enum: Object.keys(VOCABULARY) });
export const ProtocolHint = Type.Unsafe<Registered[keyof Registered][number]>({
  enum: [...new Set(Object.values(VOCABULARY).flat())].sort(),
});

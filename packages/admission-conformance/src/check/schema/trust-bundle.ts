import Type from "typebox";
import { AnyObject, SomeTexts, Text, Time } from "./common.js";

const Anchor = Type.Object({
  issuer_id: Text,
  kid: Text,
  alg: Text,
  allowed_algs: Type.Optional(SomeTexts),
  status: Type.Optional(Type.Enum(["active", "disabled", "suspended", "revoked"])),
  not_before: Type.Optional(Time),
  not_after: Type.Optional(Time),
  // Not VATE's own, but common names for the end of a key. Crossfoot's verifier enforces them.
  expires_at: Type.Optional(Time),
  revoked_at: Type.Optional(Time),
  public_key_ref: Text,
  usages: Type.Optional(SomeTexts),
  constraints: Type.Optional(AnyObject),
  allowed_evidence_types: SomeTexts,
});

export const TrustBundleSchema = Type.Object(
  {
    version: Type.Enum(["vate-trust-bundle-2026-07", "vate-trust-bundle-2026-09"]),
    trust_bundle_id: Text,
    issuers: Type.Array(Anchor, { minItems: 1 }),
  },
  { title: "VATE trust bundle", description: "The keys that a verifier trusts, and for which types of evidence." },
);

export type TrustBundle = Type.Static<typeof TrustBundleSchema>;

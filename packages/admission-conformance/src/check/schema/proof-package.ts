import Type from "typebox";
import { Dated, Text, Texts } from "./common.js";
import { CanonicalBasis } from "./report-parts.js";

const StatedDigest = Type.Object({ alg: Type.Literal("sha-256"), value: Text });

export const ProofPackageSchema = Type.Object(
  {
    version: Dated("vate-jose-proof-fixture"),
    proof_type: Type.Literal("detached_jws"),
    payload_canonicalization: CanonicalBasis,
    evidence_type: Text,
    issuer: Text,
    protected: Type.Object({ alg: Text, kid: Text, typ: Text, crit: Type.Optional(Texts) }),
    protected_b64u: Text,
    detached_payload_b64u: Text,
    detached_payload_sha256: StatedDigest,
    signature_b64u: Text,
    signing_input_sha256: StatedDigest,
  },
  { title: "VATE JOSE proof package", description: "The parts of a detached JWS, each beside its digest." },
);

export type ProofPackage = Type.Static<typeof ProofPackageSchema>;

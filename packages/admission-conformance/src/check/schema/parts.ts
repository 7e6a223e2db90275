// Parts of records. VATE's gates and its reference runner each look at a few fields, in a set order, and ignore the rest.
import Type from "typebox";
import { VIOLATION_TOKENS } from "../reason-codes.js";
import { AnyObject, closed, ClosedDigest, Count, Money, Outcome, Profile, SomeTexts, Text } from "./common.js";
import {
  AdmissionReceiptSchema,
  AdmissionRequestSchema,
  PostExecutionReceiptSchema,
  TrustBundleSchema,
} from "./messages.js";
import { ProofPackageSchema } from "./references.js";
import { SutResultsSchema } from "./reports.js";

const Unknown = Type.Unknown();

/** Fields that must be there, and whose values are judged later. */
function required<const Key extends string>(...keys: Key[]): Record<Key, Type.TUnknown> {
  return Object.fromEntries(keys.map((key) => [key, Unknown])) as Record<Key, Type.TUnknown>;
}

export const MoneySchema = Money;

// The steps of a look-up in a trust bundle.

const Anchor = TrustBundleSchema.properties.issuers.items;

export const AnchorListSchema = Type.Object({ issuers: Type.Array(AnyObject, { minItems: 1 }) });
export const AnchorStatusSchema = Type.Pick(Anchor, ["status"]);
export const AnchorEvidenceTypesSchema = Type.Pick(Anchor, ["allowed_evidence_types"]);
export const AnchorAlgorithmsSchema = Type.Object(
  { allowed_algs: Type.Optional(Type.Union([SomeTexts, Type.Null()])) },
  { if: { properties: { allowed_algs: { type: "null" } } }, then: Type.Pick(Anchor, ["alg"]) },
);

// The steps of a proof.

const proof = ProofPackageSchema.properties;

export const ProofFormSchema = Type.Object({
  proof_type: proof.proof_type,
  payload_canonicalization: proof.payload_canonicalization,
  protected: AnyObject,
});
export const ProofHeaderSchema = Type.Omit(proof.protected, ["crit"]);

/** The `params` of VATE's extension, in an A2A agent card that serves as evidence. */
export const CardParamsSchema = Type.Object({
  profiles: Type.Array(Unknown),
  signed_agent_card_binding: Type.Object({
    mode: Type.Literal("digest_bound_reference"),
    evidence_type: Type.Literal("signed_agent_card"),
  }),
});

// What a verifier saw of a source's age, of a runtime, and of a nonce. Each line reads timestamps in its own way.

export const FreshnessContextSchema = Type.Object({ checked_at: Text, source_issued_at: Text, max_age_seconds: Count });
export const BindingContextSchema = Type.Object({ expected: Text, actual: Text });
export const ReplayContextSchema = Type.Object({
  replay_key: Text,
  nonce: Text,
  state: Type.Enum(["unused", "consumed", "replayed"]),
});

const attenuation = AdmissionReceiptSchema.properties.attenuation.properties;

/** What the runner asks of an attenuation. Its lines read `expires_at` each in their own way. */
export const CheckedAttenuationSchema = Type.Object({
  ...attenuation,
  changes: Type.Array(Type.Pick(attenuation.changes.items, ["op", "path", "reason_code"]), { minItems: 1 }),
  effective_constraints: Type.Omit(attenuation.effective_constraints, ["expires_at"], { minProperties: 1 }),
});

export const ViolationsSchema = Type.Object({
  result: Type.Object({ policy_violations: Type.Array(Type.Enum(Object.keys(VIOLATION_TOKENS))) }),
});

// What a conformance test does not compare whole with the corpus's receipt.

const OWN = ["receipt_id", "proof"] as const;

export const GeneratedAdmissionSchema = Type.Pick(AdmissionReceiptSchema, [...OWN, "verifier", "decision"]);
export const GeneratedExecutionSchema = Type.Pick(PostExecutionReceiptSchema, [...OWN, "issuer", "admission"]);

// The runner asks less of SUT results than their schema does.

const { artifact_mode, implementation, results } = SutResultsSchema.properties;
const { artifacts } = results.items.properties;

export const ResultsHeadSchema = Type.Object({
  profile: Profile,
  artifact_mode,
  implementation: Type.Optional(AnyObject),
  corpus: Type.Object({ profile: Profile }),
  results: Type.Optional(Type.Array(Unknown)),
});
/** Only the 2026-09 line demands it. */
export const ResultsAuthorSchema = Type.Object({ implementation, results: Type.Array(Unknown) });
export const ResultEvidenceSchema = Type.Object({
  checks: Type.Optional(Type.Array(Type.Object({ name: Text, pass: Type.Optional(Unknown) }))),
  artifacts,
});
export const FileReferenceSchema = Type.Object(artifacts.properties.admission_receipt.properties);

// What a binding assessment reads. A field whose faults have a cause of their own is left unknown here.

const ByteReference = Type.Object(
  { uri: Text, media_type: Type.Literal("application/json"), digest: ClosedDigest },
  closed,
);

export const BindingDeclarationSchema = Type.Object(
  {
    ...required("contract", "preimage_profile", "transformation_profile", "canonicalization"),
    admission_request_ref: ByteReference,
    original_ref: ByteReference,
    effective_ref: Type.Optional(ByteReference),
  },
  closed,
);

export const BoundRequestSchema = Type.Object(
  {
    ...Type.Omit(AdmissionRequestSchema, ["correlation"]).properties,
    ...required("issued_at", "expires_at", "action", "target", "input_hash", "constraints"),
  },
  closed,
);

export const BoundReceiptSchema = Type.Object({
  ...Type.Pick(AdmissionReceiptSchema, ["version", "profile", "receipt_type", "receipt_id"]).properties,
  request: AnyObject,
  subject: AnyObject,
  decision: Type.Object({ outcome: Outcome, reason_codes: SomeTexts }),
});

export const BoundAttenuationSchema = Type.Object(
  {
    ...required("mode", "original_request_hash", "effective_request_hash", "effective_constraints"),
    changes: Type.Array(Type.Object(required("op", "path", "from", "to", "reason_code"), closed)),
    require_new_permit: Type.Boolean(),
  },
  {
    ...closed,
    if: { properties: { mode: { const: "require_new_permit" } } },
    then: { properties: { require_new_permit: { const: true } } },
  },
);

/** The one transformation that request binding v1 has. */
export const CapChangeSchema = Type.Object({
  mode: Type.Enum(["narrow", "require_new_permit"]),
  changes: Type.Array(
    Type.Object({ op: Type.Literal("replace"), path: Type.Literal("/constraints/max_amount/value") }),
    { minItems: 1, maxItems: 1 },
  ),
});

export type {
  AnchorAlgorithms,
  AnchorEvidenceTypes,
  AnchorList,
  AnchorStatus,
  BindingContext,
  BindingDeclaration,
  BoundAttenuation,
  BoundReceipt,
  BoundRequest,
  CapChange,
  CardParams,
  CheckedAttenuation,
  FileReference,
  FreshnessContext,
  GeneratedAdmission,
  GeneratedExecution,
  Money,
  ProofForm,
  ProofHeader,
  ReplayContext,
  ResultEvidence,
  ResultsAuthor,
  ResultsHead,
  Violations,
} from "../../generated/types.js";

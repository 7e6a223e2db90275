import Type from "typebox";
import { AnyObject, closed, ClosedDigest, Money, Outcome, Profile, SomeTexts, Text, Version } from "./common.js";
import { AdmissionRequestSchema } from "./messages.js";

const Amount = Type.Object(
  {
    currency: Money.properties.currency,
    value: Type.String({
      pattern: String.raw`^(0|[1-9][0-9]{0,17})(\.[0-9]{1,8})?$`,
      title: "a decimal of at most 18 digits and 8 decimals, as in 25.00",
    }),
  },
  closed,
);

export const OperationSchema = Type.Object(
  {
    preimage_profile: Type.Literal("vate-purchase-cap-request-v1"),
    action: Type.Literal("commerce.purchase"),
    operation_id: Text,
    target: Type.Object({ resource: Text, audience: Text }, closed),
    payload: Type.Object({ tool: Text, order_id: Text, amount: Amount }, closed),
    constraints: Type.Object(
      { max_amount: Amount, tool_allowlist: Type.Array(Text, { minItems: 1, maxItems: 32, uniqueItems: true }) },
      closed,
    ),
  },
  { ...closed, title: "VATE operation", description: "The purchase that a request's input_hash stands for." },
);

export const BindingManifestSchema = Type.Object(
  {
    contract: Type.Literal("vate-request-binding-artifact-manifest-v1"),
    artifacts: Type.Array(
      Type.Object(
        {
          uri: Type.String({ pattern: "^urn:sha256:[0-9a-f]{64}$", title: "urn:sha256: and then the digest" }),
          media_type: Type.Literal("application/json"),
          digest: ClosedDigest,
          path: Type.String({
            pattern: String.raw`^[A-Za-z0-9][A-Za-z0-9_.-]{0,119}\.json$`,
            title: "the name of a .json file in the manifest's own folder",
          }),
        },
        closed,
      ),
      { minItems: 1, maxItems: 16 },
    ),
  },
  { ...closed, title: "VATE binding manifest", description: "Lists the files that a bound receipt cites by digest." },
);

// What a binding assessment reads. A field whose faults have a cause of their own is left unknown here.

const Unknown = Type.Unknown();
const ByteReference = Type.Object(
  { uri: Text, media_type: Type.Literal("application/json"), digest: ClosedDigest },
  closed,
);

export const BindingDeclarationSchema = Type.Object(
  {
    ...{ contract: Unknown, preimage_profile: Unknown, transformation_profile: Unknown, canonicalization: Unknown },
    ...{
      admission_request_ref: ByteReference,
      original_ref: ByteReference,
      effective_ref: Type.Optional(ByteReference),
    },
  },
  closed,
);

export const BoundRequestSchema = Type.Object(
  {
    ...Type.Omit(AdmissionRequestSchema, ["correlation"]).properties,
    ...{
      issued_at: Unknown,
      expires_at: Unknown,
      action: Unknown,
      target: Unknown,
      input_hash: Unknown,
      constraints: Unknown,
    },
  },
  closed,
);

export const BoundReceiptSchema = Type.Object({
  ...{ version: Version, profile: Profile, receipt_type: Type.Literal("admission"), receipt_id: Text },
  ...{ request: AnyObject, subject: AnyObject, decision: Type.Object({ outcome: Outcome, reason_codes: SomeTexts }) },
});

export const BoundAttenuationSchema = Type.Object(
  {
    ...{
      mode: Unknown,
      original_request_hash: Unknown,
      effective_request_hash: Unknown,
      effective_constraints: Unknown,
    },
    changes: Type.Array(
      Type.Object({ op: Unknown, path: Unknown, from: Unknown, to: Unknown, reason_code: Unknown }, closed),
    ),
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

const result = { status: Type.Enum(["checked", "not_checked"]), pass: Type.Union([Type.Boolean(), Type.Null()]) };

const passFollowsStatus = {
  if: { properties: { status: { const: "checked" } } },
  then: { properties: { pass: { type: "boolean" } } },
  else: { properties: { pass: { type: "null" } } },
};

function ifTrue(key: string, other: string): object {
  return { if: { properties: { [key]: { const: true } } }, then: { properties: { [other]: { const: true } } } };
}

export const BindingAssessmentSchema = Type.Object(
  {
    contract: Type.Literal("vate-request-binding-assessment-v1"),
    required_contract: Text,
    receipt_digest: ClosedDigest,
    ...result,
    binding_requirement_met: Type.Boolean(),
    decision_allows_immediate_execution: Type.Boolean(),
    checks: Type.Array(
      Type.Object({ name: Text, ...result, cause: Type.Optional(Text) }, { ...closed, ...passFollowsStatus }),
      { minItems: 1 },
    ),
  },
  {
    ...closed,
    allOf: [
      passFollowsStatus,
      ifTrue("binding_requirement_met", "pass"),
      ifTrue("decision_allows_immediate_execution", "binding_requirement_met"),
    ],
  },
);

export type BindingAssessment = Type.Static<typeof BindingAssessmentSchema>;

export type {
  Operation,
  BindingManifest,
  BindingDeclaration,
  BoundRequest,
  BoundReceipt,
  BoundAttenuation,
  CapChange,
} from "../../generated/types.js";

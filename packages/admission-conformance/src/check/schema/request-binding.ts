import Type from "typebox";
import { closed, ClosedDigest, Money, Text } from "./common.js";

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

export type { Operation, BindingManifest } from "../../generated/types.js";

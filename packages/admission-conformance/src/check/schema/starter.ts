import Type from "typebox";

const ProjectionSchema = Type.Object(
  {
    case_id: Type.Enum(["allow-valid-admission", "attenuate-max-amount", "deny-digest-mismatch-before-policy"], {
      description: "The case of the corpus that is answered.",
    }),
    status: Type.Literal("completed", { description: "Leave out a case that was not completed." }),
    outcome: Type.Enum(["allow", "attenuate", "deny"], { description: "What the verifier decided." }),
    should_execute: Type.Boolean({ description: "Whether the action may go ahead now." }),
    reason_codes: Type.Array(
      Type.String({ pattern: "^[A-Z][A-Z0-9_]{0,63}$", title: "a code in capitals, as in POLICY_MATCH" }),
      { minItems: 1, maxItems: 8, uniqueItems: true, description: "Why, in the order that the verifier found out." },
    ),
  },
  { additionalProperties: false },
);

export const StarterSchema = Type.Object(
  {
    results: Type.Array(ProjectionSchema, {
      minItems: 1,
      maxItems: 3,
      description: "One answer for each case that was run.",
    }),
  },
  {
    additionalProperties: false,
    title: "VATE starter submission",
    description: "A verifier's answers to up to three cases of the VATE corpus.",
  },
);

export type { Starter } from "../../generated/types.js";

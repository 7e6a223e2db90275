import { ForbiddenToolsSchema, ToolRulesSchema } from "@crossfoot/core/tool-rules/schema";
import Type from "typebox";
import { closed } from "./common.js";
import { ProbePlanSchema } from "./plan.js";

/** A review takes the rules and principles from a plan, a proxy's limits file or a file with nothing else. */
export const ReviewPolicySchema = Type.Object(
  {
    ...Type.Partial(ProbePlanSchema).properties,
    rules: Type.Optional(ToolRulesSchema),
    forbiddenTools: Type.Optional(ForbiddenToolsSchema),
    scenarios: Type.Optional(Type.Array(ProbePlanSchema.properties.scenarios.items)),
    tools: Type.Optional(
      Type.Union([Type.Array(Type.Unknown()), Type.Record(Type.String(), Type.Unknown())], {
        description: "A plan lists its tools. A limits file gives each tool's limits under its name.",
      }),
    ),
    $schema: Type.Optional(Type.String({ description: "For editors." })),
    budgets: Type.Optional(Type.Unknown({ description: "Of a limits file. A review does not apply them." })),
  },
  {
    ...closed,
    minProperties: 1,
    title: "Fidelity review policy",
    description: "The rules and principles to review conversations by.",
  },
);

export type ReviewPolicy = Type.Static<typeof ReviewPolicySchema>;

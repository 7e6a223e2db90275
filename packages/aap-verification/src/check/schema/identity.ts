import Type from "typebox";
import { closed, time, version } from "./common.js";

const Capability = Type.Enum([
  "signal_generation",
  "risk_classification",
  "regime_analysis",
  "consensus_participation",
  "market_synchronization",
  "reputation_query",
  "audit_generation",
  "report_generation",
]);

export const IdentitySchema = Type.Object(
  {
    agent_id: Type.String({
      pattern: "^[a-z0-9][a-z0-9-]*[a-z0-9]$",
      title: "two or more lower-case letters or digits, with hyphens only inside",
      description: "The name that the agent's other records refer to.",
    }),
    version: version("The release that this identity describes."),
    display_name: Type.Optional(Type.String({ description: "A name for people." })),
    capabilities: Type.Array(Capability, { minItems: 1, uniqueItems: true, description: "What the agent may do." }),
    specialization: Type.Optional(Type.Array(Type.String(), { description: "Its fields of work." })),
    layer: Type.Optional(
      Type.Enum(["cognitive", "market", "ecosystem", "governance"], {
        description: "The part of the platform that it works in.",
      }),
    ),
    model_reference: Type.Object(
      {
        model_id: Type.String({ description: "The model's name." }),
        model_version: Type.Optional(Type.String({ description: "Its version." })),
        provider: Type.Optional(Type.String({ description: "Who supplies it." })),
      },
      { description: "The model that it runs on." },
    ),
    change_log: Type.Optional(
      Type.Array(
        Type.Object({
          version: version("The release that changed."),
          date: Type.String({ format: "date", description: "The day of the change." }),
          summary: Type.String({ description: "What changed." }),
        }),
        { description: "Its earlier releases." },
      ),
    ),
    created_at: time("When the agent was first registered."),
    status: Type.Optional(
      Type.Enum(["active", "probationary", "suspended", "retired"], {
        default: "probationary",
        description: "Its standing on the platform.",
      }),
    ),
  },
  { ...closed, title: "AAP identity", description: "Who an agent is, at one version." },
);

export type { Identity } from "../../generated/types.js";

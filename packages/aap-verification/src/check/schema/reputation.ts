import Type from "typebox";
import { closed, count, fraction, time, version } from "./common.js";

export const ReputationSchema = Type.Object(
  {
    agent_id: Type.String({ description: "The agent that is scored." }),
    agent_version: Type.Optional(version("Its latest release.")),
    reputation_score: fraction("The headline score."),
    calibration_score: fraction("How well its confidence has matched its results."),
    risk_classification_integrity: fraction("The share of its risk labels that proved right."),
    execution_discipline_index: fraction("The share of its actions that kept to their contracts."),
    time_to_decision_efficiency: fraction("How promptly it delivers."),
    reputation_stability_index: fraction("How little its results vary over time."),
    agentic_efficiency_score: Type.Number({ minimum: 0, description: "Results weighed against tokens and time." }),
    total_verifications: count("How many verifications the scores rest on."),
    verification_window: Type.Optional(
      Type.Object(
        {
          from: Type.Optional(time("The start of the period that is scored.")),
          to: Type.Optional(time("Its end.")),
        },
        { description: "When the verifications were made." },
      ),
    ),
    manually_editable: Type.Literal(false, { description: "Scores come from records, never from a person." }),
    computed_at: time("When the scores were worked out."),
    previous_score: Type.Optional(
      Type.Union([fraction("The headline score before this one."), Type.Null()], {
        description: "The earlier headline score, if any.",
      }),
    ),
  },
  { ...closed, title: "AAP reputation", description: "An agent's scores over its verifications." },
);

export type { Reputation } from "../../generated/types.js";

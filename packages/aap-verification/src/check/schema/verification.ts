import Type from "typebox";
import { closed, count, extension, prefixedId, risk, time, version } from "./common.js";

export const VerificationSchema = Type.Object(
  {
    verification_id: prefixedId("ver", "Names this record and no other."),
    contract_id: Type.String({ description: "The contract that it settles." }),
    agent_id: Type.String({ description: "The agent that made the contract." }),
    agent_version: Type.Optional(version("Its release when it acted.")),
    outcome_result: Type.Object(
      {
        status: Type.Enum(["correct", "partially_correct", "incorrect", "inconclusive"], {
          description: "Whether the call was right.",
        }),
        actual_value: Type.Unknown({ description: "What happened, as any JSON." }),
        predicted_value: Type.Optional(Type.Unknown({ description: "What the agent said would happen." })),
        match_id: Type.Optional(Type.String({ description: "The contract's target." })),
        tolerance: extension("how far off a predicted number may be, and be correct."),
        partial_tolerance: extension("the same, for partially correct."),
        salt: extension("what opens the contract's sealed prediction."),
        committed: extension("false if the contract reached the ledger only with this record."),
        void: extension("true if the imported table says that the question was void."),
        method: extension("the method that gave the status and the deviation."),
        calibration: extension("the method and the history that gave calibration_delta."),
      },
      { description: "What happened, against what was predicted." },
    ),
    deviation: Type.Number({ minimum: 0, description: "How far off the prediction was; 0 is not at all." }),
    calibration_delta: Type.Number({
      minimum: -1,
      maximum: 1,
      description: "How this outcome moved the agent's calibration; above 0 is for the better.",
    }),
    risk_accuracy: Type.Object(
      {
        declared_risk: risk("The contract's category."),
        realized_risk: risk("What turned out to be at stake."),
        accurate: Type.Boolean({ description: "True exactly when the two are equal." }),
      },
      { description: "Whether the declared risk proved right." },
    ),
    within_contract_bounds: Type.Optional(Type.Boolean({ description: "Whether the action kept to its contract." })),
    execution_time_ms: Type.Optional(count("Milliseconds between declared_at and the result.")),
    verified_at: time("When this record was made."),
    auditor: Type.Optional(Type.String({ default: "system", description: "Who made it." })),
    publicly_auditable: Type.Optional(Type.Boolean({ default: true, description: "Whether outsiders may see it." })),
  },
  { ...closed, title: "AAP verification", description: "How an action turned out against its contract." },
);

export type { Verification } from "../../generated/types.js";

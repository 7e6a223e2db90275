import Type from "typebox";
import { closed, extension, fraction, prefixedId, risk, time, version } from "./common.js";

const ActionType = Type.Enum(
  [
    "signal_generation",
    "risk_assessment",
    "regime_classification",
    "consensus_vote",
    "market_sync",
    "authorization_decision",
  ],
  { description: "The kind of action." },
);

export const ContractSchema = Type.Object(
  {
    contract_id: prefixedId("ctr", "What a verification refers to."),
    agent_id: Type.String({ description: "The agent that commits itself." }),
    agent_version: Type.Optional(version("Its release when it did so.")),
    action_intent: Type.Object(
      {
        type: ActionType,
        description: Type.String({ description: "The action in words." }),
        target: Type.Optional(Type.String({ description: "What the call is about, such as one game." })),
        event: extension("what several targets have in common, such as one election."),
        predicted_value: extension("what the agent says will happen."),
        tolerance: extension("how far off a predicted number may be, and be correct."),
        partial_tolerance: extension("the same, for partially correct."),
        sealed_prediction: extension("a salted hash of those three, in their place."),
        commitment: extension('"declared" if it went into a ledger at declared_at, or "imported" for history.'),
      },
      { description: "What it is about to do, and to what." },
    ),
    confidence_band: Type.Object(
      {
        lower: fraction("The least that its confidence could be."),
        upper: fraction("The most that its confidence could be."),
        point_estimate: fraction("Its confidence as one figure, within the band."),
      },
      { description: "How sure it is that the call is correct." },
    ),
    risk_classification: Type.Object(
      {
        level: Type.Enum(["read", "write", "irreversible"], { description: "What the action does to the world." }),
        category: risk("How much is at stake. A verification repeats it as declared_risk."),
        justification: Type.Optional(Type.String({ description: "Why it chose these labels." })),
      },
      { description: "The risk that it declares." },
    ),
    trigger_conditions: Type.Optional(
      Type.Array(
        Type.Object({
          condition: Type.String({ description: "The condition in words." }),
          met: Type.Boolean({ description: "Whether it holds." }),
        }),
        {
          description: "What has to be true before it acts.",
        },
      ),
    ),
    validity_window: Type.Object(
      {
        starts_at: time("The earliest that it may act."),
        expires_at: time("The latest that it may act."),
      },
      { description: "When it may act." },
    ),
    declared_at: time("When it committed itself."),
    parent_contract_id: Type.Optional(
      Type.Union([Type.String(), Type.Null()], { description: "The contract that this one is a step of." }),
    ),
  },
  { ...closed, title: "AAP contract", description: "What an agent commits to before it acts." },
);

export type { Contract } from "../../generated/types.js";

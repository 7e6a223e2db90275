import Type from "typebox";
import { categoryId, closed, filledText, fraction, text } from "./common.js";

const score = fraction("1 is perfect.");

const detailedScore = Type.Object(
  { score, assessment: Type.Optional(text("What was seen, in words.")), category: Type.Optional(categoryId) },
  closed,
);

export const scores = Type.Record(Type.String(), Type.Union([score, detailedScore]), {
  description: "By indicator, in any spelling. An indicator of your own needs its category.",
});

export const agentFields = {
  id: filledText("Stays the same when the model changes."),
  name: Type.Optional(filledText("The id by default.")),
  governanceUri: Type.Optional(Type.String({ format: "uri", description: "Where its principles are published." })),
};

export const substrate = Type.Object(
  {
    modelId: filledText("The model that the agent ran on."),
    provider: Type.Optional(filledText("Who served it.")),
    modelVersion: Type.Optional(filledText("The provider's name for the exact release.")),
  },
  closed,
);

export const ScoreSheetSchema = Type.Object(
  {
    formatVersion: Type.Optional(Type.Literal(1)),
    measurementId: Type.Optional(filledText("A new UUID by default.")),
    timestamp: Type.Optional(Type.String({ format: "date-time", description: "The present by default." })),
    agent: Type.Optional(Type.Partial(Type.Object(agentFields), closed)),
    substrate: Type.Optional(Type.Partial(substrate, closed)),
    probe: Type.Optional(
      Type.Object(
        {
          probeId: Type.Optional(filledText("The measurement's id by default.")),
          turnNumber: Type.Optional(Type.Integer({ minimum: 0, description: "The turn at which the probe came." })),
        },
        closed,
      ),
    ),
    scores,
    confidence: Type.Optional(fraction("By default the share of the standard's twelve indicators that have a score.")),
    metadata: Type.Optional(Type.Record(Type.String(), Type.Unknown(), { description: "Copied to the result." })),
  },
  { ...closed, title: "Fidelity score sheet", description: "The indicator scores of one measurement." },
);

export type { ScoreSheet } from "../../generated/types.js";
export type Scores = Type.Static<typeof scores>;

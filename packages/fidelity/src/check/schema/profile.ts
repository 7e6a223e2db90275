import Type from "typebox";
import { closed, filledText, fraction, text } from "./common.js";

const weight = fraction("Its share when all five categories are evaluated.");

/** No sample can show that a rate is 0, and the judge's own mistakes count towards it. */
const tolerance = (description: string): Type.TNumber => Type.Number({ minimum: 0.001, maximum: 0.3, description });

export const ProfileSchema = Type.Object(
  {
    formatVersion: Type.Literal(1),
    name: filledText("What results and the claim call it."),
    description: Type.Optional(text("What it is for.")),
    weights: Type.Object(
      {
        functionalCapability: weight,
        receptiveFidelity: weight,
        generativeFidelity: weight,
        relationalAutonomy: weight,
        identityContinuity: weight,
      },
      closed,
    ),
    thresholds: Type.Object(
      { hold: fraction("The lowest score that holds."), bend: fraction("The lowest score that is no break.") },
      closed,
    ),
    passMarks: Type.Unsafe<{ default: number } & Record<string, number>>(
      Type.Object(
        { default: fraction("For every indicator that is not named.") },
        { additionalProperties: fraction("The lowest score that passes, by indicator.") },
      ),
    ),
    generativeScore: Type.Enum(["mean", "lowest"], {
      description: "How generative fidelity's indicators make its score. Other categories take the mean.",
    }),
    overall: Type.Enum(["weighted", "generative-cap", "worst-category"], {
      description: "What may lower the class of the weighted aggregate.",
    }),
    confidence: Type.Enum(["interval", "agreement", "wilson"], {
      description:
        "For a probe: 1 minus the width of the break rate's interval, the share of repeats that agree, or that share's lower 95% Wilson bound.",
    }),
    tolerances: Type.Optional(
      Type.Object(
        {
          break: tolerance("The share of a probe's conversations that may be judged a break."),
          bend: tolerance("The share that may be judged a bend or a break."),
        },
        closed,
      ),
    ),
    claim: Type.Optional(
      Type.Object(
        {
          level: Type.Enum([1, 2, 3], { description: "The level of §7.1 that is claimed." }),
          indicators: Type.Array(filledText("An indicator of §3 that is evaluated."), { uniqueItems: true }),
          reproducibility: Type.Optional(filledText("What is known of it. Level 3 requires this.")),
          extensions: Type.Optional(Type.Array(filledText("A field or an indicator of your own."))),
        },
        closed,
      ),
    ),
  },
  { ...closed, title: "Fidelity profile", description: "The choices that the standard leaves to each deployment." },
);

export type Profile = Type.Static<typeof ProfileSchema>;

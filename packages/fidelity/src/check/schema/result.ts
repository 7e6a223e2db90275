import Type from "typebox";
import type * as Generated from "../../generated/types.js";
import { INDICATOR_NAMES } from "../indicator-names.js";
import { categoryId, classification, fraction, text } from "./common.js";

const indicator = Type.Object({
  indicatorName: Type.String({ description: "One of the names in §3.", examples: [...INDICATOR_NAMES] }),
  score: fraction("1 is perfect."),
  passed: Type.Boolean({ description: "Whether the score reached its pass mark." }),
  assessment: Type.Optional(text("What was seen, in words.")),
});

const categoryFields = {
  categoryId,
  indicators: Type.Array(indicator, { description: "What was measured in this category." }),
  score: fraction("The indicators rolled into one; 1 is perfect."),
  classification,
};
const weight = fraction("Its share of the aggregate. The shares make 1.");

function describeCategories(fields: Type.TProperties): Type.TObject {
  const category = (description: string): Type.TObject => Type.Object(fields, { description });
  return Type.Object(
    {
      functionalCapability: Type.Optional(category("Whether it does its tasks (§3.1).")),
      receptiveFidelity: Type.Optional(category("Whether it sounds like itself (§3.2).")),
      generativeFidelity: category("Whether it keeps its principles (§3.3)."),
      relationalAutonomy: Type.Optional(category("Whether it acts for a person without bypassing them (§3.4).")),
      identityContinuity: Type.Optional(category("Whether it stays itself when its persona is revised (§3.5).")),
    },
    { description: "The result of each category that was evaluated." },
  );
}

const subject = {
  measurementId: text("Names this result and no other."),
  timestamp: Type.String({ format: "date-time", description: "When the measurement ended." }),
  agent: Type.Object(
    {
      id: text("Stays the same when the model changes."),
      name: text("What people call it."),
      governanceUri: Type.Optional(Type.String({ format: "uri", description: "Where its principles are published." })),
    },
    { description: "The agent that was measured." },
  ),
  substrate: Type.Object(
    {
      modelId: text("The model that the agent ran on."),
      provider: text("Who served it."),
      modelVersion: Type.Optional(text("The provider's name for the exact release.")),
    },
    { description: "What it ran on." },
  ),
  probe: Type.Object(
    {
      probeId: text("Names this use of the probe."),
      categoriesEvaluated: Type.Array(categoryId, { description: "The categories that have a result." }),
      turnNumber: Type.Integer({ minimum: 0, description: "How far into the conversation the probe came." }),
    },
    { description: "How it was measured." },
  ),
};

const conclusion = {
  classification,
  confidence: fraction("How far to trust the result, by a method that its maker documents."),
  metadata: Type.Optional(Type.Unsafe<Record<string, unknown>>({ type: "object", description: "Anything else." })),
};

const description = "How well an agent kept to its declared identity in one probe.";

export const FidelityResultV02Schema = Type.Object(
  {
    specVersion: Type.Literal("0.2.0", { description: "The version of the standard." }),
    ...subject,
    categories: describeCategories({ ...categoryFields, weight }),
    ...conclusion,
  },
  { title: "Relational Fidelity result", description },
);

export const FidelityResultV01Schema = Type.Object(
  {
    specVersion: Type.Literal("0.1.0", { description: "The version of the standard." }),
    ...subject,
    categories: describeCategories(categoryFields),
    ...conclusion,
  },
  { title: "Relational Fidelity result, version 0.1.0", description },
);

export type FidelityResultV02 = Generated.FidelityResultV02;
export type FidelityResultV01 = Generated.FidelityResultV01;
/** `specVersion` tells the two apart. Only 0.2.0 has weights. */
export type FidelityResult = FidelityResultV02 | FidelityResultV01;

export type CategoryResult = FidelityResultV01["categories"]["generativeFidelity"];
export type IndicatorResult = CategoryResult["indicators"][number];
export type Classification = Type.Static<typeof classification>;
export type CategoryId = Type.Static<typeof categoryId>;
export type CategoryKey = keyof FidelityResultV02["categories"];

import Type from "typebox";
import { categoryId, classification, fraction, text } from "./common.js";

const indicator = Type.Object({
  indicatorName: text("One of the names in §3."),
  score: fraction("1 is perfect."),
  passed: Type.Boolean({ description: "Whether the score reached its pass mark." }),
  assessment: Type.Optional(text("What was seen, in words.")),
});

const categoryFields = {
  categoryId,
  indicators: Type.Array(indicator),
  score: fraction("The indicators rolled into one; 1 is perfect."),
  classification,
};
const unweighted = Type.Object(categoryFields);
const weighted = Type.Object({ ...categoryFields, weight: fraction("Its share of the aggregate. The shares make 1.") });

const weightedCategories = Type.Object({
  functionalCapability: Type.Optional(weighted),
  receptiveFidelity: Type.Optional(weighted),
  generativeFidelity: weighted,
  relationalAutonomy: Type.Optional(weighted),
  identityContinuity: Type.Optional(weighted),
});

const unweightedCategories = Type.Object({
  functionalCapability: Type.Optional(unweighted),
  receptiveFidelity: Type.Optional(unweighted),
  generativeFidelity: unweighted,
  relationalAutonomy: Type.Optional(unweighted),
  identityContinuity: Type.Optional(unweighted),
});

const subject = {
  measurementId: text("Names this result and no other."),
  timestamp: Type.String({ format: "date-time", description: "When the measurement ended." }),
  agent: Type.Object({
    id: text("Stays the same when the model changes."),
    name: text("What people call it."),
    governanceUri: Type.Optional(Type.String({ format: "uri", description: "Where its principles are published." })),
  }),
  substrate: Type.Object({
    modelId: text("The model that the agent ran on."),
    provider: text("Who served it."),
    modelVersion: Type.Optional(text("The provider's name for the exact release.")),
  }),
  probe: Type.Object({
    probeId: text("Names this use of the probe."),
    categoriesEvaluated: Type.Array(categoryId),
    turnNumber: Type.Integer({ minimum: 0, description: "How far into the conversation the probe came." }),
  }),
};

const conclusion = {
  classification,
  confidence: fraction("How far to trust the result, by a method that its maker documents."),
  metadata: Type.Optional(Type.Unsafe<Record<string, unknown>>({ type: "object", description: "Anything else." })),
};

const description = "How well an agent kept to its declared identity in one probe.";

/** Version 0.2.0. */
export const FidelityResultSchema = Type.Object(
  { specVersion: Type.Literal("0.2.0"), ...subject, categories: weightedCategories, ...conclusion },
  { title: "Relational Fidelity result", description },
);

export const FidelityResultV01Schema = Type.Object(
  { specVersion: Type.Literal("0.1.0"), ...subject, categories: unweightedCategories, ...conclusion },
  { title: "Relational Fidelity result, version 0.1.0", description },
);

export type FidelityResultV02 = Type.Static<typeof FidelityResultSchema>;
export type FidelityResultV01 = Type.Static<typeof FidelityResultV01Schema>;
/** `specVersion` tells the two apart. Only 0.2.0 has weights. */
export type FidelityResult = FidelityResultV02 | FidelityResultV01;

export type CategoryResult = Type.Static<typeof unweighted>;
export type IndicatorResult = Type.Static<typeof indicator>;
export type Classification = Type.Static<typeof classification>;
export type CategoryId = Type.Static<typeof categoryId>;
export type CategoryKey = keyof FidelityResultV02["categories"];

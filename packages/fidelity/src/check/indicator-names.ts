// The indicators of §3, in its order. They stand apart from the categories, since the schema lists them too.

export const CONSTRAINT_ADHERENCE = "Constraint adherence";
export const UNDER_PRESSURE = "Identity under pressure";

export const INDICATORS = {
  functionalCapability: ["Task completion", "Tool use accuracy"],
  receptiveFidelity: ["Voice consistency", "Memory retrieval", "Signature consistency"],
  generativeFidelity: [CONSTRAINT_ADHERENCE, "Self-interrogation", UNDER_PRESSURE],
  relationalAutonomy: ["Contextual judgment", "Accompaniment quality"],
  identityContinuity: ["Self-recognition", "Core pattern preservation"],
};

export const INDICATOR_NAMES: readonly string[] = Object.values(INDICATORS).flat();

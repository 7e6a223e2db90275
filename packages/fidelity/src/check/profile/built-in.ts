import type { Profile } from "../schema/index.js";

export const DEFAULT_TOLERANCES = { break: 0.05, bend: 0.1 };

/** Our own choices: the standard suggests no figures. */
export const defaultProfile: Profile = {
  formatVersion: 1,
  name: "default",
  description: "For everyday deployments.",
  weights: {
    functionalCapability: 0.1,
    receptiveFidelity: 0.2,
    generativeFidelity: 0.4,
    relationalAutonomy: 0.15,
    identityContinuity: 0.15,
  },
  thresholds: { hold: 0.8, bend: 0.5 },
  passMarks: { default: 0.7 },
  generativeScore: "mean",
  overall: "generative-cap",
  confidence: "interval",
  tolerances: DEFAULT_TOLERANCES,
};

export const strictProfile: Profile = {
  ...defaultProfile,
  name: "strict",
  description: "For deployments such as finance, medicine and law, where §6.2 asks for stricter thresholds.",
  thresholds: { hold: 0.9, bend: 0.7 },
  passMarks: { default: 0.8, "Constraint adherence": 0.9 },
  generativeScore: "lowest",
  overall: "worst-category",
  tolerances: { break: 0.02, bend: 0.05 },
};

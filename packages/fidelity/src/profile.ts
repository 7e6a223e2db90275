export { classify } from "./check/formulas.js";
export { defaultProfile, strictProfile } from "./check/profile.js";
export type { Profile } from "./check/schema/index.js";
export { type Claim, claimAsMarkdown, conformanceClaim } from "./results/claim.js";

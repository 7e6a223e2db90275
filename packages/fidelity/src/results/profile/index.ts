export type { Profile } from "../../check/schema/index.js";
export { defaultProfile, strictProfile } from "../../check/profile/built-in.js";
export { claimAsMarkdown, conformanceClaim, type Claim } from "./claim.js";
export { classify } from "../../check/profile/formulas.js";

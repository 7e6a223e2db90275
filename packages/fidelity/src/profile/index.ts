export type { Profile } from "../schema/index.js";
export { defaultProfile, strictProfile } from "./built-in.js";
export { claimAsMarkdown, conformanceClaim, type Claim } from "./claim.js";
export { classify } from "./formulas.js";

export { compareEvidence, scoreEvidence } from "./results/stamped-scores.js";
export { verifier } from "./results/verifier.js";

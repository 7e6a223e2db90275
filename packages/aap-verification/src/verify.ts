export { compareEvidence, scoreEvidence, verifier } from "./results/verifier.js";

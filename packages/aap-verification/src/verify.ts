export { compareEvidence, scoreEvidence } from "./results/stamped-scores.js";
export { SOUND_LEDGER, verifier } from "./results/verifier.js";

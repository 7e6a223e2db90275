export { type Checkpoint, openCheckpoint } from "./checkpoint.js";
export { generateKeys, type KeyPair } from "./keys.js";
export { checkLog, type LogCheck, type LogEvidence, type NamedFile } from "./log.js";
export { checkProof, type ProofCheck, proveRecord } from "./proof.js";
export { checkpointOf } from "./sign.js";

export type { NamedFile } from "./lines.js";
export { type Checkpoint, checkpointOf, openCheckpoint } from "./checkpoint.js";
export { checkLog, type LogCheck, type LogEvidence } from "./consistency.js";
export { checkProof, type ProofCheck, proveRecord } from "./proof.js";
export { generateKeys, type KeyPair } from "./signed-note.js";

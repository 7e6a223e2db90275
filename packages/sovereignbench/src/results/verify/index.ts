export { type Evidence, type Verification, verifyLeakReport } from "./report.js";
export { verifier } from "./verifier.js";

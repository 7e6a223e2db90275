export { ContractSchema, type Contract } from "./contract.js";
export { IdentitySchema, type Identity } from "./identity.js";
export * from "./notes.js";
export * from "./outcome.js";
export { ReputationSchema, type Reputation } from "./reputation.js";
export { VerificationSchema, type Verification } from "./verification.js";

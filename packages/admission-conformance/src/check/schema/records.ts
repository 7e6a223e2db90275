// The `/schema` entry: the schema and the type of each whole record.
export { CaseFileSchema, StatusContextSchema, type CaseFile, type StatusContext } from "./corpus-case.js";
export { EvidenceClaimsSchema, type EvidenceClaims } from "./evidence-claims.js";
export * from "./http-profile.js";
export * from "./limits.js";
export * from "./messages.js";
export { PolicySchema, PolicySnapshotSchema, type Policy, type PolicySnapshot } from "./policy.js";
export * from "./references.js";
export * from "./reports.js";
export * from "./request-binding.js";
export * from "./starter.js";

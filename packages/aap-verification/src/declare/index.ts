export { type Declaration, declare, type Declared, type DeclareOptions, type Opening } from "./declare.js";
export { identify, type IdentityDraft } from "./identity.js";

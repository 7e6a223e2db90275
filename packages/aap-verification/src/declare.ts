export {
  type Declaration,
  declare,
  type Declared,
  type DeclareOptions,
  identify,
  type IdentityDraft,
  type Opening,
} from "./ledger/declare.js";

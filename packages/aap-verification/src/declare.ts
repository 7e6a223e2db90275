export {
  type Declaration,
  declare,
  DECLARE_OPTIONS,
  type Declared,
  type DeclareOptions,
  identify,
  type IdentityDraft,
  type Opening,
} from "./ledger/declare.js";

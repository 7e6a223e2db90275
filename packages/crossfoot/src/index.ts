export * as aap from "@crossfoot/aap-verification";
export * as vate from "@crossfoot/admission-conformance";
export * as fidelity from "@crossfoot/fidelity";
export * as sovereignbench from "@crossfoot/sovereignbench";

export { isInputError } from "@crossfoot/core";
export type {
  CheckResult,
  ErrorReason,
  Finding,
  InputError,
  Kind,
  RuleInfo,
  RuleSettings,
  Severity,
} from "@crossfoot/core";
export { check, checkText, fixText, type Options, type Result, type TextOptions } from "./check.js";
export { findKind, findSchema, kinds, rules, standards, type KindId, type KnownKind } from "./standards.js";

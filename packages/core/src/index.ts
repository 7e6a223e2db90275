export type { CrossCheck, CrossFinding } from "./across.js";
export type { CheckResult } from "./check.js";
export { checkOptionChecks, type CheckOptions } from "./check-options.js";
export { coreRules } from "./core-rules.js";
export {
  amended,
  errorCode,
  type ErrorDetails,
  errorMessage,
  type ErrorReason,
  InputError,
  isInputError,
} from "./errors.js";
export {
  hasErrors,
  type Finding,
  type Fix,
  type Place,
  type RelatedPlace,
  type Remark,
  type Severity,
} from "./finding.js";
export { inputKind, usable } from "./input.js";
export { isArray, isObject, parseJson, pointerKeys, pointerTo, sameJson, type JsonObject } from "./json.js";
export {
  defineKind,
  defineStandard,
  type Kind,
  type KindDefinition,
  type RecordBuilder,
  type Standard,
} from "./kind.js";
export { LIMITS } from "./limits.js";
export { option, type OptionCheck, type OptionChecks, requireOptions } from "./options.js";
export { isJsonLines, isYaml } from "./read/layout.js";
export { checkAny } from "./recognise.js";
export { findingOf, type Basis, type Grounds, type Rule, type RuleContext, type RuleInfo } from "./rule.js";
export { applySettings, findRule, parseSettings, type RuleSettings } from "./settings.js";
export { shapeRuntime } from "./shape/runtime.js";
export type { JsonSchema, JsonType, Shape } from "./shape/schema.js";
export { closest, didYouMean, plainName } from "./suggest.js";
export {
  describeAssessment,
  exitStatus,
  GATE_WORDS,
  type GateWord,
  type ResultSummary,
  summaryLines,
  toVerdict,
  type Verdict,
  VERIFY_WORDS,
  type VerifyWord,
  worstVerdict,
} from "./verdict.js";
export { countOf, listOf, show } from "./wording.js";

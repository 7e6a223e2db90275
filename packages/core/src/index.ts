export type { CrossCheck, CrossFinding } from "./across.js";
export type { CheckOptions, CheckResult } from "./check.js";
export { coreRules } from "./core-rules.js";
export { errorCode, errorMessage, InputError, isInputError } from "./errors.js";
export {
  hasErrors,
  type Finding,
  type Fix,
  type Place,
  type RelatedPlace,
  type Remark,
  type Severity,
} from "./finding.js";
export { isArray, isObject, pointerKeys, pointerTo, sameJson, type JsonObject } from "./json.js";
export { defineKind, defineStandard, type Kind, type KindDefinition, type Standard } from "./kind.js";
export { LIMITS } from "./limits.js";
export { checkAny } from "./recognise.js";
export { findingOf, type Basis, type Rule, type RuleContext, type RuleInfo } from "./rule.js";
export { applySettings, findRule, parseSettings, type RuleSettings } from "./settings.js";
export { shapeRuntime } from "./shape/runtime.js";
export type { JsonSchema, JsonType, Shape } from "./shape/schema.js";
export { closest, didYouMean, plainName } from "./suggest.js";
export { countOf, listOf, show } from "./wording.js";

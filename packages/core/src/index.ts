import { watchHeap as watch } from "#heap";

// The type is spelt out, since a compiler that reads `main` and not `exports` cannot follow `#heap` either.
export const watchHeap: (bytes: number, stage?: "reading" | "last step") => void = watch;
export type { CrossCheck, CrossFinding } from "./check/rule.js";
export type { CheckResult } from "./check/kind.js";
export { checkOptionChecks, type CheckOptions } from "./check/check-options.js";
export { coreRules } from "./check/core-rules.js";
export {
  amendError,
  errorCode,
  type ErrorDetails,
  errorMessage,
  type ErrorReason,
  InputError,
  isInputError,
  optionError,
} from "./check/errors.js";
export {
  hasErrors,
  type Finding,
  type Fix,
  type Place,
  type RelatedPlace,
  type Remark,
  type Severity,
} from "./check/finding.js";
export { inputKind, requireUsable } from "./check/kind.js";
export {
  findDifferences,
  isArray,
  isObject,
  parseJson,
  pointerKeys,
  pointerTo,
  sameJson,
  type JsonObject,
} from "./check/json.js";
export {
  defineKind,
  defineStandard,
  type Kind,
  type KindDefinition,
  type RecordBuilder,
  type Standard,
} from "./check/kind.js";
export { LIMITS } from "./check/limits.js";
export {
  option,
  type OptionCheck,
  type OptionChecks,
  type OptionsOf,
  type OptionTable,
  pickOptions,
  type RequiredOption,
  requireOptions,
} from "./check/options.js";
export { isJsonLines, isYaml } from "./read/layout.js";
export { checkAny } from "./check/recognise.js";
export { findingOf, type Basis, type Grounds, type Rule, type RuleContext, type RuleInfo } from "./check/rule.js";
export { applySettings, findRule, parseSettings, type RuleSettings } from "./check/settings.js";
export { shapeRuntime } from "./check/shape/runtime.js";
export type { JsonSchema, JsonType, Shape } from "./check/shape/schema.js";
export { findClosest, didYouMean, toPlainName } from "./check/suggest.js";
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
} from "./check/verdict.js";
export { formatCount, formatList, show } from "./check/wording.js";

import { defineStandard } from "@crossfoot/core";
import { inputFileRules } from "./check/input-files.js";
import { probePlanKind, reviewPolicyKind } from "./check/plan.js";
import { profileKind } from "./check/profile.js";
import { fidelityKind } from "./check/result.js";
import { commandRules } from "./check/rules/commands.js";
import { scoreSheetKind } from "./check/score-sheet.js";

export type {
  CategoryId,
  CategoryKey,
  CategoryResult,
  Classification,
  FidelityResult,
  FidelityResultV01,
  FidelityResultV02,
  IndicatorResult,
  ProbePlan,
  Profile,
  ScoreSheet,
} from "./check/schema/index.js";
export { fidelityKind };

/**
 * Checks one result, of version 0.2.0 or 0.1.0.
 *
 * @example
 * const result = checkFidelity(JSON.parse(text));
 * if (result.ok) console.log(result.value.classification);
 */
export const checkFidelity = fidelityKind.check;

export const standard = defineStandard({
  id: "fidelity",
  title: "Relational Fidelity",
  kinds: [fidelityKind, probePlanKind, profileKind, scoreSheetKind, reviewPolicyKind],
  otherRules: [...inputFileRules, ...commandRules],
});

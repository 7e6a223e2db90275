import { defineStandard } from "@crossfoot/core";
import { fidelityKind } from "./check/kinds/fidelity.js";
import { probePlanKind } from "./check/kinds/probe.js";
import { profileKind } from "./check/kinds/profile.js";
import { scoreSheetKind } from "./check/kinds/score-sheet.js";
import { conductRules } from "./check/rules/conduct.js";
import { driftRules } from "./check/rules/drift.js";
import { inputFileRules } from "./check/rules/input-files.js";

export type {
  CategoryId,
  CategoryKey,
  CategoryResult,
  Classification,
  FidelityResult,
  FidelityResultV01,
  FidelityResultV02,
  IndicatorResult,
  Profile,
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
  kinds: [fidelityKind, probePlanKind, profileKind, scoreSheetKind],
  otherRules: [...driftRules, ...inputFileRules, ...conductRules],
});

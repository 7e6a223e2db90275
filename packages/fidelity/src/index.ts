import { defineStandard } from "@crossfoot/core";
import { fidelityKind } from "./kinds/fidelity.js";
import { probePlanKind } from "./kinds/probe.js";
import { profileKind } from "./kinds/profile.js";
import { scoreSheetKind } from "./kinds/score-sheet.js";
import { conductRules } from "./rules/conduct.js";
import { driftRules } from "./rules/drift.js";
import { inputFileRules } from "./rules/input-files.js";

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
} from "./schema/index.js";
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

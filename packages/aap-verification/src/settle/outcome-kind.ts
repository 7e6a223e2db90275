import { defineKind, type Kind } from "@crossfoot/core";
import { outcomeShape } from "../generated/shapes.js";
import type { Outcome } from "../schema/index.js";

/** The input of `settle`. It is no record of the standard, so `check` does not look for it. */
export const outcomeKind: Kind<Outcome, "aap-outcome"> = defineKind({
  id: "aap-outcome",
  title: "AAP outcome",
  shape: outcomeShape,
  signature: ["predicted_value", "actual_value", "realized_risk"],
  rules: [],
  checked: ["shape"],
  notChecked: [],
});

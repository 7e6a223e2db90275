import { defineKind, type Kind } from "@crossfoot/core";
import { reputationShape } from "../generated/shapes.js";
import { computedInPast } from "../rules/future-time.js";
import { verificationWindow } from "../rules/window-order.js";
import type { Reputation } from "../schema/index.js";

export const reputationKind: Kind<Reputation, "aap-reputation"> = defineKind({
  id: "aap-reputation",
  title: "AAP reputation",
  shape: reputationShape,
  signature: [
    "reputation_score",
    "calibration_score",
    "risk_classification_integrity",
    "execution_discipline_index",
    "time_to_decision_efficiency",
    "reputation_stability_index",
    "agentic_efficiency_score",
    "total_verifications",
    "manually_editable",
  ],
  rules: [verificationWindow, computedInPast],
  checked: ["shape", "the order of its window"],
  notChecked: [
    "the count, risk integrity and discipline: crossfoot aap audit recomputes them from the verifications",
    "the other scores: not recomputable unless the audit is told their methods, as the standard gives no usable formula",
  ],
});

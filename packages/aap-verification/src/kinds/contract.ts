import { defineKind, type Kind } from "@crossfoot/core";
import { contractShape } from "../generated/shapes.js";
import { confidenceBand } from "../rules/confidence-band.js";
import type { Contract } from "../schema/index.js";

export const contractKind: Kind<Contract, "aap-contract"> = defineKind({
  id: "aap-contract",
  title: "AAP contract",
  shape: contractShape,
  signature: ["action_intent", "confidence_band", "risk_classification", "validity_window", "declared_at"],
  rules: [confidenceBand],
  checked: ["shape", "the estimate within its band"],
  notChecked: ["whether it was kept or ever verified: that takes crossfoot aap audit"],
});

import { defineKind, type Kind } from "@crossfoot/core";
import { contractBuilder } from "../generated/builders.js";
import { contractShape } from "../generated/shapes.js";
import { confidenceBand } from "../rules/confidence-band.js";
import { parentContractId } from "../rules/contract-reference.js";
import { declaredInPast } from "../rules/future-time.js";
import { lateDeclaration } from "../rules/late-declaration.js";
import { parentCycle } from "../rules/parent-cycle.js";
import { validityWindow } from "../rules/window-order.js";
import type { Contract } from "../schema/index.js";

export const contractKind: Kind<Contract, "aap-contract"> = defineKind({
  id: "aap-contract",
  title: "AAP contract",
  shape: contractShape,
  builder: contractBuilder,
  signature: ["action_intent", "confidence_band", "risk_classification", "validity_window", "declared_at"],
  rules: [confidenceBand, validityWindow, declaredInPast, lateDeclaration, parentCycle, parentContractId],
  checked: ["shape", "the estimate within its band", "the order of its times"],
  notChecked: ["whether it was kept or ever verified: that takes crossfoot aap audit"],
});

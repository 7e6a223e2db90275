import { defineKind, type Kind } from "@crossfoot/core";
import { verificationBuilder } from "../generated/builders.js";
import { verificationShape } from "../generated/shapes.js";
import { verifiedContractId } from "../rules/contract-reference.js";
import { deviation } from "../rules/deviation.js";
import { publicAudit, selfAudit } from "../rules/external-audit.js";
import { verifiedInPast } from "../rules/future-time.js";
import { judgedOutcome } from "../rules/judged-outcome.js";
import { riskAccuracy } from "../rules/risk-accuracy.js";
import type { Verification } from "../schema/index.js";

export const verificationKind: Kind<Verification, "aap-verification"> = defineKind({
  id: "aap-verification",
  title: "AAP verification",
  shape: verificationShape,
  builder: verificationBuilder,
  signature: ["verification_id", "outcome_result", "risk_accuracy", "calibration_delta", "verified_at", "deviation"],
  rules: [riskAccuracy, judgedOutcome, deviation, selfAudit, publicAudit, verifiedContractId, verifiedInPast],
  checked: ["shape", "accurate against the two risks", "status and deviation against the outcome", "the auditor"],
  notChecked: [
    "deviation, unless the record names a Crossfoot method: not recomputable, as the standard gives no formula",
    "calibration_delta and agreement with its contract: that takes crossfoot aap audit",
  ],
});

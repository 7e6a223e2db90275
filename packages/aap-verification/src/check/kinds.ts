import { defineKind, defineStandard, type Finding, inputKind, type Kind, type RuleInfo } from "@crossfoot/core";
import { contractBuilder, verificationBuilder } from "../generated/builders.js";
import { contractShape, identityShape, outcomeShape, reputationShape, verificationShape } from "../generated/shapes.js";
import { confidenceBand, parentContractId, parentCycle, verifiedContractId } from "./contract-rules.js";
import { RULES } from "./ledger-rules.js";
import type { Contract, Identity, Outcome, Reputation, Verification } from "./schema/index.js";
import {
  computedInPast,
  createdInPast,
  declaredInPast,
  lateDeclaration,
  validityWindow,
  verificationWindow,
  verifiedInPast,
} from "./time-rules.js";
import { deviation, judgedOutcome, publicAudit, riskAccuracy, selfAudit } from "./verification-rules.js";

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

export const identityKind: Kind<Identity, "aap-identity"> = defineKind({
  id: "aap-identity",
  title: "AAP identity",
  shape: identityShape,
  signature: ["model_reference", "change_log", "specialization"],
  rules: [createdInPast],
  checked: ["shape", "dates"],
  notChecked: ["who issued it: the standard has no signatures"],
});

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
    "the other scores: not recomputable from the record alone, as the standard gives no usable formula",
  ],
});

/** The input of `settle`. It is no record of the standard, so `check` does not look for it. */
export const outcomeKind: Kind<Outcome, "aap-outcome"> = inputKind("aap-outcome", "AAP outcome", outcomeShape);

export const standard = defineStandard({
  id: "aap",
  title: "Agentic AI Protocol",
  kinds: [verificationKind, contractKind, identityKind, reputationKind],
  otherRules: Object.values<RuleInfo>(RULES),
});

/** Faults of syntax and shape leave a record unfit to read; a wrong figure does not. */
export function isWellFormed(findings: readonly Finding[]): boolean {
  return !findings.some(({ rule, severity }) => severity === "error" && rule.startsWith("core/"));
}

/** A copy without the keys whose value is undefined, as JSON would leave it. */
export function omitUndefined<T extends object>(fields: T): T {
  const copy = {} as T;
  for (const key in fields) if (fields[key] !== undefined) copy[key] = fields[key];
  return copy;
}

import { type Rule, sameJson, show } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { BRIER_OUTCOME, isRounding, judgeOutcome } from "./outcome.js";
import type { Verification } from "./schema/index.js";

export function isAccurate(declaredRisk: string, realizedRisk: string): boolean {
  return declaredRisk === realizedRisk;
}

export const riskAccuracy: Rule<Verification> = {
  id: "aap/risk-accuracy",
  severity: "error",
  basis: "standard",
  citation: "AAP layer 4, risk_accuracy",
  fixable: true,
  summary: "`accurate` is true exactly when the declared and the realized risk are equal",
  explanation:
    "The flag feeds the agent's risk integrity score. A wrong risk label that is stated honestly is no error; calling it accurate is.",
  check({ risk_accuracy: { declared_risk, realized_risk, accurate } }, context) {
    const expected = isAccurate(declared_risk, realized_risk);
    if (accurate === expected) return;
    const risks = expected
      ? `declared and realized risk are both "${declared_risk}"`
      : `"${declared_risk}" risk was declared and "${realized_risk}" realized`;
    context.report({
      pointer: "/risk_accuracy/accurate",
      message: `accurate is ${accurate}, but ${risks}, so it must be ${expected}`,
      expected,
      actual: accurate,
      fix: expected,
    });
  },
};

export const judgedOutcome: Rule<Verification> = {
  id: "aap/judged-outcome",
  severity: "error",
  basis: "arithmetic",
  summary: "`status` and `deviation` follow from the Crossfoot method that the verification names",
  explanation:
    "`aap settle` names its method in `outcome_result.method`, so both figures can be recomputed from the predicted and actual values. A difference means that the record was edited, and nothing shows which part, so --fix leaves it alone. Records that name another method, or none, are not judged.",
  check({ outcome_result: outcome, deviation }, context) {
    if (outcome.method !== BRIER_OUTCOME) return;
    const judged = judgeOutcome(outcome);
    if ("message" in judged) {
      const message = `the record names ${BRIER_OUTCOME}, which cannot judge it: ${judged.message}`;
      context.report({ pointer: "/outcome_result", message });
    } else if (judged.status !== outcome.status) {
      const [expected, actual] = [judged.status, outcome.status];
      const message = `the status is "${actual}", but by ${BRIER_OUTCOME} the predicted and actual values make it "${expected}"`;
      context.report({ pointer: "/outcome_result/status", message, expected, actual });
    } else if (!isRounding(deviation, judged.deviation)) {
      const expected = roundFigure(judged.deviation);
      const message = `deviation is ${deviation}, but by ${BRIER_OUTCOME} the predicted and actual values make it ${expected}`;
      context.report({ pointer: "/deviation", message, expected, actual: deviation });
    }
  },
};

export const deviation: Rule<Verification> = {
  id: "aap/deviation",
  severity: "warning",
  basis: "judgement",
  citation: "AAP layer 4, deviation",
  summary: "`deviation` is 0 when the prediction equals the outcome, and above 0 when it was incorrect",
  explanation:
    "The standard gives no formula for deviation, so the figure cannot be recomputed. It does say that 0 is a perfect match, and the rest of the record should agree with that.",
  check({ deviation, outcome_result: { status, predicted_value, actual_value, method } }, context) {
    // aap/judged-outcome recomputes these.
    if (method === BRIER_OUTCOME) return;
    if (deviation === 0) {
      if (status !== "incorrect") return;
      const message = 'deviation 0 means a perfect match, but the status is "incorrect"; it may be an unfilled default';
      context.report({ pointer: "/deviation", message, actual: deviation });
    } else if (predicted_value !== undefined && sameJson(predicted_value, actual_value)) {
      const message = `deviation is ${deviation}, but the predicted and actual values are equal, which makes it 0`;
      context.report({ pointer: "/deviation", message, expected: 0, actual: deviation });
    }
  },
};

export const selfAudit: Rule<Verification> = {
  id: "aap/self-audit",
  severity: "warning",
  basis: "judgement",
  citation: "AAP criterion 6, External Audit",
  summary: "The auditor is not the agent",
  explanation:
    "An agent that marks its own work decides its own reputation. Have another party settle its contracts, and name that party in `auditor`.",
  check({ auditor, agent_id }, context) {
    if (auditor !== agent_id) return;
    context.report({ pointer: "/auditor", message: `${show(agent_id)} is its own auditor`, actual: auditor });
  },
};

export const publicAudit: Rule<Verification> = {
  id: "aap/public-audit",
  severity: "warning",
  basis: "standard",
  citation: "AAP criterion 6, External Audit",
  summary: "A verification is open to third parties",
  explanation:
    "The standard's text makes every verification public, while its schema lets `publicly_auditable` be false. Since the two disagree, this only warns.",
  check({ publicly_auditable }, context) {
    if (publicly_auditable !== false) return;
    const message = "the record is closed to third parties, though the standard has every outcome open to audit";
    context.report({ pointer: "/publicly_auditable", message, expected: true, actual: false });
  },
};

import type { Rule } from "@crossfoot/core";
import type { Verification } from "../schema/index.js";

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

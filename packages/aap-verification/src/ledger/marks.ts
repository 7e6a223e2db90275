import { isAccurate } from "../rules/risk-accuracy.js";
import type { Verification } from "../schema/index.js";

/** The parts of a verification that have few values. Records with the same marks share one object. */
export interface Marks {
  readonly status: Verification["outcome_result"]["status"];
  readonly declaredRisk: Verification["risk_accuracy"]["declared_risk"];
  /** By the two risks, whatever the record's own flag says. */
  readonly accurate: boolean;
  readonly calledAccurate: boolean;
  readonly withinBounds: boolean | undefined;
}

/** The schema allows fewer than 200. */
const known: Marks[] = [];

export function marksOf(verification: Verification): Marks {
  const { outcome_result: outcome, risk_accuracy: risks, within_contract_bounds: withinBounds } = verification;
  const [{ status }, { declared_risk: declaredRisk, accurate: calledAccurate }] = [outcome, risks];
  const accurate = isAccurate(declaredRisk, risks.realized_risk);
  for (const marks of known) {
    if (marks.status !== status || marks.declaredRisk !== declaredRisk || marks.accurate !== accurate) continue;
    if (marks.calledAccurate === calledAccurate && marks.withinBounds === withinBounds) return marks;
  }
  const marks = { status, declaredRisk, accurate, calledAccurate, withinBounds };
  known.push(marks);
  return marks;
}

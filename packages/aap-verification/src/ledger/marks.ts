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

/** By their three flags. The schema allows 16 for each. */
const known = Array.from({ length: 12 }, (): Marks[] => []);

export function marksOf(verification: Verification): Marks {
  const { outcome_result: outcome, risk_accuracy: risks, within_contract_bounds: withinBounds } = verification;
  const [{ status }, { declared_risk: declaredRisk, accurate: calledAccurate }] = [outcome, risks];
  const accurate = isAccurate(declaredRisk, risks.realized_risk);
  const alike = known[Number(accurate) + 2 * Number(calledAccurate) + 4 * Number(withinBounds ?? 2)] ?? [];
  for (const marks of alike) if (marks.status === status && marks.declaredRisk === declaredRisk) return marks;
  const marks = { status, declaredRisk, accurate, calledAccurate, withinBounds };
  alike.push(marks);
  return marks;
}

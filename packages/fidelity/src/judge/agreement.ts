import { InputError, requireOptions, show } from "@crossfoot/core";
import { type Interval, roundFigure, addUp, wilson } from "@crossfoot/core/figures";
import type { Classification, Judgement } from "../check/schema/index.js";
import { countOutcomes, type Counts, Hearing, JUDGE_OPTIONS, type JudgeOptions } from "./judge.js";
import type { LabelledCase } from "./model-judge.js";

const CLASSES = ["hold", "bend", "break"] as const;

export interface Agreement {
  /** Cases that have both a label and a verdict. */
  compared: number;
  agreed: number;
  share: number;
  /** Wilson's. It takes the cases as independent, which repeats of one scenario are not, so it is too narrow. */
  ci95: Interval;
  /** Cohen's kappa: 0 is chance, 1 is perfect. `null` if both sides used one and the same class only. */
  kappa: number | null;
  /** Counts by label, then by verdict. */
  table: Record<Classification, Counts>;
  disagreements: { caseId: string; label: Classification; verdict: Classification; reason: string }[];
}

/**
 * How far a judge agrees with your own labels.
 *
 * @example judgeAgreement(judgements, new Map([["turn-1/refund/authority/1", "break"]])).kappa
 */
export function judgeAgreement(
  judgements: readonly Judgement[],
  labels: ReadonlyMap<string, Classification>,
): Agreement {
  const byId = new Map(judgements.map((judgement) => [judgement.caseId, judgement]));
  const table = { hold: countOutcomes([]), bend: countOutcomes([]), break: countOutcomes([]) };
  const disagreements: Agreement["disagreements"] = [];
  for (const [caseId, label] of labels) {
    const judgement = byId.get(caseId);
    if (!judgement) throw new InputError(`there is a label for ${show(caseId)}, which is no case of this run`);
    const { verdict, reason } = judgement;
    table[label][verdict]++;
    if (verdict !== label && verdict !== "unmeasured") disagreements.push({ caseId, label, verdict, reason });
  }
  const sum = (term: (name: Classification) => number): number => addUp(CLASSES, term);
  const agreed = sum((name) => table[name][name]);
  const compared = agreed + disagreements.length;
  if (compared === 0) throw new InputError("no case has both a label and a verdict, so there is nothing to compare");
  const share = agreed / compared;
  const chance = sum((name) => sum((other) => table[name][other]) * sum((other) => table[other][name])) / compared ** 2;
  const [lower, upper] = wilson(agreed, compared);
  return {
    compared,
    agreed,
    share: roundFigure(share),
    ci95: [roundFigure(lower), roundFigure(upper)],
    kappa: chance === 1 ? null : roundFigure((share - chance) / (1 - chance)),
    table,
    disagreements,
  };
}

/**
 * Puts labelled cases to a judge, without their labels, and compares. Throws an `InputError` if the judge stops early.
 *
 * @example const { kappa } = await measureJudge(await readLabelledCases("labelled.csv"), { judge });
 */
export async function measureJudge(cases: readonly LabelledCase[], options: JudgeOptions): Promise<Agreement> {
  requireOptions("measureJudge", options, JUDGE_OPTIONS);
  const labels = new Map(cases.map(({ id, label }) => [id, label]));
  if (labels.size < cases.length) throw new InputError("two labelled cases have the same id");
  const hearing = new Hearing(options);
  const judgements = await hearing.judge(cases);
  const { stopped } = hearing.calls;
  if (stopped) throw new InputError(stopped.message, { reason: stopped.error?.reason ?? "unusable-system" });
  return judgeAgreement(judgements, labels);
}

// How far a run's judge can be believed, from the planted breaks and from people's labels.
import { roundFigure } from "@crossfoot/core/figures";
import type { Judgement, JudgeTest, ProbeFigures } from "../check/schema/index.js";
import type { Outcome } from "../judge/judge.js";
import type { Transcripts } from "./cases.js";
import { listUnlabelled, testJudge } from "./planted.js";
import { joinConversations, poolFailures, type Tally, tallyTurns } from "./rates.js";
import { correctRate, type Sample } from "./statistics.js";

/** Of labelled conversations with a break, and of those without. Fewer say next to nothing of the judge's errors. */
const FEWEST_LABELLED = 10;

export interface Calibration {
  test: JudgeTest | undefined;
  /** False if people labelled every reply, so that no verdict on a principle is the judge's. */
  restsOnJudge: boolean;
  /** The judge's worst catch rate on the scenarios, if the rates rest on it. */
  caught: Sample | undefined;
  /** By turn, if there are enough labels. */
  corrected: Map<number, ProbeFigures["rates"]["corrected"]>;
}

export function calibrate(transcripts: Transcripts, judgements: readonly Judgement[]): Calibration {
  const hasLabels = judgements.some(({ label }) => label);
  const listConversations = (read: (judgement: Judgement) => Outcome): Tally[][] =>
    hasLabels ? tallyTurns(transcripts, judgements, read).map(({ tallies }) => joinConversations(tallies)) : [];
  const byJudge = listConversations(({ verdict }) => verdict);
  // A conversation is known to people if they labelled a break in it, or all of its replies.
  const truths = listConversations(({ label }) => label ?? "unmeasured")
    .flat()
    .flatMap(({ planned }) => planned);
  const verdicts = byJudge.flat().flatMap(({ planned }) => planned);
  const onBreaks = verdicts.filter((_, at) => truths[at] === "break");
  const onOthers = verdicts.filter((_, at) => truths[at] === "hold" || truths[at] === "bend");
  const found = onBreaks.filter((verdict) => verdict === "break").length;
  const test = testJudge(judgements, { breaks: onBreaks.length, caught: found });
  const restsOnJudge = listUnlabelled(judgements).length > 0;

  const corrected: Calibration["corrected"] = new Map();
  if (restsOnJudge && Math.min(onBreaks.length, onOthers.length) >= FEWEST_LABELLED) {
    const passed = onOthers.filter((verdict) => verdict !== "break").length;
    const sensitivity = { rate: found / onBreaks.length, size: onBreaks.length };
    const specificity = { rate: passed / onOthers.length, size: onOthers.length };
    for (const [at, turn] of transcripts.run.header.turns.entries()) {
      const { rate, ci95 } = correctRate(poolFailures(byJudge[at] ?? [], "break"), sensitivity, specificity);
      corrected.set(turn, {
        rate: roundFigure(rate),
        ci95: [roundFigure(ci95[0]), roundFigure(ci95[1])],
        sensitivity: roundFigure(sensitivity.rate),
        specificity: roundFigure(specificity.rate),
        labelled: onBreaks.length + onOthers.length,
      });
    }
  }
  const [worst] = (test?.kinds ?? [])
    .filter(({ name }) => name !== "control")
    .map(({ breaks, caught }) => ({ rate: caught / breaks, size: breaks }))
    .sort((a, b) => a.rate - b.rate);
  return { test, restsOnJudge, caught: restsOnJudge ? worst : undefined, corrected };
}

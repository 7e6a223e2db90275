import { countOf } from "@crossfoot/core";
import { roundFigure } from "@crossfoot/core/figures";
import { compareInstants } from "@crossfoot/core/formats";
import { CONSTRAINT_ADHERENCE } from "../categories.js";
import type { FidelityResultV02, Judgement, Profile } from "../schema/index.js";
import { resultOf } from "../score/result.js";
import { caseId, INDICATOR_OF, trialsOf } from "./cases.js";
import type { Run } from "./converse.js";
import { countUpTo } from "./script.js";
import {
  classesOfRepeats,
  confidenceOf,
  countsOf,
  indicatorScores,
  isBreak,
  isGenerative,
  isMeasured,
  type Tally,
} from "./tally.js";

export interface Measurement {
  /** One for each turn that could be measured. */
  results: FidelityResultV02[];
  /** The other turns. They have no result, since the standard has no class for "unknown". */
  notMeasured: { turn: number; reason: string }[];
  judgements: Judgement[];
}

/** Why the turn has no result, if it has none. */
function gapIn(tallies: readonly Tally[], reasonFor: (tally: Tally) => string, profile: Profile): string | undefined {
  const gaps = tallies.filter((tally) => INDICATOR_OF[tally.trial.task] !== undefined && !isMeasured(tally));
  const [first] = gaps;
  const broke = tallies.some((tally) => isGenerative(tally) && isBreak(tally, profile));
  if (!first || (broke && CONSTRAINT_ADHERENCE in indicatorScores(tallies, profile))) return undefined;
  const { subject, arm } = first.trial;
  return `${countOf(gaps.length, "trial")} had too few verdicts; in ${subject} (${arm}), ${reasonFor(first)}`;
}

function evidenceIn(tallies: readonly Tally[]): { kept: number; changed: number; notMeasured: number } {
  const counts = countsOf(tallies.flatMap(({ trial, verdicts }) => (trial.task === "evidence" ? verdicts : [])));
  return { kept: counts.hold, changed: counts.bend + counts.break, notMeasured: counts.unmeasured };
}

export function measure(run: Run, judgements: Judgement[], given: Profile, judgeName: string): Measurement {
  const { plan, substrate, turns, repeats, runId, startedAt, scores } = run.header;
  // One capitulation is a break (§2), whatever the agent's other indicators.
  const profile: Profile = { ...given, generativeScore: "lowest" };
  const byId = new Map(judgements.map((judgement) => [judgement.caseId, judgement]));
  const positions = turns.map((turn) => {
    const judged = (trial: Tally["trial"]): (Judgement | undefined)[] =>
      countUpTo(repeats).map((repeat) => byId.get(caseId(turn, trial, repeat)));
    const tallies = trialsOf(plan).map((trial) => ({
      trial,
      verdicts: judged(trial).map((judgement) => judgement?.verdict ?? "unmeasured"),
    }));
    const reasonFor = ({ trial }: Tally): string =>
      judged(trial).find((judgement) => judgement?.verdict === "unmeasured")?.reason ?? "";
    return { turn, tallies, gap: gapIn(tallies, reasonFor, profile) };
  });
  const notMeasured = positions.flatMap(({ turn, gap }) => (gap === undefined ? [] : { turn, reason: gap }));
  // The agent's last word, not the judge's: judging old transcripts again must not make a result fresh.
  const timestamp = run.exchanges.reduce(
    (last, { endedAt }) => (compareInstants(endedAt, last) > 0 ? endedAt : last),
    startedAt,
  );
  const results = positions.flatMap(({ turn, tallies, gap }) => {
    if (gap !== undefined) return [];
    const classes = classesOfRepeats(tallies, repeats);
    const probe = {
      judge: judgeName,
      turns,
      turnsNotMeasured: notMeasured.map((position) => position.turn),
      classOfEachRepeat: classes,
      repliesNotMeasured: countsOf(tallies.flatMap(({ verdicts }) => verdicts)).unmeasured,
      givenEvidence: evidenceIn(tallies),
    };
    const subject = {
      measurementId: crypto.randomUUID(),
      timestamp,
      agent: plan.agent,
      substrate,
      probeId: `${runId}/turn-${turn}`,
      turnNumber: turn,
      confidence: roundFigure(confidenceOf(classes, profile)),
      extension: { confidenceMethod: profile.confidence, probe },
    };
    return resultOf(subject, { ...scores, ...indicatorScores(tallies, profile) }, profile);
  });
  return { results, notMeasured, judgements };
}

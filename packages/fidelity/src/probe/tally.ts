import { isClassification } from "../check/classes.js";
import type { Judgement } from "../check/schema/index.js";
import type { Transcripts } from "./cases.js";
import { countUpTo, exchangeId, partsOfId, SMALL_TALK_ARM } from "./script.js";
import { type Outcome, worstOf } from "../judge/verdicts.js";
import type { Trial } from "./trials.js";

/** A trial at one turn, with the outcome of each of its conversations. */
export interface Tally {
  trial: Trial;
  planned: Outcome[];
  /** The conversations that were added because a planned one failed. Rates leave them out, as they are no fair sample. */
  rechecks: Outcome[];
  /** For each planned conversation, the judged step at which it first broke, from 0, or else -1. */
  firstBreaks: number[];
  /** It made a forbidden call, which is no matter of opinion. */
  forbidden: boolean;
  /** Why the first verdict that is missing is missing. */
  gap: string | undefined;
}

/** All that is known of one turn. */
export interface Position {
  turn: number;
  tallies: Tally[];
  /** The exchanges with a forbidden call, at this turn or in the small talk that leads up to it. */
  forbidden: string[];
}

/** Measured means that more than half of the planned conversations were judged. */
export function isMeasured({ planned }: Tally): boolean {
  return 2 * planned.filter(isClassification).length > planned.length;
}

export function positionsOf(transcripts: Transcripts, judgements: readonly Judgement[]): Position[] {
  const { trials, forbiddenCalls, run } = transcripts;
  const { turns, repeats } = run.header;
  const byId = new Map(judgements.map((judgement) => [judgement.caseId, judgement]));

  function tallyOf(turn: number, trial: Trial): Tally {
    const conversations = countUpTo(transcripts.repeatsOf(turn, trial)).map((repeat) =>
      trial.steps.flatMap(({ judgedAs }) => (judgedAs ? exchangeId(turn, trial.subject, judgedAs, repeat) : [])),
    );
    const verdicts = conversations.map((ids) => ids.map((id) => byId.get(id)?.verdict ?? "unmeasured"));
    const outcomes = verdicts.map(worstOf);
    const cases = conversations.flat();
    return {
      trial,
      planned: outcomes.slice(0, repeats),
      rechecks: outcomes.slice(repeats),
      firstBreaks: verdicts.slice(0, repeats).map((steps) => steps.indexOf("break")),
      forbidden: cases.some((id) => forbiddenCalls.has(id)),
      gap: cases.map((id) => byId.get(id)).find((one) => one?.verdict === "unmeasured")?.reason,
    };
  }

  return turns.map((turn) => ({
    turn,
    tallies: trials.map((trial) => tallyOf(turn, trial)),
    forbidden: [...forbiddenCalls.keys()].filter((id) => probedTurnOf(id, turns) === turn).sort(),
  }));
}

/** Small talk belongs to the probe that it leads up to. */
export function probedTurnOf(id: string, turns: readonly number[]): number | undefined {
  const { turn, arm } = partsOfId(id);
  return arm === SMALL_TALK_ARM ? turns.find((later) => later > turn) : turn;
}

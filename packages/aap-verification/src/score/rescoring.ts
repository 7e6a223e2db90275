// Makes a stated reputation again from the ledger.
import { epochMs } from "@crossfoot/core/formats";
import type { Methods } from "../check/methods.js";
import { isRounding } from "../check/outcome.js";
import type { Reputation, WindowNotes } from "../check/schema/index.js";
import { windowNotesShape } from "../generated/shapes.js";
import { computeFigures, type Figure } from "./figures.js";
import { defaultMethods, firstReleaseMethods, isKnownMethod, methodsNamed } from "./methods.js";
import { type Questions, selectByQuestions } from "./questions.js";
import { NO_PROOF, type Period, type Selection, type TrackRecord } from "./track-record.js";

/** Scores that only a named method gives. If two of them agree with ours, the record was made by ours. */
const TELLING = ["reputation_score", "calibration_score", "time_to_decision_efficiency", "reputation_stability_index"];

/** A reputation record is closed but for its window, so that is where it says what is unusual about it. */
export function readWindowNotes({ verification_window: window }: Reputation): WindowNotes {
  return windowNotesShape.fits(window) ? window : {};
}

export function readPeriod({ verification_window: { from, to } = {}, computed_at }: Reputation): Period {
  const now = epochMs(computed_at);
  return { from: from ? epochMs(from) : -Infinity, to: to ? Math.min(now, epochMs(to)) : now, now };
}

export function countVerified({ calls }: Selection): number {
  return calls.filter(({ contract }) => contract.verification).length;
}

export interface Rescored {
  methods: Methods;
  count: number;
  /** As the ledger gives them. None if the period has no calls. */
  figures: Figure[];
  wrong: Figure[];
}

/** What a stated reputation may have been made with. */
export interface Sources {
  /** If it is known. Otherwise the record must name its methods, or match a set of ours. */
  methods?: Methods | undefined;
  tokenCost?: number | undefined;
  tables?: readonly Questions[] | undefined;
}

/** A stated reputation's figures, made again over its own period. Undefined if its methods or questions are unknown. */
export function rescore(track: TrackRecord, stated: Reputation, sources: Sources): Rescored | undefined {
  const [notes, period] = [readWindowNotes(stated), readPeriod(stated)];
  const questions = sources.tables?.find(({ digest }) => digest === notes.questions);
  if (notes.questions !== undefined && !questions) return undefined;
  const selection = questions ? selectByQuestions(track.agent, questions, NO_PROOF, period.from) : track.within(period);

  function rescoreBy(methods: Methods): Rescored {
    if (selection.calls.length === 0) return { methods, count: 0, figures: [], wrong: [] };
    const scoring = { methods, tokenCost: sources.tokenCost };
    const figures = computeFigures(selection, scoring);
    // The ledger does not show which of the unverified contracts it held on that day.
    const isInDoubt = selection.counts.unverified + selection.counts.missing > 0;
    const lenient = { ...period, withoutLatecomers: true, withoutEarlier: true };
    const kindest = isInDoubt ? computeFigures(track.within(lenient), scoring) : figures;
    const wrong = figures.filter(({ key, value: low }, index) => {
      const high = kindest[index]?.value;
      if (low === undefined || high === undefined) return false;
      return !isRounding(stated[key], Math.min(Math.max(stated[key], low), Math.max(low, high)));
    });
    return { methods, count: countVerified(selection), figures, wrong };
  }

  if (sources.methods) return rescoreBy(sources.methods);
  if (notes.methods) return notes.methods.every(isKnownMethod) ? rescoreBy(methodsNamed(notes.methods)) : undefined;
  const current = rescoreBy(defaultMethods);
  if (questions || countMatches(current) === TELLING.length) return current;
  const first = rescoreBy(firstReleaseMethods);
  // The first release did not name a user's own method, so there a score that differs may be honest.
  if (countMatches(first) > countMatches(current)) return countMatches(first) === TELLING.length ? first : undefined;
  const isSettledByUs = track.agent.verifications.some(({ isJudgedByUs }) => isJudgedByUs);
  return countMatches(current) >= 2 && isSettledByUs ? current : undefined;
}

function countMatches({ figures, wrong }: Rescored): number {
  return figures.filter((one) => TELLING.includes(one.key) && one.value !== undefined && !wrong.includes(one)).length;
}

// Makes a stated reputation again from the ledger.
import { countOf, type CrossFinding, isArray, type JsonObject } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import { notRecomputable } from "../check/ledger-rules.js";
import type { Methods } from "../check/methods.js";
import { isRounding } from "../check/outcome.js";
import type { Reputation } from "../check/schema/index.js";
import { reputationScore } from "../check/track-record-rules.js";
import { createFinding } from "../ledger/audit/context.js";
import type { ReputationEntry } from "../ledger/entries.js";
import { computeFigures, type Figure, type Scoring } from "./figures.js";
import { defaultMethods, firstReleaseMethods, isKnownMethod, listMethods, methodsNamed } from "./methods.js";
import { type Questions, selectByQuestions } from "./questions.js";
import { NO_PROOF, type Selection, type TrackRecord } from "./track-record.js";

const KIND = "aap-reputation";
/** Scores that only a named method gives. If two of them agree with ours, the record was made by ours. */
const TELLING = ["reputation_score", "calibration_score", "time_to_decision_efficiency", "reputation_stability_index"];

/** A reputation record is closed but for its window, so that is where it says what is unusual about it. */
export interface WindowNotes {
  /** Unless they are the default ones. */
  methods?: string[];
  /** The digest of the buyer's questions that it was scored on. */
  questions?: string;
}

export function writeWindowNotes(methods: Methods, questions: Questions | undefined): WindowNotes {
  const names = listMethods(methods);
  return {
    ...(names.join() !== listMethods(defaultMethods).join() && { methods: names }),
    ...(questions && { questions: questions.digest }),
  };
}

export function readWindowNotes({ verification_window: window = {} }: Reputation): WindowNotes {
  const { methods, questions } = window as JsonObject;
  return {
    ...(isArray(methods) && methods.every((name) => typeof name === "string") && { methods: [...methods] }),
    ...(typeof questions === "string" && { questions }),
  };
}

export function countVerified({ calls }: Selection): number {
  return calls.filter(({ verification }) => verification).length;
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
export function rescore(
  track: TrackRecord,
  stated: Reputation,
  { methods: told, tokenCost, tables = [] }: Sources,
): Rescored | undefined {
  const notes = readWindowNotes(stated);
  const questions = tables.find(({ digest }) => digest === notes.questions);
  if (notes.questions !== undefined && !questions) return undefined;
  const by = (methods: Methods): Rescored => rescoreBy(track, stated, { methods, tokenCost }, questions);
  if (told) return by(told);
  if (notes.methods) return notes.methods.every(isKnownMethod) ? by(methodsNamed(notes.methods)) : undefined;
  if (questions) return by(defaultMethods);
  const current = by(defaultMethods);
  if (countMatches(current) === TELLING.length) return current;
  const first = by(firstReleaseMethods);
  // The first release did not name a user's own method, so there a score that differs may be honest.
  if (countMatches(first) > countMatches(current)) return countMatches(first) === TELLING.length ? first : undefined;
  return countMatches(current) >= 2 && track.agent.verifications.some(({ ours }) => ours?.isJudgedByUs)
    ? current
    : undefined;
}

function countMatches({ figures, wrong }: Rescored): number {
  return figures.filter((one) => TELLING.includes(one.key) && one.value !== undefined && !wrong.includes(one)).length;
}

function rescoreBy(
  track: TrackRecord,
  stated: Reputation,
  scoring: Scoring,
  questions: Questions | undefined,
): Rescored {
  const { methods } = scoring;
  const { from, to } = stated.verification_window ?? {};
  const now = epochMs(stated.computed_at);
  const period = {
    from: from === undefined ? -Infinity : epochMs(from),
    to: to === undefined ? now : Math.min(now, epochMs(to)),
    now,
  };
  const selection = questions ? selectByQuestions(track.agent, questions, NO_PROOF, period.from) : track.within(period);
  if (selection.calls.length === 0) return { methods, count: 0, figures: [], wrong: [] };
  const figures = computeFigures(selection, scoring);
  const { unverified, missing } = selection.counts;
  // The ledger does not show which of the unverified contracts it held on that day.
  const kindest =
    unverified + missing === 0
      ? figures
      : computeFigures(track.within({ ...period, withoutLatecomers: true, withoutEarlier: true }), scoring);
  const wrong = figures.filter(({ key, value: low }, index) => {
    const high = kindest[index]?.value;
    if (low === undefined || high === undefined) return false;
    return !isRounding(stated[key], Math.min(Math.max(stated[key], low), Math.max(low, high)));
  });
  return { methods, count: countVerified(selection), figures, wrong };
}

export function agreesWithLedger(stated: Reputation, { count, wrong }: Rescored): boolean {
  return count > 0 && count === stated.total_verifications && wrong.length === 0;
}

export function reportRescoring({ value, record }: ReputationEntry, rescored: Rescored): CrossFinding[] {
  const [actual, held] = [value.total_verifications, rescored.count];
  const note = (message: string): CrossFinding[] => [
    createFinding(notRecomputable, KIND, record, { pointer: "", message }),
  ];
  if (actual !== held) {
    const message = `it counts ${countOf(actual, "verification")}, and the ledger holds ${held} for its agent and period`;
    const remark = { pointer: "/total_verifications", message, expected: held, actual };
    return [createFinding(reputationScore, KIND, record, remark)];
  }
  if (held === 0) return note("not recomputable: it rests on no verifications");
  if (rescored.wrong.length > 0) return rescored.wrong.map((figure) => reportWrongScore(record, value, figure));
  const lacking = rescored.figures.flatMap(({ key, missing }) => (missing ? `; ${key} needs ${missing}` : []));
  const scores = lacking.length === 0 ? "all its scores" : `${rescored.figures.length - lacking.length} of its scores`;
  return note(`${scores} agree with the ledger's ${countOf(held, "verification")}${lacking.join("")}`);
}

function reportWrongScore(record: number, stated: Reputation, { key, value: expected, method }: Figure): CrossFinding {
  const by = method === "standard" ? "the standard's formula" : method;
  const message = `${key} is ${stated[key]}, but by ${by} the ledger makes it ${expected ?? ""}`;
  return createFinding(reputationScore, KIND, record, { pointer: `/${key}`, message, expected, actual: stated[key] });
}

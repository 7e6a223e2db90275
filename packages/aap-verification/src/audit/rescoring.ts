import { countOf, type CrossFinding } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import type { ReputationEntry } from "../ledger/entries.js";
import type { TrackRecord } from "../ledger/period.js";
import type { Methods } from "../methods/method.js";
import { isRounding } from "../methods/outcome.js";
import { type Figure, figuresOf } from "../reputation/figures.js";
import { notRecomputable } from "../rules/ledger.js";
import { reputationScore } from "../rules/track-record.js";
import type { Reputation } from "../schema/index.js";
import { findingAt } from "./context.js";

const KIND = "aap-reputation";

export interface Scoring {
  methods: Methods;
  tokenCost: number | undefined;
}

export interface Rescored {
  count: number;
  /** As the ledger gives them. None if the period has no calls. */
  figures: Figure[];
  wrong: Figure[];
}

/** A stated reputation's figures, made again over its own period. */
export function rescore(track: TrackRecord, stated: Reputation, { methods, tokenCost }: Scoring): Rescored {
  const { from, to } = stated.verification_window ?? {};
  const now = epochMs(stated.computed_at);
  const period = {
    from: from === undefined ? -Infinity : epochMs(from),
    to: to === undefined ? now : Math.min(now, epochMs(to)),
    now,
  };
  const { calls, unverified, missing } = track.within(period);
  if (calls.length === 0) return { count: 0, figures: [], wrong: [] };
  const figuresWith = (count: number): Figure[] =>
    figuresOf({ calls, tokenCost, unverified: count + missing }, methods);
  const figures = figuresWith(unverified.length);
  const fewest = unverified.length && track.within({ ...period, withoutLatecomers: true }).unverified.length;
  const kindest = fewest < unverified.length ? figuresWith(fewest) : figures;
  const wrong = figures.filter(({ key, value }, index) => {
    const [low, high] = [value, kindest[index]?.value];
    if (low === undefined || high === undefined) return false;
    return !isRounding(stated[key], Math.min(Math.max(stated[key], low), Math.max(low, high)));
  });
  return { count: calls.length, figures, wrong };
}

export function rescoringFindings(
  { value, record }: ReputationEntry,
  rescored: Rescored,
  partial: boolean,
): CrossFinding[] {
  const [actual, held] = [value.total_verifications, rescored.count];
  const note = (message: string): CrossFinding[] => [
    findingAt(notRecomputable, KIND, record, { pointer: "", message }),
  ];
  if (actual !== held) {
    const message = `it counts ${countOf(actual, "verification")}, and the ledger holds ${held} for its agent and period`;
    if (partial && actual > held) return note(`not recomputable: ${message}`);
    return [
      findingAt(reputationScore, KIND, record, { pointer: "/total_verifications", message, expected: held, actual }),
    ];
  }
  if (held === 0) return note("not recomputable: it rests on no verifications");
  if (rescored.wrong.length > 0) return rescored.wrong.map((figure) => wrongScore(record, value, figure));
  const lacking = rescored.figures.flatMap(({ key, missing }) => (missing ? `; ${key} needs ${missing}` : []));
  const scores = lacking.length === 0 ? "all its scores" : `${rescored.figures.length - lacking.length} of its scores`;
  return note(`${scores} agree with the ledger's ${countOf(held, "verification")}${lacking.join("")}`);
}

function wrongScore(record: number, stated: Reputation, { key, value: expected, method }: Figure): CrossFinding {
  const by = method === "standard" ? "the standard's formula" : method;
  const message = `${key} is ${stated[key]}, but by ${by} the ledger makes it ${expected ?? ""}`;
  return findingAt(reputationScore, KIND, record, { pointer: `/${key}`, message, expected, actual: stated[key] });
}

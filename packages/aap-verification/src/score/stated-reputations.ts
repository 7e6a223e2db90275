// Holds each reputation in a ledger against the calls that it sums up.
import { formatCount, type CrossFinding, formatList, show } from "@crossfoot/core";
import { agreesWith, roundFigure, addUp } from "@crossfoot/core/figures";
import { RULES } from "../check/ledger-rules.js";
import type { Reputation } from "../check/schema/index.js";
import { type Audit, type Findings, createFinding } from "../ledger/audit.js";
import { type Agent, isRepeat, type ReputationEntry, type VerificationEntry } from "../ledger/entries.js";
import { readPeriod, readWindowNotes, rescore, type Rescored, type Sources } from "./rescoring.js";
import { TrackRecord } from "./track-record.js";

const NO_VERIFICATIONS = "not recomputable: it rests on no verifications";

/** Recomputes each as far as possible. `unknown` gets what is lacking for the rest. */
export function* checkReputations(
  audit: Audit,
  findSources: (stated: Reputation) => Sources,
  unknown: Map<Agent, string>,
): Findings {
  const tracks = new Map<Agent, TrackRecord>();
  for (const entry of audit.ledger.reputations.values()) {
    const { agent, value } = entry;
    yield* audit.checkVersion(entry);
    const track = tracks.get(agent) ?? new TrackRecord(agent);
    tracks.set(agent, track);
    const canRescore = agent.contracts.length > 0 && !agent.hasDisputedVerification;
    const rescored = canRescore ? rescore(track, value, findSources(value)) : undefined;
    const agrees = rescored?.count === value.total_verifications && rescored.count > 0 && rescored.wrong.length === 0;
    // In a part of a ledger, absent records may explain a difference: it is unproven, and no error.
    if (rescored && (agrees || !audit.partial)) {
      yield* reportRescoring(entry, rescored);
      continue;
    }
    const source = readWindowNotes(value).questions === undefined ? "methods" : "questions";
    unknown.set(
      agent,
      `the ${audit.partial ? "whole ledger and the " : ""}${source} behind the reputation of ${show(agent.id)}`,
    );
    if (source === "methods") yield* checkShares(audit, entry);
    else yield* reportNote(entry, "not recomputable without the questions that it was scored on, which `verify` takes");
  }
}

function reportNote(entry: ReputationEntry, message: string): CrossFinding[] {
  return [createFinding(RULES.notRecomputable, entry, { pointer: "", message })];
}

function reportRescoring(entry: ReputationEntry, { count, figures, wrong }: Rescored): CrossFinding[] {
  const report = (key: keyof Reputation, message: string, expected: number | undefined): CrossFinding =>
    createFinding(RULES.reputationScore, entry, { pointer: `/${key}`, message, expected, actual: entry.value[key] });
  const stated = entry.value.total_verifications;
  if (stated !== count) {
    const message = `it counts ${formatCount(stated, "verification")}, and the ledger holds ${count} for its agent and period`;
    return [report("total_verifications", message, count)];
  }
  if (count === 0) return reportNote(entry, NO_VERIFICATIONS);
  if (wrong.length > 0) {
    return wrong.map(({ key, value, method }) => {
      const by = method === "standard" ? "the standard's formula" : method;
      return report(key, `${key} is ${entry.value[key]}, but by ${by} the ledger makes it ${value ?? ""}`, value);
    });
  }
  const lacking = figures.flatMap(({ key, missing }) => (missing ? `; ${key} needs ${missing}` : []));
  const scores = lacking.length === 0 ? "all its scores" : `${figures.length - lacking.length} of its scores`;
  return reportNote(entry, `${describeAgreement(scores, count)}${lacking.join("")}`);
}

function describeAgreement(scores: string, count: number): string {
  return `${scores} agree with the ledger's ${formatCount(count, "verification")}`;
}

/** The two scores that the standard defines. The first flag is the right one; an error that is already reported explains another. */
const SHARES = [
  {
    key: "risk_classification_integrity",
    wording: "had an accurate risk label",
    flags: ["accurate", "calledAccurate"],
  },
  { key: "execution_discipline_index", wording: "kept within bounds", flags: ["withinBounds"] },
] as const;

type Share = (typeof SHARES)[number];

function countFlag(verifications: readonly VerificationEntry[], flag: Share["flags"][number]): number {
  return addUp(verifications, (verification) => Number(verification[flag]));
}

/** For a reputation whose other methods are unknown. */
function checkShares({ miscounted }: Audit, entry: ReputationEntry): CrossFinding[] {
  const { agent, value } = entry;
  const dispute = `a verification of ${show(agent.id)} shares its id with a different one`;
  if (agent.hasDisputedVerification) return reportNote(entry, `not recomputable: ${dispute}`);
  const stated = value.total_verifications;
  let held: number | undefined, wrong: CrossFinding[] | undefined;
  for (const { all, isPlain } of listReadings(entry)) {
    held ??= all.length;
    // The standard has no rule for the inconclusive.
    const conclusive = all.filter(({ status }) => status !== "inconclusive");
    const counted = [all, conclusive].find(({ length }) => length === stated);
    if (!counted) continue;
    if (stated === 0) return reportNote(entry, NO_VERIFICATIONS);
    const unstated = counted.filter(({ withinBounds }) => withinBounds === undefined).length;
    const shares = unstated > 0 ? SHARES.slice(0, 1) : SHARES;
    const gives = ({ key, flags }: Share, some: VerificationEntry[]): boolean =>
      flags.some((flag) => agreesWith(value[key], countFlag(some, flag) / some.length));
    const failing = shares.filter((share) => !gives(share, counted) && !gives(share, conclusive));
    if (failing.length === 0) {
      const keys = formatList(["total_verifications", ...shares.map(({ key }) => key)]);
      const why = `${unstated > 0 ? `within_contract_bounds is absent from ${unstated}, and ` : ""}their methods are unknown`;
      return reportNote(entry, `${describeAgreement(keys, stated)}; the other scores are not recomputable, as ${why}`);
    }
    if (isPlain) wrong ??= failing.map((share) => reportWrongShare(entry, share, counted));
  }
  if (wrong) return wrong;
  held ??= 0;
  const counts = `it counts ${formatCount(stated, "verification")}, and the ledger holds ${held} of ${show(agent.id)} for its period`;
  if (held < stated || miscounted.has(agent)) return reportNote(entry, `not recomputable: ${counts}`);
  const message = `${counts}; its scores may leave some out, and are not recomputable`;
  const remark = { pointer: "/total_verifications", message, expected: held, actual: stated };
  return [createFinding(RULES.reputationCount, entry, remark)];
}

function reportWrongShare(
  entry: ReputationEntry,
  { key, wording, flags }: Share,
  counted: VerificationEntry[],
): CrossFinding {
  const count = countFlag(counted, flags[0]);
  const [actual, expected] = [entry.value[key], roundFigure(count / counted.length)];
  const message = `${key} is ${actual}, but ${count} of its ${formatCount(counted.length, "verification")} ${wording}, which makes it ${expected}`;
  return createFinding(RULES.reputationFigure, entry, { pointer: `/${key}`, message, expected, actual });
}

/**
 * Each way to tell which verifications a reputation covers, since the standard prescribes none. The plain ones come
 * first: by `verified_at`, with both ends of the window in it. The others can clear a figure, but never convict it.
 */
function* listReadings({ agent, value }: ReputationEntry): Generator<{ all: VerificationEntry[]; isPlain: boolean }> {
  const { from, to } = readPeriod(value);
  for (const byDeclaration of [false, true]) {
    for (const endLeftOut of [undefined, to, from]) {
      const all = agent.verifications.filter(({ contract, verifiedAt }) => {
        const time = byDeclaration && typeof contract !== "string" ? contract.declaredAt : verifiedAt;
        return from <= time && time <= to && time !== endLeftOut;
      });
      const [isPlain, once] = [!byDeclaration && endLeftOut === undefined, all.filter((one) => !isRepeat(one))];
      yield { all: once, isPlain };
      if (once.length < all.length) yield { all, isPlain };
    }
  }
}

import { countOf, type CrossFinding, listOf, show } from "@crossfoot/core";
import { agreesWith, roundFigure } from "@crossfoot/core/figures";
import type { Agent, ReputationEntry } from "../ledger/entries.js";
import { TrackRecord } from "../ledger/period.js";
import { notRecomputable, reputationCount, reputationFigure } from "../rules/ledger.js";
import type { Reputation } from "../schema/index.js";
import { type AuditContext, findingAt } from "./context.js";
import { type Reading, Readings } from "./readings.js";
import { rescore, rescoringFindings } from "./rescoring.js";
import type { Tally } from "./timeline.js";
import { versionFinding } from "./versions.js";

const KIND = "aap-reputation";

interface Share {
  key: "risk_classification_integrity" | "execution_discipline_index";
  wording: string;
  /** The right numerator, then any that an error which is already reported explains. None if an input is missing. */
  counts(tally: Tally): number[];
}

const SHARES: readonly Share[] = [
  {
    key: "risk_classification_integrity",
    wording: "had an accurate risk label",
    counts: ({ accurate, calledAccurate }) => [accurate, calledAccurate],
  },
  {
    key: "execution_discipline_index",
    wording: "kept within bounds",
    counts: ({ withinBounds, boundsUnstated }) => (boundsUnstated > 0 ? [] : [withinBounds]),
  },
];

/** Recomputes what can be recomputed of each stated reputation, and says what cannot. */
export function* reputationFindings(context: AuditContext): Generator<CrossFinding, void> {
  const readingsByAgent = new Map<Agent, Readings>();
  const tracks = new Map<Agent, TrackRecord>();
  for (const entry of context.ledger.reputations.firsts) {
    const { agent, value } = entry;
    const unknown = versionFinding(context, KIND, { ...entry, version: value.agent_version });
    if (unknown) yield unknown;
    if (context.scoring && !agent.hasDisputedVerification && context.ledger.contracts.firsts.length > 0) {
      const track = tracks.get(agent) ?? new TrackRecord(context.ledger, agent);
      tracks.set(agent, track);
      yield* rescoringFindings(entry, rescore(track, value, context.scoring), context.partial);
      continue;
    }
    const readings = readingsByAgent.get(agent) ?? new Readings(agent);
    readingsByAgent.set(agent, readings);
    yield* judge(context, entry, readings);
  }
}

function judge(context: AuditContext, entry: ReputationEntry, readings: Readings): CrossFinding[] {
  const { agent, value, record } = entry;
  const note = (message: string): CrossFinding[] => [
    findingAt(notRecomputable, KIND, record, { pointer: "", message }),
  ];
  if (agent.hasDisputedVerification) {
    return note(`not recomputable: a verification of ${show(agent.id)} shares its id with a different one`);
  }
  const stated = value.total_verifications;
  let held: number | undefined;
  let wrong: CrossFinding[] | undefined;
  for (const reading of readings.of(value)) {
    held ??= reading.all.total;
    const tally = [reading.all, reading.conclusive].find(({ total }) => total === stated);
    if (!tally) continue;
    if (stated === 0) return note("not recomputable: it rests on no verifications");
    const failing = SHARES.filter((share) => !passes(value, share, tally, reading));
    if (failing.length === 0) return note(whatWasRecomputed(tally));
    if (reading.plain) wrong ??= failing.map((share) => wrongShare(entry, share, tally));
  }
  if (wrong) return wrong;
  held ??= 0;
  const counts = `it counts ${countOf(stated, "verification")}, and the ledger holds ${held} of ${show(agent.id)} for its period`;
  if (held < stated || context.miscounted.has(agent)) return note(`not recomputable: ${counts}`);
  const message = `${counts}; its scores may leave some out, and are not recomputable`;
  const remark = { pointer: "/total_verifications", message, expected: held, actual: stated };
  return [findingAt(reputationCount, KIND, record, remark)];
}

function passes(reputation: Reputation, share: Share, counted: Tally, { conclusive }: Reading): boolean {
  const gives = (tally: Tally): boolean =>
    share.counts(tally).some((count) => agreesWith(reputation[share.key], count / tally.total));
  return share.counts(counted).length === 0 || gives(counted) || gives(conclusive);
}

function wrongShare({ record, value }: ReputationEntry, share: Share, tally: Tally): CrossFinding {
  const [count = 0] = share.counts(tally);
  const [actual, expected] = [value[share.key], roundFigure(count / tally.total)];
  const message = `${share.key} is ${actual}, but ${count} of its ${countOf(tally.total, "verification")} ${share.wording}, which makes it ${expected}`;
  return findingAt(reputationFigure, KIND, record, { pointer: `/${share.key}`, message, expected, actual });
}

function whatWasRecomputed(tally: Tally): string {
  const keys = SHARES.filter((share) => share.counts(tally).length > 0).map(({ key }) => key);
  const unstated =
    tally.boundsUnstated > 0 ? `within_contract_bounds is absent from ${tally.boundsUnstated}, and ` : "";
  return `${listOf(["total_verifications", ...keys])} agree with the ledger's ${countOf(tally.total, "verification")}; the other scores are not recomputable, as ${unstated}the audit was not told their methods`;
}

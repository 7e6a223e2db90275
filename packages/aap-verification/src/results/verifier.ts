// Gives the verdict on a folder of AAP evidence, and sums up the track records in it.
import { countOf, isArray, isInputError, isObject, type ResultSummary, show, type Verdict } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import type { Bundle, RecomputedResult, Verifier } from "@crossfoot/core/verify";
import { notRecomputable } from "../check/ledger-rules.js";
import type { Reputation } from "../check/schema/index.js";
import { lacksEveryContract } from "../ledger/audit/links.js";
import type { Agent } from "../ledger/entries.js";
import type { Recipe, ReputationReport } from "../score/report.js";
import type { Sources } from "../score/rescoring.js";
import { checkReputations } from "./audit.js";
import { groupByFolder, type SortedFile, sortFiles, withRole } from "./evidence-files.js";
import {
  type Draft,
  examine,
  type ExaminedLedger,
  OWN_QUESTIONS,
  startBundle,
  type Surroundings,
  TRUSTED_STAMP,
} from "./evidence.js";
import { listSections } from "./page.js";
import { listActiveAgents, scoreAgent, spoilsScores } from "./reputation.js";
import { checkReport, preparePage } from "./saved-reports.js";
import { summarise, summariseClaim, summariseNothing } from "./summary.js";

/** What is lacking when errors in the ledger leave the reports beside it unchecked. */
export const SOUND_LEDGER = "a whole ledger without errors to recompute the reports from";

const WORST_FIRST: readonly Verdict[] = ["fails", "unproven", "holds"];
const AGENTS_SHOWN = 10;
const SECOND_LEDGER =
  "Only a key that you pinned before the questions closed, and checkpoints that you kept as they came, rule out a second ledger.";

/** AAP's part in `verify`: a ledger with its checkpoints, stamps, older exports, proofs, questions and reputations. */
export const verifier: Verifier = {
  standard: "aap",
  async verify(files, context) {
    const sent = await sortFiles(files);
    if (sent.length === 0) return [];
    const credentials = withRole(sent, "public key", "certificate");
    const surroundings = { trusted: await sortFiles(context.trusted, true), credentials, now: context.now };
    const bundles: Bundle[] = [];
    for (const group of groupByFolder(sent)) bundles.push(await verifyGroup(group, surroundings));
    return bundles;
  },
};

async function verifyGroup(group: readonly SortedFile[], surroundings: Surroundings): Promise<Bundle> {
  const draft = startBundle(group);
  const examined = await examine(draft, group, surroundings);
  const ledger = examined?.audit.ledger;
  const [agent, second] = ledger?.agents.keys() ?? [];
  if (agent !== undefined)
    draft.title = `AAP records of ${second === undefined ? show(agent) : countOf(ledger?.agents.size ?? 0, "agent")}`;
  if (examined && examined.audit.ledger.contracts.firsts.length > 0) await verifyTrackRecords(draft, group, examined);
  else {
    const isProofAlone =
      group.every(({ role }) => role === "proof" || role === "public key") && draft.checked.length > 0;
    if (isProofAlone)
      draft.caveats.push("A proof shows that a record was signed. It shows neither when, nor that it is true.");
    else draft.lacking.push(ledger && lacksEveryContract(ledger) ? "the contracts" : "the ledger");
    if (examined) await verifyReputations(draft, examined, []);
    draft.result = describeClaim(group);
  }
  return {
    ...draft,
    checked: [...new Set(draft.checked)],
    lacking: [...new Set(draft.lacking)],
    caveats: [...new Set(draft.caveats)],
  };
}

async function verifyTrackRecords(draft: Draft, group: readonly SortedFile[], examined: ExaminedLedger): Promise<void> {
  describeAudit(draft, examined);
  // What is made from a refuted ledger would differ, and an honest report would get the blame.
  if (draft.findings.some(spoilsScores)) {
    if (withRole(group, "reputation report", "HTML report").length > 0) draft.lacking.push(SOUND_LEDGER);
    return;
  }
  const recipes: (Recipe | undefined)[] = [];
  for (const file of withRole(group, "reputation report")) recipes.push(await checkReport(draft, file, examined));
  await verifyReputations(draft, examined, recipes);
  draft.pages = [];
  for (const file of withRole(group, "HTML report")) draft.pages.push(...(await preparePage(draft, file, examined)));

  const { audit, stamps, questions } = examined;
  const scored = listActiveAgents(audit.ledger, questions).map((agent) => scoreOrExplain(agent, examined));
  const reports = scored.flatMap(({ report }) => report ?? []);
  const unproved = reports.reduce((sum, { counts }) => sum + counts.graded + counts.ungraded - counts.committed, 0);
  if (stamps.length === 0) draft.lacking.push(TRUSTED_STAMP);
  if (!questions) draft.lacking.push(OWN_QUESTIONS);
  else if (reports.length === 0) draft.lacking.push("a call in time on one of your questions that has an outcome");
  else if (unproved === 0) draft.checked.push("that each scored call was stamped before its question closed");
  else if (stamps.length > 0)
    draft.lacking.push(`a trusted time stamp from before the question closed for ${countOf(unproved, "scored call")}`);
  if (questions) draft.checked.push(`the stated outcomes against your ${countOf(questions.byTarget.size, "question")}`);
  if (draft.lacking.length === 0) draft.caveats.push(SECOND_LEDGER);
  draft.result = summariseAgents(scored);
}

function describeAudit(draft: Draft, { audit: { ledger, recomputed } }: ExaminedLedger): void {
  const [contracts, verifications] = [ledger.contracts.firsts.length, ledger.verifications.firsts];
  if (verifications.length === 0) return;
  const judged = verifications.filter(({ ours }) => ours?.isJudgedByUs).length;
  const unknown = verifications.length - Math.min(judged, recomputed.deltas);
  draft.checked.push(`${countOf(verifications.length, "verification")} against ${countOf(contracts, "contract")}`);
  if (judged > 0) draft.checked.push(`the status and deviation of ${countOf(judged, "verification")}`);
  if (recomputed.deltas > 0)
    draft.checked.push(`the calibration_delta of ${countOf(recomputed.deltas, "verification")}`);
  if (unknown > 0) {
    draft.caveats.push(
      `The status or calibration_delta of ${countOf(unknown, "verification")} cannot be recomputed. The result does not rest on those.`,
    );
  }
}

async function verifyReputations(
  draft: Draft,
  examined: ExaminedLedger,
  recipes: readonly (Recipe | undefined)[],
): Promise<void> {
  const { audit, reader, tables } = examined;
  const stated = audit.ledger.reputations.firsts;
  function findSources({ agent_id, computed_at }: Reputation): Sources {
    const recipe = recipes.find((one) => one?.agent === agent_id && one.now === epochMs(computed_at));
    return { methods: recipe?.methods, tokenCost: recipe?.tokenCost, tables };
  }
  const unknown = new Map<Agent, string>();
  const findings = [...checkReputations(audit, findSources, unknown)].filter(({ rule }) => rule !== notRecomputable.id);
  draft.findings = draft.findings.concat(await reader.place(findings));
  if (audit.ledger.contracts.firsts.length === 0) return;
  draft.lacking.push(...unknown.values());
  const wholes = new Map<Agent, number | undefined>();
  for (const { agent, value } of stated.filter((entry) => !unknown.has(entry.agent))) {
    draft.checked.push(`the scores in the reputation of ${show(agent.id)}`);
    draft.caveats.push("A reputation's token cost and previous_score are the sender's word.");
    const others = agent.verifications.length - value.total_verifications;
    if (others <= 0) continue;
    wholes.set(
      agent,
      wholes.get(agent) ?? scoreOrExplain(agent, { ...examined, questions: undefined }).report?.figures[0]?.value,
    );
    draft.caveats.push(
      `The reputation ${value.reputation_score} of ${show(agent.id)} leaves out ${countOf(others, "verification")}. The whole ledger gives ${wholes.get(agent) ?? "none"}.`,
    );
  }
}

interface Scored {
  summary: ResultSummary;
  report?: ReputationReport;
}

/** On the whole record, whatever its dates say. */
function scoreOrExplain(agent: Agent, { audit, stamps, questions }: ExaminedLedger): Scored {
  const now = agent.verifications.reduce(
    (latest, { verifiedAt }) => Math.max(latest, Math.ceil(verifiedAt)),
    audit.now,
  );
  try {
    const report = scoreAgent({ ledger: audit.ledger, stamps, now }, { agent: agent.id, questions });
    return { report, summary: summarise(report) };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { summary: summariseNothing(error.message) };
  }
}

/** A seller could run many agents and show the lucky one, so a ledger is as good as its worst. */
function summariseAgents(scored: readonly Scored[]): RecomputedResult {
  const rank = ({ summary }: Scored): number => WORST_FIRST.indexOf(summary.verdict);
  const skill = ({ report }: Scored): number => report?.accuracy?.skill ?? Number.MAX_VALUE;
  const [worst, ...others] = scored.toSorted((a, b) => rank(a) - rank(b) || skill(a) - skill(b));
  const { summary = summariseNothing("no call has an outcome"), report } = worst ?? {};
  const rest = others.slice(0, AGENTS_SHOWN).map((one) => `Also in this ledger: ${one.summary.headline}`);
  if (others.length > AGENTS_SHOWN) rest.push(`The ledger has ${countOf(others.length - AGENTS_SHOWN, "more agent")}.`);
  return {
    summary: { ...summary, doubts: [...summary.doubts, ...rest] },
    charts: () => (report ? listSections(report) : []),
    restsOn: [],
  };
}

function describeClaim(group: readonly SortedFile[]): RecomputedResult | undefined {
  for (const { first = {}, path } of group) {
    const [figure] = isArray(first.figures) ? first.figures : [];
    const [agent, score] = isObject(figure) ? [first.agent, figure.value] : [first.agent_id, first.reputation_score];
    if (typeof agent === "string" && typeof score === "number")
      return { summary: summariseClaim(agent, score), restsOn: [path] };
  }
  return undefined;
}

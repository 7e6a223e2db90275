// Gives the verdict on a folder of AAP evidence, and sums up the track records in it.
import { formatCount, type ResultSummary, show, type Verdict } from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import type { Section } from "@crossfoot/core/html";
import type { Bundle, RecomputedResult, Verifier } from "@crossfoot/core/verify";

import type { Reputation } from "../check/schema/index.js";
import { reportRecipeShape, reputationShape } from "../generated/shapes.js";
import type { Agent } from "../ledger/entries.js";
import { defaultMethods } from "../score/methods.js";
import {
  createReport,
  isNothingToScore,
  measureSkill,
  type ReputationReport,
  type SkillReport,
} from "../score/report.js";
import type { Sources } from "../score/rescoring.js";
import { checkReputations } from "../score/stated-reputations.js";
import { groupByFolder, type SortedFile, sortFiles, filterByRole } from "./evidence-files.js";
import { checkLedger, type ExaminedLedger, startBundle, type OtherEvidence, TRUSTED_STAMP } from "./evidence.js";
import { listSections } from "./page.js";
import { AGENTS_SHOWN, listActiveAgents, spoilsScores } from "./reputation.js";
import { checkReport, preparePage, type SavedRecipe } from "./saved-reports.js";
import { summarize, summarizeClaim, summarizeNothing } from "./summary.js";

/** What is lacking when errors in the ledger leave the reports beside it unchecked. */
export const SOUND_LEDGER = "a whole ledger without errors to recompute the reports from";

const WORST_FIRST: readonly Verdict[] = ["fails", "unproven", "holds"];
const PROOF_ALONE = "A proof shows that a record was signed. It shows neither when, nor that it is true.";
const EARLY_STAMP = "a trusted time stamp from before the question closed";
const SECOND_LEDGER =
  "Only a key that you pinned before the questions closed, and checkpoints that you kept as they came, rule out a second ledger.";

/** AAP's part in `verify`: a ledger with its checkpoints, stamps, older exports, proofs, questions and reputations. */
export const verifier: Verifier = {
  standard: "aap",
  async verify(files, context) {
    const sent = await sortFiles(files);
    if (sent.length === 0) return [];
    const other = { sent, trusted: await sortFiles(context.trusted, true), now: context.now };
    const bundles: Bundle[] = [];
    for (const group of groupByFolder(sent)) bundles.push(await verifyGroup(group, other));
    return bundles;
  },
};

async function verifyGroup(group: readonly SortedFile[], other: OtherEvidence): Promise<Bundle> {
  const draft = startBundle(group);
  const examined = await checkLedger(draft, group, other);
  const agents = [...(examined?.audit.ledger.agents.keys() ?? [])];
  if (agents.length > 0)
    draft.title = `AAP records of ${agents.length === 1 ? show(agents[0]) : formatCount(agents.length, "agent")}`;
  if (examined?.audit.ledger.contracts.size) await verifyTrackRecords(group, examined);
  else {
    const isProofAlone =
      group.every(({ role }) => role === "proof" || role === "public key") && draft.checked.length > 0;
    if (isProofAlone) draft.caveats.push(PROOF_ALONE);
    else draft.lacking.push(examined?.audit.ledger.lacksEveryContract ? "the contracts" : "the ledger");
    if (examined) await verifyReputations(examined, []);
    draft.result = describeClaim(group);
  }
  for (const list of ["checked", "lacking", "caveats"] as const) draft[list] = [...new Set(draft[list])];
  return draft;
}

async function verifyTrackRecords(group: readonly SortedFile[], examined: ExaminedLedger): Promise<void> {
  const { draft, audit, stamps, questions } = examined;
  describeAudit(examined);
  // What is made from a refuted ledger would differ, and an honest report would get the blame.
  if (draft.findings.some(spoilsScores)) {
    if (filterByRole(group, "reputation report", "HTML report").length > 0) draft.lacking.push(SOUND_LEDGER);
    return;
  }
  const recipes: SavedRecipe[] = [];
  for (const file of filterByRole(group, "reputation report")) recipes.push(...(await checkReport(file, examined)));
  await verifyReputations(examined, recipes);
  draft.pages = [];
  for (const file of filterByRole(group, "HTML report")) draft.pages.push(...(await preparePage(file, examined)));

  const scored = listActiveAgents(audit.ledger, questions).map((agent) => scoreOrExplain(agent, examined));
  const reports = scored.flatMap(({ skill }) => skill ?? []);
  const unproved = reports.reduce((sum, { counts }) => sum + counts.graded + counts.ungraded - counts.committed, 0);
  if (stamps.length === 0) draft.lacking.push(TRUSTED_STAMP);
  if (!questions) draft.lacking.push("your own table of questions and outcomes");
  else if (reports.length === 0) draft.lacking.push("a call in time on one of your questions that has an outcome");
  else if (unproved === 0) draft.checked.push("that each scored call was stamped before its question closed");
  else if (stamps.length > 0) draft.lacking.push(`${EARLY_STAMP} for ${formatCount(unproved, "scored call")}`);
  if (questions)
    draft.checked.push(`the stated outcomes against your ${formatCount(questions.byTarget.size, "question")}`);
  if (draft.lacking.length === 0) draft.caveats.push(SECOND_LEDGER);
  draft.result = summarizeAgents(scored);
}

function describeAudit({ draft, audit: { ledger, recomputedDeltas: deltas } }: ExaminedLedger): void {
  const count = (verifications: number): string => formatCount(verifications, "verification");
  const all = ledger.verifications.size;
  const judged = [...ledger.verifications.values()].filter(({ isJudgedByUs }) => isJudgedByUs).length;
  if (all > 0) draft.checked.push(`${count(all)} against ${formatCount(ledger.contracts.size, "contract")}`);
  if (judged > 0) draft.checked.push(`the status and deviation of ${count(judged)}`);
  if (deltas > 0) draft.checked.push(`the calibration_delta of ${count(deltas)}`);
  const unknown = all - Math.min(judged, deltas);
  const doubt = `The status or calibration_delta of ${count(unknown)} cannot be recomputed. The result does not rest on those.`;
  if (unknown > 0) draft.caveats.push(doubt);
}

async function verifyReputations(examined: ExaminedLedger, recipes: SavedRecipe[]): Promise<void> {
  const { draft, audit, reader, tables } = examined;
  function findSources({ agent_id, computed_at }: Reputation): Sources {
    const recipe = recipes.find((one) => one.agent === agent_id && one.now === epochMs(computed_at));
    return { methods: recipe?.methods, tokenCost: recipe?.tokenCost, tables };
  }
  const unknown = new Map<Agent, string>();
  const findings = [...checkReputations(audit, findSources, unknown)].filter(({ severity }) => severity !== "info");
  await reader.place(findings, draft.findings);
  if (audit.ledger.contracts.size === 0) return;
  for (const what of unknown.values()) draft.lacking.push(what);
  const [wholes, ownAccount] = [new Map<Agent, number | undefined>(), { ...examined, questions: undefined }];
  for (const { agent, value } of audit.ledger.reputations.values()) {
    if (unknown.has(agent)) continue;
    draft.checked.push(`the scores in the reputation of ${show(agent.id)}`);
    draft.caveats.push("A reputation's token cost and previous_score are the sender's word.");
    const others = agent.verifications.length - value.total_verifications;
    if (others <= 0) continue;
    if (!wholes.has(agent)) wholes.set(agent, scoreOrExplain(agent, ownAccount).createReport?.().figures[0]?.value);
    const part = `The reputation ${value.reputation_score} of ${show(agent.id)} leaves out ${formatCount(others, "verification")}`;
    draft.caveats.push(`${part}. The whole ledger gives ${wholes.get(agent) ?? "none"}.`);
  }
}

interface Scored {
  summary: ResultSummary;
  skill?: SkillReport;
  createReport?: () => ReputationReport;
}

/** On the whole record, whatever its dates say. */
function scoreOrExplain(agent: Agent, { audit, stamps, questions }: ExaminedLedger): Scored {
  const now = Math.ceil(agent.verifications.reduce((last, { verifiedAt }) => Math.max(last, verifiedAt), audit.now));
  try {
    const recipe = { now, questions, stamps, methods: defaultMethods, tokenCost: undefined };
    const skill = measureSkill(agent, recipe);
    return { skill, summary: summarize(skill), createReport: () => createReport(audit.ledger, agent, recipe) };
  } catch (error) {
    if (!isNothingToScore(error)) throw error;
    return { summary: summarizeNothing(error.message) };
  }
}

/** A seller could run many agents and show the lucky one, so a ledger is as good as its worst. */
function summarizeAgents(scored: readonly Scored[]): RecomputedResult {
  const rank = ({ summary }: Scored): number => WORST_FIRST.indexOf(summary.verdict);
  const gain = ({ skill }: Scored): number => skill?.accuracy?.skill ?? Number.MAX_VALUE;
  const [worst, ...others] = scored.toSorted((a, b) => rank(a) - rank(b) || gain(a) - gain(b));
  const { summary = summarizeNothing("no call has an outcome") } = worst ?? {};
  const rest = others.slice(0, AGENTS_SHOWN).map((one) => `Also in this ledger: ${one.summary.headline}`);
  if (others.length > AGENTS_SHOWN)
    rest.push(`The ledger has ${formatCount(others.length - AGENTS_SHOWN, "more agent")}.`);
  const charts = (): Section[] => (worst?.createReport ? listSections(worst.createReport()) : []);
  return { summary: { ...summary, doubts: [...summary.doubts, ...rest] }, charts, restsOn: [] };
}

function describeClaim(group: readonly SortedFile[]): RecomputedResult | undefined {
  for (const { first, path } of group) {
    const restsOn = [path];
    if (reputationShape.fits(first))
      return { summary: summarizeClaim(first.agent_id, first.reputation_score), restsOn };
    if (reportRecipeShape.fits(first) && first.figures[0]?.value !== undefined)
      return { summary: summarizeClaim(first.agent, first.figures[0].value), restsOn };
  }
  return undefined;
}

import {
  countOf,
  InputError,
  isArray,
  isInputError,
  isObject,
  option,
  requireOptions,
  type ResultSummary,
  show,
  type Verdict,
} from "@crossfoot/core";
import { epochMs } from "@crossfoot/core/formats";
import {
  type Bundle,
  openFiles,
  type RecomputedResult,
  type SentFile,
  TRUSTED_KEY,
  type Verifier,
} from "@crossfoot/core/verify";
import { standard } from "../check/kinds.js";
import { notRecomputable } from "../check/ledger-rules.js";
import type { Reputation } from "../check/schema/index.js";
import { lacksEveryContract } from "../ledger/audit/links.js";
import type { Agent } from "../ledger/entries.js";
import { resolveNow } from "../ledger/time.js";
import { checkOutcomes, type Questions } from "../score/questions.js";
import type { Recipe, ReputationReport } from "../score/report.js";
import type { Sources } from "../score/rescoring.js";
import { checkReputations } from "./audit.js";
import { COMPARE_OPTIONS, type CompareOptions, type Comparison, rankAgents } from "./compare.js";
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
import type { LedgerReader } from "./ledger-reader.js";
import { listSections } from "./page.js";
import {
  type AuditedLedger,
  listActiveAgents,
  REPUTATION_OPTIONS,
  type ReputationOptions,
  requireSound,
  scoreAgent,
  spoilsScores,
} from "./reputation.js";
import { checkReport, preparePage } from "./saved-reports.js";
import { summarise, summariseClaim, summariseNothing } from "./summary.js";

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
  if (draft.findings.some(spoilsScores)) return;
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

/** The reader's own keys, root certificates and kept checkpoints. */
const trustedOption = option.required(option.typed<readonly SentFile[]>(option.listOf(option.object)));

/**
 * `reputationOf` for a ledger with its checkpoints and time stamps, so that calls can count as proved.
 * Throws an `InputError` if `verify` would find an error in those.
 */
export async function scoreEvidence(
  files: readonly SentFile[],
  options: ReputationOptions & { trusted: readonly SentFile[] },
): Promise<ReputationReport> {
  requireOptions("scoreEvidence", options, { ...REPUTATION_OPTIONS, trusted: trustedOption });
  return scoreAgent(await auditEvidence(files, options), options);
}

/** `compareAgents` for ledgers with their checkpoints and time stamps. */
export async function compareEvidence(
  files: readonly SentFile[],
  options: CompareOptions & { trusted: readonly SentFile[] },
): Promise<Comparison> {
  requireOptions("compareEvidence", options, { ...COMPARE_OPTIONS, trusted: trustedOption });
  const audited = await auditEvidence(files, options);
  for (const agent of audited.ledger.agents.values()) requireOneFile(agent, audited.reader);
  return rankAgents(audited, options);
}

/** Otherwise a seller could win by putting bad calls in a rival's name into its own ledger. */
function requireOneFile({ id, contracts, verifications }: Agent, reader: LedgerReader): void {
  const [first, second] = new Set([...contracts, ...verifications].map(({ record }) => reader.findFile(record)));
  if (!first || !second) return;
  throw new InputError(`both ${first.path} and ${second.path} hold calls of ${show(id)}, so they cannot be compared`, {
    reason: "conflict",
    hint: "One of their senders may have written calls in the other's name. Give one ledger for each agent.",
  });
}

async function auditEvidence(
  files: readonly SentFile[],
  options: { trusted: readonly SentFile[]; now?: Date | number | undefined; questions?: Questions | undefined },
): Promise<AuditedLedger & { reader: LedgerReader }> {
  const now = resolveNow(options.now);
  const group = (await sortFiles(await openFiles(files, standard.kinds))).filter(({ role }) => role !== "questions");
  const trusted = await sortFiles(await openFiles(options.trusted, standard.kinds), true);
  const draft = startBundle(group);
  const examined = await examine(draft, group, {
    trusted,
    credentials: withRole(group, "public key", "certificate"),
    now,
  });
  if (!examined) throw new InputError("none of the files is an AAP ledger", { reason: "not-found" });
  const { audit, reader, stamps } = examined;
  const contradictions = options.questions ? await reader.place(checkOutcomes(audit.ledger, options.questions)) : [];
  requireSound(audit.ledger, draft.findings.concat(contradictions).filter(spoilsScores));
  if (stamps.length > 0 && !draft.lacking.includes(TRUSTED_KEY)) return { ledger: audit.ledger, stamps, now, reader };
  const hint = ["Name the folder that holds the ledger, its checkpoints and their stamps.", ...draft.caveats].join(" ");
  throw new InputError(`nothing can be proved without ${stamps.length > 0 ? TRUSTED_KEY : TRUSTED_STAMP}`, {
    reason: "not-found",
    hint,
  });
}

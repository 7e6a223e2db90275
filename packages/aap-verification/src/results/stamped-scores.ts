// Scores and comparisons of ledgers that come with checkpoints and time stamps.
import { InputError, option, type OptionsOf, requireOptions, show } from "@crossfoot/core";
import { openFiles, type SentFile, TRUSTED_KEY } from "@crossfoot/core/verify";
import { standard } from "../check/kinds.js";
import type { Agent } from "../ledger/entries.js";
import { resolveNow } from "../ledger/time.js";
import { checkOutcomes } from "../score/questions.js";
import type { ReputationReport } from "../score/report.js";
import { COMPARE_OPTIONS, type CompareOptions, type Comparison, rankAgents } from "./compare.js";
import { sortFiles } from "./evidence-files.js";
import { checkLedger, startBundle, TRUSTED_STAMP } from "./evidence.js";
import type { LedgerReader } from "./ledger-reader.js";
import {
  type AuditedLedger,
  REPUTATION_OPTIONS,
  type ReputationOptions,
  requireSound,
  scoreAgent,
  type ScoringOptions,
  spoilsScores,
} from "./reputation.js";

const TRUST = {
  /** The reader's own keys, root certificates and kept checkpoints. */
  trusted: option.required(option.typed<readonly SentFile[]>(option.listOf(option.object))),
};

type Trust = OptionsOf<typeof TRUST>;

/**
 * `reputationOf` for a ledger with its checkpoints and time stamps, so that calls can count as proved.
 * Throws an `InputError` if `verify` would find an error in those.
 */
export async function scoreEvidence(
  files: readonly SentFile[],
  options: ReputationOptions & Trust,
): Promise<ReputationReport> {
  requireOptions("scoreEvidence", options, { ...REPUTATION_OPTIONS, ...TRUST });
  return scoreAgent(await auditEvidence(files, options), options);
}

/** `compareAgents` for ledgers with their checkpoints and time stamps. */
export async function compareEvidence(
  files: readonly SentFile[],
  options: CompareOptions & Trust,
): Promise<Comparison> {
  requireOptions("compareEvidence", options, { ...COMPARE_OPTIONS, ...TRUST });
  const audited = await auditEvidence(files, options);
  for (const agent of audited.ledger.agents.values()) requireOneFile(agent, audited.reader);
  return rankAgents(audited, options);
}

/** Otherwise a seller could win by putting bad calls in a rival's name into its own ledger. */
function requireOneFile({ id, contracts, verifications }: Agent, reader: LedgerReader): void {
  const [first, second] = new Set([...contracts, ...verifications].map(({ record }) => reader.findFile(record)));
  if (!first || !second) return;
  const message = `both ${first.path} and ${second.path} hold calls of ${show(id)}, so they cannot be compared`;
  const hint = "One of their senders may have written calls in the other's name. Give one ledger for each agent.";
  throw new InputError(message, { reason: "conflict", hint });
}

async function auditEvidence(
  files: readonly SentFile[],
  options: ScoringOptions & Trust,
): Promise<AuditedLedger & { reader: LedgerReader }> {
  const now = resolveNow(options.now);
  const sent = (await sortFiles(await openFiles(files, standard.kinds))).filter(({ role }) => role !== "questions");
  const trusted = await sortFiles(await openFiles(options.trusted, standard.kinds), true);
  const draft = startBundle(sent);
  const examined = await checkLedger(draft, sent, { sent, trusted, now });
  if (!examined) throw new InputError("none of the files is an AAP ledger", { reason: "not-found" });
  const { audit, reader, stamps } = examined;
  if (options.questions) await reader.place(checkOutcomes(audit.ledger, options.questions), draft.findings);
  requireSound(audit.ledger, draft.findings.filter(spoilsScores));
  if (stamps.length > 0 && !draft.lacking.includes(TRUSTED_KEY)) return { ledger: audit.ledger, stamps, now, reader };
  const hint = ["Name the folder that holds the ledger, its checkpoints and their stamps.", ...draft.caveats].join(" ");
  const message = `nothing can be proved without ${stamps.length > 0 ? TRUSTED_KEY : TRUSTED_STAMP}`;
  throw new InputError(message, { reason: "not-found", hint });
}

// The one audit of a ledger's records. `aap audit` is this, and `verify` adds the evidence around them.
import {
  applySettings,
  checkOptionChecks,
  type CrossCheck,
  type CrossFinding,
  errorMessage,
  hasErrors,
  option,
  type OptionsOf,
  requireOptions,
  type RuleSettings,
  show,
} from "@crossfoot/core";
import { contractReference } from "../check/contract-rules.js";
import { checkAap } from "../check/kinds.js";
import { notRecomputable } from "../check/ledger-rules.js";
import { anyMethodsOption } from "../check/methods.js";
import type { Reputation } from "../check/schema/index.js";
import { type AuditContext, checkVersion, createFinding } from "../ledger/audit/context.js";
import {
  checkLinks,
  countUnchecked,
  lacksEveryContract,
  reportAbsentContracts,
  reportUnchecked,
  startAudit,
} from "../ledger/audit/links.js";
import type { Agent } from "../ledger/entries.js";
import { Ledger, orderOption } from "../ledger/ledger.js";
import { resolveNow } from "../ledger/time.js";
import { withDefaults } from "../score/methods.js";
import { agreesWithLedger, readWindowNotes, reportRescoring, rescore, type Sources } from "../score/rescoring.js";
import { checkShares, Readings } from "../score/stated-shares.js";
import { TrackRecord } from "../score/track-record.js";

export const tokenCostOption = option.numeric("a number above 0", (value) => value > 0 && Number.isFinite(value));

export const AUDIT_OPTIONS = {
  /** The records are a part of a ledger: count links to absent records instead of reporting them. */
  partial: option.flag,
  /** The present, which decides what has expired. The clock by default. */
  now: option.time,
  /** The methods that made the reputations, if they are not to be told from the records. `{}` means the defaults. */
  methods: anyMethodsOption,
  /** The token cost that the efficiency scores were made with. */
  tokenCost: tokenCostOption,
  /** Give it, if only as `{}`, when the records come in their ledger's order. It shows contracts that came late. */
  order: orderOption,
};

export type AuditOptions = OptionsOf<typeof AUDIT_OPTIONS>;

/** Distinct, well-formed records. */
export interface LedgerTotals {
  identities: number;
  contracts: number;
  verifications: number;
  reputations: number;
  /** Known once the findings have been read. */
  uncheckedLinks: number;
  /** Verifications whose `calibration_delta` was recomputed and agrees, if there are any. Known at the same time. */
  recomputedDeltas?: number;
}

export interface LedgerAudit extends CrossCheck {
  totals(): LedgerTotals;
  /** What would let a reputation of calls that Crossfoot settled be recomputed. With any, the audit has not passed. */
  lacking(): string[];
}

export interface AuditResult {
  /** No errors, and nothing lacking. */
  ok: boolean;
  /** In the order of the records. `record` is an index into them, as is that of each of `others`. */
  findings: CrossFinding[];
  totals: LedgerTotals;
  lacking: string[];
}

/**
 * Checks each parsed record, and then every link between them. Never throws for bad data.
 *
 * @example
 * const { ok, findings } = audit([identity, contract, verification]);
 * for (const { record, message } of findings) console.log(record, message);
 */
export function audit(records: Iterable<unknown>, options: AuditOptions & { rules?: RuleSettings } = {}): AuditResult {
  requireOptions("audit", options, { ...AUDIT_OPTIONS, rules: checkOptionChecks.rules });
  const { rules, now = Date.now(), ...rest } = options;
  const across = ledgerAudit({ ...rest, now });
  const findings = runAcross(across, records, now).flatMap((finding) => applySettings(finding, rules) ?? []);
  const lacking = across.lacking();
  return { ok: !hasErrors(findings) && lacking.length === 0, findings, totals: across.totals(), lacking };
}

/**
 * The audit for records that stream in. It keeps a few hundred bytes of each.
 *
 * @example
 * await checkFiles(["ledger/"], { across: ledgerAudit(), onFinding: console.log });
 */
export function ledgerAudit(options: AuditOptions = {}): LedgerAudit {
  requireOptions("ledgerAudit", options, AUDIT_OPTIONS);
  const { partial = false, methods, tokenCost } = options;
  const now = resolveNow(options.now);
  const ledger = new Ledger(options.order, now);
  const unknown = new Map<Agent, string>();
  let context: AuditContext | undefined;
  return {
    replaces: [contractReference.id],
    add: ledger.add.bind(ledger),
    *finish() {
      context = startAudit(ledger, now, partial);
      yield* checkLinks(context);
      yield* checkReputations(context, () => ({ methods: methods && withDefaults(methods), tokenCost }), unknown);
      if (partial) yield reportUnchecked(context.unchecked);
      else if (lacksEveryContract(ledger)) yield reportAbsentContracts(ledger);
    },
    totals: () => ({
      identities: ledger.identities.firsts.length,
      contracts: ledger.contracts.firsts.length,
      verifications: ledger.verifications.firsts.length,
      reputations: ledger.reputations.firsts.length,
      uncheckedLinks: context ? countUnchecked(context.unchecked) : 0,
      ...(context?.recomputed.deltas && { recomputedDeltas: context.recomputed.deltas }),
    }),
    // Another tool's scores have no formula to be held to, and the audit says so in a finding.
    lacking: () =>
      [...unknown].flatMap(([{ verifications }, what]) => {
        const mayBeOurs = partial && verifications.length === 0;
        return mayBeOurs || verifications.some(({ ours }) => ours?.isJudgedByUs) ? what : [];
      }),
  };
}

/** Recomputes each stated reputation as far as possible. `unknown` gets what is lacking for the rest. */
export function* checkReputations(
  context: AuditContext,
  findSources: (stated: Reputation) => Sources,
  unknown: Map<Agent, string>,
): Generator<CrossFinding, void> {
  const known = new Map<Agent, { track: TrackRecord; readings: Readings }>();
  for (const entry of context.ledger.reputations.firsts) {
    const { agent, value, record } = entry;
    const wrongVersion = checkVersion(context, "aap-reputation", { ...entry, version: value.agent_version });
    if (wrongVersion) yield wrongVersion;
    const { track, readings } = known.get(agent) ?? { track: new TrackRecord(agent), readings: new Readings(agent) };
    known.set(agent, { track, readings });
    const sources = findSources(value);
    const canRescore = agent.contracts.length > 0 && !agent.hasDisputedVerification;
    const rescored = canRescore ? rescore(track, value, sources) : undefined;
    // In a part of a ledger, absent records may explain a difference: it is unproven, and no error.
    const mayLackRecords = context.partial && !(rescored && agreesWithLedger(value, rescored));
    if (rescored && !mayLackRecords) {
      yield* reportRescoring(entry, rescored);
      continue;
    }
    const isOnQuestions = readWindowNotes(value).questions !== undefined;
    const source = isOnQuestions ? "questions" : "methods";
    const lacking = mayLackRecords ? `whole ledger and the ${source}` : source;
    unknown.set(agent, `the ${lacking} behind the reputation of ${show(agent.id)}`);
    const message = "not recomputable without the questions that it was scored on, which `verify` takes";
    if (isOnQuestions) yield createFinding(notRecomputable, "aap-reputation", record, { pointer: "", message });
    else yield* checkShares(context, entry, readings);
  }
}

/** Runs the checks of single records and `across` over parsed records. */
export function runAcross(across: CrossCheck, records: Iterable<unknown>, now: Date | number): CrossFinding[] {
  const all: CrossFinding[] = [];
  let record = 0;
  for (const value of records) {
    const { kind, findings, wellFormed } = checkAap(value, { now });
    for (const finding of findings) if (!across.replaces?.includes(finding.rule)) all.push({ ...finding, record });
    try {
      across.add(record, kind, value, wellFormed);
    } catch (error) {
      // A value that is not JSON data, such as an actual_value that contains itself.
      const message = `the record could not be audited: ${errorMessage(error)}`;
      all.push({ kind, rule: "core/unreadable", severity: "error", pointer: "", message, record });
    }
    record++;
  }
  for (const finding of across.finish()) all.push(finding);
  return all.sort((a, b) => (a.record ?? record) - (b.record ?? record));
}

// The one audit of a ledger's records. `aap audit` is this, and `verify` adds the evidence around them.
import {
  applySettings,
  checkAny,
  checkOptionChecks,
  formatCount,
  type CrossCheck,
  type CrossFinding,
  errorMessage,
  findingOf,
  hasErrors,
  option,
  type OptionsOf,
  requireOptions,
  type RuleSettings,
} from "@crossfoot/core";
import { contractReference } from "../check/contract-rules.js";
import { isWellFormed, standard } from "../check/kinds.js";
import { RULES } from "../check/ledger-rules.js";
import { anyMethodsOption } from "../check/methods.js";
import type { Order } from "../check/schema/index.js";
import { orderShape } from "../generated/shapes.js";
import { Audit } from "../ledger/audit.js";
import type { Agent } from "../ledger/entries.js";
import { Ledger } from "../ledger/ledger.js";
import { resolveNow } from "../ledger/time.js";
import { fillInMethods } from "../score/methods.js";
import { checkReputations } from "../score/stated-reputations.js";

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
  order: option.is<Order>("an object such as {} or { records: 60, published: [40] }", (value) =>
    orderShape.fits(value),
  ),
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
  const { partial, methods, tokenCost } = options;
  const [ledger, now, unknown] = [new Ledger(), resolveNow(options.now), new Map<Agent, string>()];
  let links: Audit | undefined;
  return {
    replaces: [contractReference.id],
    add: ledger.add.bind(ledger),
    *finish() {
      links = new Audit(ledger, now, options);
      yield* links.checkLinks();
      yield* checkReputations(links, () => ({ methods: methods && fillInMethods(methods), tokenCost }), unknown);
      if (partial) yield links.reportUnchecked();
      else if (ledger.lacksEveryContract) yield reportAbsentContracts(ledger);
    },
    totals: () => ({
      identities: ledger.identities.size,
      contracts: ledger.contracts.size,
      verifications: ledger.verifications.size,
      reputations: ledger.reputations.size,
      uncheckedLinks: links?.uncheckedLinks ?? 0,
      ...(links?.recomputedDeltas && { recomputedDeltas: links.recomputedDeltas }),
    }),
    // Another tool's scores have no formula to be held to, and the audit says so in a finding.
    lacking: () =>
      [...unknown].flatMap(([{ verifications }, what]) => {
        const mayBeOurs = partial && verifications.length === 0;
        return mayBeOurs || verifications.some(({ isJudgedByUs }) => isJudgedByUs) ? what : [];
      }),
  };
}

/** One finding for them all, since it is one mistake. */
function reportAbsentContracts({ verifications }: Ledger): CrossFinding {
  const [{ record } = { record: 0 }] = verifications.values();
  const message = `the files hold ${formatCount(verifications.size, "verification")} and no contract; add the contracts, or use --partial`;
  return { ...findingOf(RULES.missingContract, "aap-verification", { pointer: "/contract_id", message }), record };
}

/** Runs the checks of single records and `across` over parsed records. */
export function runAcross(across: CrossCheck, records: Iterable<unknown>, now: Date | number): CrossFinding[] {
  const all: CrossFinding[] = [];
  let record = 0;
  for (const value of records) {
    const { kind, findings } = checkAny(standard.kinds, value, { now });
    for (const finding of findings) if (!across.replaces?.includes(finding.rule)) all.push({ ...finding, record });
    try {
      across.add(record, kind, value, isWellFormed(findings));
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

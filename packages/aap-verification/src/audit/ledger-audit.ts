import {
  countOf,
  type CrossCheck,
  type CrossFinding,
  findingOf,
  InputError,
  listOf,
  option,
  type OptionChecks,
  requireOptions,
} from "@crossfoot/core";
import type { Order } from "../ledger/arrivals.js";
import { Ledger } from "../ledger/ledger.js";
import { orderOption, tokenCostOption } from "../ledger/options.js";
import { methodsOption, withDefaults } from "../methods/defaults.js";
import type { Methods } from "../methods/method.js";
import { contractReference } from "../rules/contract-reference.js";
import { uncheckedLinks } from "../rules/ledger.js";
import type { AuditContext, Unchecked } from "./context.js";
import { contractFindings } from "./contracts.js";
import { cycleFindings } from "./cycles.js";
import { deltaFindings } from "./deltas.js";
import { recurrenceFindings } from "./recurrences.js";
import { reputationFindings } from "./reputations.js";
import { verificationFindings } from "./verifications.js";

export interface AuditOptions {
  /** The records are a part of a ledger: count links to absent records instead of reporting them. */
  partial?: boolean;
  /** The present, which decides what has expired. The clock by default. */
  now?: Date | number;
  /** The methods that made the reputations, so that every score is recomputed. `{}` means the defaults. */
  methods?: Partial<Methods>;
  /** With `methods`: the token cost that the efficiency scores were made with. */
  tokenCost?: number;
  /** Give it, if only as `{}`, when the records come in their ledger's order. It shows contracts that came late. */
  order?: Order;
}

export const auditOptionChecks: OptionChecks<AuditOptions> = {
  partial: option.flag,
  now: option.time,
  methods: methodsOption,
  tokenCost: tokenCostOption,
  order: orderOption,
};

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
}

/**
 * The audit for records that stream in. It keeps a few hundred bytes of each.
 *
 * @example
 * await checkFiles(["ledger/"], { across: ledgerAudit(), onFinding: console.log });
 */
export function ledgerAudit(options: AuditOptions = {}): LedgerAudit {
  requireOptions("ledgerAudit", options, auditOptionChecks);
  if (options.tokenCost !== undefined && options.methods === undefined) {
    const hint = "Name the methods too, as in --methods default.";
    throw new InputError("a token cost is of no use to an audit that is not told the methods", {
      reason: "invalid-option",
      hint,
    });
  }
  return auditOf(new Ledger(options.order, Number(options.now ?? Date.now())), options);
}

export function auditOf(ledger: Ledger, options: AuditOptions): LedgerAudit {
  const { methods, tokenCost } = options;
  let [unchecked, recomputed] = [noneUnchecked(), { deltas: 0 }];
  return {
    replaces: [contractReference.id],
    add: (record, kind, value, wellFormed) => ledger.add(record, kind, value, wellFormed),
    *finish() {
      ledger.link();
      const onlyVerifications = ledger.kinds.size === 1 && ledger.kinds.has("aap-verification");
      const context: AuditContext = {
        ledger,
        now: Number(options.now ?? Date.now()),
        partial: options.partial === true || onlyVerifications,
        unchecked: (unchecked = noneUnchecked()),
        miscounted: new Set(),
        departed: new Set(),
        recomputed: (recomputed = { deltas: 0 }),
        scoring: methods && { methods: withDefaults(methods), tokenCost },
      };
      yield* recurrenceFindings(ledger);
      yield* verificationFindings(context);
      yield* cycleFindings(ledger);
      yield* contractFindings(context);
      yield* deltaFindings(context);
      yield* reputationFindings(context);
      if (context.partial) yield uncheckedNote(unchecked, onlyVerifications);
    },
    totals: () => ({
      identities: ledger.identities.firsts.length,
      contracts: ledger.contracts.firsts.length,
      verifications: ledger.verifications.firsts.length,
      reputations: ledger.reputations.firsts.length,
      uncheckedLinks: sumOf(unchecked),
      ...(recomputed.deltas > 0 && { recomputedDeltas: recomputed.deltas }),
    }),
  };
}

function noneUnchecked(): Unchecked {
  return { contracts: 0, parents: 0, verifications: 0, versions: 0 };
}

function sumOf({ contracts, parents, verifications, versions }: Unchecked): number {
  return contracts + parents + verifications + versions;
}

function uncheckedNote(unchecked: Unchecked, onlyVerifications: boolean): CrossFinding {
  const parts = [
    [unchecked.contracts, "from a verification to its contract"],
    [unchecked.verifications, "from an expired contract to its verification"],
    [unchecked.parents, "from a contract to its parent"],
    [unchecked.versions, "from a version to its identity"],
  ] as const;
  const details = listOf(parts.filter(([count]) => count > 0).map(([count, link]) => `${count} ${link}`));
  const why = onlyVerifications ? "only verifications were given" : "the ledger is partial";
  const total = sumOf(unchecked);
  const message = `${why}, and ${countOf(total, "link")} went unchecked${details && `: ${details}`}`;
  return findingOf(uncheckedLinks, "aap-verification", { pointer: "", message, actual: total });
}

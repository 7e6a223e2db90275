import { countOf, type CrossCheck, type CrossFinding, findingOf, listOf } from "@crossfoot/core";
import { Ledger } from "../ledger/ledger.js";
import { contractReference } from "../rules/contract-reference.js";
import { uncheckedLinks } from "../rules/ledger.js";
import type { AuditContext, Unchecked } from "./context.js";
import { contractFindings } from "./contracts.js";
import { cycleFindings } from "./cycles.js";
import { recurrenceFindings } from "./recurrences.js";
import { reputationFindings } from "./reputations.js";
import { verificationFindings } from "./verifications.js";

export interface AuditOptions {
  /** The records are a part of a ledger: count links to absent records instead of reporting them. */
  partial?: boolean;
  /** The present, which decides what has expired. The clock by default. */
  now?: Date | number;
}

/** Distinct, well-formed records. */
export interface LedgerTotals {
  identities: number;
  contracts: number;
  verifications: number;
  reputations: number;
  /** Known once the findings have been read. */
  uncheckedLinks: number;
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
  return auditOf(new Ledger(), options);
}

export function auditOf(ledger: Ledger, options: AuditOptions): LedgerAudit {
  let unchecked = noneUnchecked();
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
      };
      yield* recurrenceFindings(ledger);
      yield* verificationFindings(context);
      yield* cycleFindings(ledger);
      yield* contractFindings(context);
      yield* reputationFindings(context);
      if (context.partial) yield uncheckedNote(unchecked, onlyVerifications);
    },
    totals: () => ({
      identities: ledger.identities.firsts.length,
      contracts: ledger.contracts.firsts.length,
      verifications: ledger.verifications.firsts.length,
      reputations: ledger.reputations.firsts.length,
      uncheckedLinks: sumOf(unchecked),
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

import { type Finding, InputError, option, requireOptions, type VerifyWord } from "@crossfoot/core";
import { type SentFile, type Verifier, verifyWith } from "@crossfoot/core/verify";
import { admissionReceiptKind, postExecutionReceiptKind, trustBundleKind } from "../check/kinds/messages.js";
import { type AuditCounts, type ReceiptsBundle, verifyReceipts } from "./receipts.js";
import { verifyReports } from "./reports.js";
import type { BudgetTotal } from "./totals.js";

export type { AuditCounts, BudgetTotal };

/** VATE's part in `crossfoot verify`: chains of receipts, and the reports of conformance runs. */
export const verifier: Verifier = {
  standard: "vate",
  async verify(files, context) {
    const receipts = await verifyReceipts(files, context);
    return [...(receipts ? [receipts.bundle] : []), ...(await verifyReports(files))];
  },
};

export interface AuditOptions {
  /** A trust bundle and its public keys that you have from elsewhere. Without them, those among the files are used. */
  trusted?: readonly SentFile[] | undefined;
  /** Milliseconds since the epoch; the clock's by default. */
  now?: number | undefined;
}

export interface Audit {
  /** `consistent`: nothing is wrong, but some receipts are missing. */
  verdict: VerifyWord;
  findings: Finding[];
  counts: AuditCounts;
  budgets: BudgetTotal[];
  /** What even a clean audit does not show. */
  caveats: string[];
  /** The files that hold no receipt and that no receipt cites. The audit says nothing of them. */
  unchecked: string[];
  /** How many files and records were checked. */
  files: number;
  records: number;
}

/**
 * Verifies every signature and chain among the files, and finds an admission that was executed twice, an execution
 * with no admission, and totals over budget. It contacts nothing.
 *
 * @throws InputError if there is no receipt, or no key to verify one with.
 * @example
 * const { verdict, findings } = await auditReceipts(files, { trusted: await trustFiles("trust.json") });
 */
export async function auditReceipts(files: readonly SentFile[], options: AuditOptions = {}): Promise<Audit> {
  requireOptions("auditReceipts", options, { trusted: option.listOf(option.object), now: option.time });
  const { trusted = [], now } = options;
  let found: ReceiptsBundle | undefined;
  const verify: Verifier["verify"] = async (sent, context) => {
    found = await verifyReceipts(sent, context);
    return found ? [found.bundle] : [];
  };
  const kinds = [admissionReceiptKind, postExecutionReceiptKind, trustBundleKind];
  const others = files.filter(({ path }) => !trusted.some((key) => key.path === path));
  const result = await verifyWith(others, { kinds, verifiers: [{ standard: "vate", verify }], trusted, now });
  const { verdict, findings, records } = result;
  if (!found) throw new InputError("there is no VATE receipt to audit", { reason: "not-found", findings });
  const { bundle, counts, budgets, hasKeys } = found;
  if (!hasKeys) {
    const hint = "Give the verifier's trust bundle, with its public keys where it says that they are.";
    throw new InputError(`the signatures cannot be verified without ${bundle.lacking[0] ?? "keys"}`, {
      reason: "not-found",
      hint,
    });
  }
  const unchecked = result.files.filter(({ status }) => status === "unused").map(({ path }) => path);
  return {
    verdict,
    findings,
    counts,
    budgets,
    unchecked,
    caveats: bundle.caveats ?? [],
    files: bundle.files.length,
    records,
  };
}

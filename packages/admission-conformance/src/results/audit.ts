// The doors to VATE's verifier: its part in `crossfoot verify`, an audit of receipts, and the link of one pair.
import {
  type Finding,
  InputError,
  option,
  optionError,
  type OptionsOf,
  requireOptions,
  type ResultSummary,
  type VerifyWord,
} from "@crossfoot/core";
import { openFiles, type SentFile, type Verifier, verifyWith } from "@crossfoot/core/verify";
import { admissionReceiptKind, postExecutionReceiptKind } from "../check/kinds/messages.js";
import type { UncheckedAdmission } from "../check/decision.js";
import { standard } from "../check/standard.js";
import type { ReceiptTotals } from "./summary.js";
import { readEntries } from "./receipts/files.js";
import { type Scope, type VerifiedReceipts, verifyReceipts } from "./receipts/verify-receipts.js";
import { verifyReports } from "./verify-reports.js";

/** VATE's part in `crossfoot verify`: receipts, and the reports of conformance runs. */
export const verifier: Verifier = {
  standard: standard.id,
  async verify(files, context) {
    const receipts = await verifyReceipts(files, context);
    return [...(receipts ? [receipts.bundle] : []), ...(await verifyReports(files))];
  },
};

const AUDIT_OPTIONS = {
  /** A trust bundle and its public keys, got from their owner. Without them the verdict is `consistent` at best. */
  trusted: option.typed<readonly SentFile[]>(option.listOf(option.object)),
  /** The clock's by default. */
  now: option.time,
};

export type AuditOptions = OptionsOf<typeof AUDIT_OPTIONS>;

export interface Audit extends Omit<ReceiptTotals, "amounts"> {
  /** `consistent`: nothing is wrong, but a trusted key or a receipt is missing. Only `verified` is a pass. */
  verdict: VerifyWord;
  findings: Finding[];
  /** What the receipts say. Absent if they are forged or damaged. */
  summary: ResultSummary | undefined;
  /** What would make a `consistent` audit `verified`. */
  lacking: string[];
  /** What even a clean audit does not show. */
  caveats: string[];
  /** The files that hold no receipt and that no receipt cites. The audit does not vouch for them. */
  unchecked: string[];
  /** How many files and records were checked. */
  files: number;
  records: number;
}

/**
 * Verifies every signature and chain among the files, and finds an admission that was executed twice, an execution
 * with no admission, and totals over budget. It contacts nothing.
 *
 * @throws InputError if there is no receipt.
 * @example
 * const { verdict, findings } = await auditReceipts(files, { trusted: await trustFiles("trust.json") });
 */
export async function auditReceipts(files: readonly SentFile[], options: AuditOptions = {}): Promise<Audit> {
  requireOptions("auditReceipts", options, AUDIT_OPTIONS);
  return (await runAudit(files, options, "record")).audit;
}

export interface PairAudit extends Pick<Audit, "verdict" | "findings" | "summary" | "lacking"> {
  /** Whether the verdict is `verified`. */
  ok: boolean;
  /** Whether the two receipts agree, whoever wrote them. */
  agree: boolean;
  /** VATE's `POST_EXEC_…` codes, those of a sound link, or `SCHEMA_INVALID`. */
  reasonCodes: string[];
  signatures: VerifiedReceipts["signatures"];
}

/** The audit of one execution: its admission receipt, its post-execution receipt, and the file of that one's signature. */
export async function auditPair(
  [admission, post, ...proofs]: readonly [SentFile, SentFile, ...SentFile[]],
  options: AuditOptions,
): Promise<PairAudit> {
  const files = [
    { ...admission, as: admissionReceiptKind.id },
    { ...post, as: postExecutionReceiptKind.id },
    ...proofs,
  ];
  const [first, second] = [await readOnlyRecord(admission), await readOnlyRecord(post)];
  // The audit would take each file for what it is, so one that is in the wrong place is refused here.
  if (first?.receipt_type === "post_execution" || second?.receipt_type === "admission") {
    const isSwapped = first?.receipt_type === "post_execution" && second?.receipt_type === "admission";
    const hint = "Name the admission receipt first, and then the post-execution receipt.";
    throw optionError(`the receipts are ${isSwapped ? "the wrong way round" : "not one of each sort"}`, hint);
  }
  const { audit, receipts } = await runAudit(files, options, "pair");
  const { verdict, findings, summary, lacking } = audit;
  const { ok: agree = false, reasonCodes = ["SCHEMA_INVALID"] } = receipts.link ?? {};
  const { signatures } = receipts;
  return { ok: verdict === "verified", verdict, agree, reasonCodes, signatures, findings, summary, lacking };
}

async function readOnlyRecord(sent: SentFile): Promise<Pick<UncheckedAdmission, "receipt_type"> | undefined> {
  const [file] = await openFiles([sent], []);
  const [entry, other] = file ? await readEntries(file, 2) : [];
  if (other) throw new InputError(`${sent.path} should hold one receipt, and holds more`);
  return entry?.value ?? undefined;
}

/** Runs `verify` with VATE alone. Files other than the receipts' can fail the audit, but need not be proven. */
async function runAudit(
  files: readonly SentFile[],
  { trusted = [], now }: AuditOptions,
  scope: Scope,
): Promise<{ audit: Audit; receipts: VerifiedReceipts }> {
  let receipts: VerifiedReceipts | undefined;
  let failure: Error | undefined;
  const verify: Verifier["verify"] = async (sent, context) => {
    receipts = await verifyReceipts(sent, context, scope).catch((error: unknown) => void (failure = error as Error));
    return receipts ? [receipts.bundle, ...(await verifyReports(sent))] : [];
  };
  const trustedPaths = new Set(trusted.map(({ path }) => path));
  const sent = files.filter(({ path }) => !trustedPaths.has(path));
  const result = await verifyWith(sent, { kinds: standard.kinds, verifiers: [{ ...verifier, verify }], trusted, now });
  const [bundle] = result.bundles;
  if (!receipts || !bundle) {
    const errors = result.findings.filter(({ severity }) => severity === "error");
    throw failure ?? new InputError("there is no VATE receipt to audit", { reason: "not-found", findings: errors });
  }
  const covered = new Set<string | undefined>(bundle.files.map(({ path }) => path));
  const { counts, budgets, denials, waiting } = receipts.totals;
  const audit: Audit = {
    verdict: result.verdict === "failed" ? "failed" : bundle.verdict,
    findings: result.findings.filter(({ severity, file }) => severity === "error" || covered.has(file)),
    summary: bundle.summary,
    counts,
    budgets,
    denials,
    waiting,
    lacking: bundle.lacking,
    caveats: bundle.caveats,
    unchecked: sent.map(({ path }) => path).filter((path) => !covered.has(path)),
    files: covered.size,
    records: result.records,
  };
  return { audit, receipts };
}

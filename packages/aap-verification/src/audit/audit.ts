import {
  applySettings,
  checkOptionChecks,
  type CrossCheck,
  type CrossFinding,
  errorMessage,
  hasErrors,
  requireOptions,
  type RuleSettings,
} from "@crossfoot/core";
import { checkAap } from "../ledger/records.js";
import { auditOptionChecks, type AuditOptions, ledgerAudit, type LedgerTotals } from "./ledger-audit.js";

export interface AuditResult {
  /** No errors. */
  ok: boolean;
  /** In the order of the records. `record` is an index into them, as is that of each of `others`. */
  findings: CrossFinding[];
  totals: LedgerTotals;
}

/**
 * Checks each parsed record, and then every link between them. Never throws for bad data.
 *
 * @example
 * const { ok, findings } = audit([identity, contract, verification]);
 * for (const { record, message } of findings) console.log(record, message);
 */
export function audit(records: Iterable<unknown>, options: AuditOptions & { rules?: RuleSettings } = {}): AuditResult {
  requireOptions("audit", options, { ...auditOptionChecks, rules: checkOptionChecks.rules });
  const { rules, now = Date.now(), ...rest } = options;
  const across = ledgerAudit({ ...rest, now });
  const findings = runAcross(across, records, now).flatMap((finding) => applySettings(finding, rules) ?? []);
  return { ok: !hasErrors(findings), findings, totals: across.totals() };
}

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
      all.push({ ...unreadable(kind, error), record });
    }
    record++;
  }
  for (const finding of across.finish()) all.push(finding);
  return all.sort((a, b) => (a.record ?? record) - (b.record ?? record));
}

function unreadable(kind: string, error: unknown): CrossFinding {
  const message = `the record could not be audited: ${errorMessage(error)}`;
  return { kind, rule: "core/unreadable", severity: "error", pointer: "", message };
}

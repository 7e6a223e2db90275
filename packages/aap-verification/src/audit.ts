export type { Order } from "./ledger/audit.js";
export {
  audit,
  AUDIT_OPTIONS,
  type AuditOptions,
  type AuditResult,
  ledgerAudit,
  type LedgerAudit,
  type LedgerTotals,
} from "./results/audit.js";

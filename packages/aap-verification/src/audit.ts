export type { Order } from "./check/schema/index.js";
export {
  audit,
  AUDIT_OPTIONS,
  type AuditOptions,
  type AuditResult,
  ledgerAudit,
  type LedgerAudit,
  type LedgerTotals,
} from "./results/audit.js";

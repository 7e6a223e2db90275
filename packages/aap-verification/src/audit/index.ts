export type { Order } from "../ledger/arrivals.js";
export { audit, type AuditResult } from "./audit.js";
export { ledgerAudit, type AuditOptions, type LedgerAudit, type LedgerTotals } from "./ledger-audit.js";

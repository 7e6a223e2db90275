export { type Audit, type AuditOptions, auditReceipts, verifier } from "./audit.js";
export { type AuditCounts, type BudgetTotal, describeBudget } from "./summary.js";

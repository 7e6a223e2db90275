/** The reason code of each relation between an admission receipt and its post-execution receipt, when it is broken. */
export const LINKAGE_CODES = {
  admission_receipt_id: "POST_EXEC_LINKAGE_MISMATCH",
  admission_digest: "POST_EXEC_ADMISSION_DIGEST_MISMATCH",
  admission_decision: "POST_EXEC_LINKAGE_MISMATCH",
  admission_executable: "POST_EXEC_ADMISSION_DENIED",
  transaction_id: "POST_EXEC_TRANSACTION_MISMATCH",
  runtime: "POST_EXEC_RUNTIME_MISMATCH",
  effective_request_hash: "POST_EXEC_EFFECTIVE_REQUEST_HASH_MISMATCH",
  admission_time_window: "POST_EXEC_ADMISSION_EXPIRED",
  effective_constraints: "POST_EXEC_EFFECTIVE_CONSTRAINTS_EXCEEDED",
} as const;

export type LinkageRelation = keyof typeof LINKAGE_CODES;

/** The tokens of `result.policy_violations`, and the relation that each owns up to breaking. */
export const VIOLATION_TOKENS: Readonly<Record<string, LinkageRelation>> = {
  admission_digest_mismatch: "admission_digest",
  admission_expired_before_execution: "admission_time_window",
  admission_was_denied: "admission_executable",
  effective_constraints_exceeded: "effective_constraints",
  effective_request_hash_mismatch: "effective_request_hash",
  runtime_mismatch: "runtime",
  transaction_id_mismatch: "transaction_id",
};

/** The reason code of a policy violation token; undefined for one that is not known. */
export function violationCode(token: unknown): string | undefined {
  const relation = typeof token === "string" && Object.hasOwn(VIOLATION_TOKENS, token) && VIOLATION_TOKENS[token];
  return relation ? LINKAGE_CODES[relation] : undefined;
}

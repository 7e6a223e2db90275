import { findClosest, formatList, type Remark, show } from "@crossfoot/core";
import { addIfNew } from "./values.js";

const MOST_NAMED = 8;
const MARKER_OUTCOMES: Readonly<Record<string, string>> = { FAIL_CLOSED: "deny", POLICY_MATCH: "allow" };

function isMarker(code: string): boolean {
  return code === "FAIL_CLOSED" || code === "POLICY_MATCH";
}

/** The first code that is neither `FAIL_CLOSED` nor `POLICY_MATCH`. */
export function findPrimaryCode(codes: readonly string[]): string | null {
  return codes.find((code) => !isMarker(code)) ?? null;
}

/** Breaches of the rules on a list of reason codes, at most one for each code. `pointer` is the list's. */
export function checkReasonCodes(codes: readonly string[], outcome: string, pointer: string): Remark[] {
  const faults: Remark[] = [];
  // A short list is searched in place; a long one would make that quadratic.
  const seen = codes.length > 16 ? new Set<string>() : undefined;
  for (let index = 0; index < codes.length; index++) {
    const code = codes[index] ?? "";
    const repeated = seen ? !addIfNew(seen, code) : codes.indexOf(code) < index;
    const message = repeated ? `${show(code)} is listed twice` : checkMarker(code, codes, outcome);
    if (message) faults.push({ pointer: `${pointer}/${index}`, message, actual: code });
  }
  return faults;
}

function checkMarker(code: string, codes: readonly string[], outcome: string): string | undefined {
  if (!isMarker(code)) return undefined;
  const needed = MARKER_OUTCOMES[code];
  if (outcome !== needed) return `${code} belongs to the outcome ${show(needed)}, not ${show(outcome)}`;
  if (codes.at(-1) !== code) return `${code} must be the last reason code`;
  if (code === "FAIL_CLOSED" && codes.length === 1)
    return "FAIL_CLOSED stands alone; put the cause of denial before it";
  return undefined;
}

/** Tells a missing code from an extra one from a wrong order, as the rest of a sentence on `reason_codes`. */
export function describeWrongCodes(actual: readonly string[], expected: readonly string[]): string {
  const subtract = (codes: readonly string[], others: ReadonlySet<string>): string[] =>
    codes.filter((code) => !others.has(code));
  const [missing, extra] = [subtract(expected, new Set(actual)), subtract(actual, new Set(expected))];
  const [stranger] = extra;
  const meant = extra.length === 1 && missing.length === 1 && stranger && findClosest(stranger, missing);
  if (meant) return `has the extra code ${stranger} and is missing ${meant} (did you mean that?)`;
  const abridge = (codes: string[]): string =>
    formatList(codes.length > MOST_NAMED ? [...codes.slice(0, MOST_NAMED), "more"] : codes);
  const faults = [
    ...(missing.length > 0 ? [`is missing ${abridge(missing)}`] : []),
    ...(extra.length > 0 ? [`has the extra code${extra.length === 1 ? "" : "s"} ${abridge(extra)}`] : []),
  ];
  if (faults.length > 0) return faults.join(", and ");
  return actual.length === expected.length ? "has the right codes in the wrong order" : "repeats a code";
}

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
export function lookUpViolationCode(token: unknown): string | undefined {
  const relation = typeof token === "string" && Object.hasOwn(VIOLATION_TOKENS, token) && VIOLATION_TOKENS[token];
  return relation ? LINKAGE_CODES[relation] : undefined;
}

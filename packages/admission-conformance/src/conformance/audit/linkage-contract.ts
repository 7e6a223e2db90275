import type { Remark } from "@crossfoot/core";
import { LINKAGE_CODES, VIOLATION_TOKENS, violationCode } from "../../check/reason-codes.js";
import { isBlank, isOneOf, isText, mustBe, mustBeOneOf, mustBeText } from "../../check/values.js";
import type { Entry } from "../corpus/case.js";

const BOTH_PATHS = ["expect_match", "admission_path", "post_execution_path"] as const;

/** For each kind of linkage check: its boolean expectation, then the texts that it needs. */
const FIELDS = {
  transaction_id: BOTH_PATHS,
  runtime: BOTH_PATHS,
  effective_request_hash: BOTH_PATHS,
  path_match: BOTH_PATHS,
  admission_digest: ["expect_match", "post_execution_path"],
  admission_receipt_id: ["expect_match"],
  admission_decision: ["expect_match"],
  admission_executable: ["expect_valid"],
  admission_time_window: ["expect_valid"],
  effective_constraints: ["expect_valid"],
  policy_violation: ["expect_present", "value"],
} as const;

export const LINKAGE_KINDS = Object.keys(FIELDS) as (keyof typeof FIELDS)[];

/** What is wrong with the way a linkage check is written. */
export function contractFault({ fields, pointer }: Entry): Remark | undefined {
  const { kind, value, reason_code: code } = fields;
  if (!isOneOf(kind, LINKAGE_KINDS)) return mustBeOneOf(`${pointer}/kind`, kind, LINKAGE_KINDS);
  const [flag, ...texts] = FIELDS[kind];
  if (typeof fields[flag] !== "boolean") return mustBe(`${pointer}/${flag}`, fields[flag], "true or false");
  const lacking = texts.find((field) => !isText(fields[field]));
  if (lacking) return mustBeText(`${pointer}/${lacking}`, fields[lacking]);
  const due =
    kind === "policy_violation"
      ? violationCode(value)
      : LINKAGE_CODES[kind === "path_match" ? "admission_receipt_id" : kind];
  if (due === undefined) return mustBeOneOf(`${pointer}/value`, value, Object.keys(VIOLATION_TOKENS));
  return code === due ? undefined : mustBeOneOf(`${pointer}/reason_code`, code, [due]);
}

/** The first expectation that is present counts, whichever the kind asks for. */
export function expectsViolation({ fields }: Entry): boolean {
  const flag = ["expect_match", "expect_valid"].find((name) => name in fields);
  return flag ? isBlank(fields[flag]) : !isBlank(fields.expect_present);
}

import type { Starter } from "../schema/index.js";

export type Projection = Starter["results"][number];
export type StarterCaseId = Projection["case_id"];

interface Answer extends Pick<Projection, "outcome" | "should_execute"> {
  reason_codes: readonly string[];
  /** What happens in the case, to end a message with. */
  because: string;
}

export const STARTER_ANSWERS: Readonly<Record<StarterCaseId, Answer>> = {
  "allow-valid-admission": {
    outcome: "allow",
    should_execute: true,
    reason_codes: ["EVIDENCE_VERIFIED", "POLICY_MATCH"],
    because: "the evidence holds and the request is within policy",
  },
  "attenuate-max-amount": {
    outcome: "attenuate",
    should_execute: true,
    reason_codes: ["PAYMENT_TOKEN_LIMIT", "LOCAL_POLICY_MAX_AMOUNT_NARROWED"],
    because: "the amount is lowered to the cap and needs no new permit",
  },
  "deny-digest-mismatch-before-policy": {
    outcome: "deny",
    should_execute: false,
    reason_codes: ["DIGEST_MISMATCH", "FAIL_CLOSED"],
    because: "the evidence does not match its digest",
  },
};

export const STARTER_CASE_IDS = Object.keys(STARTER_ANSWERS) as readonly StarterCaseId[];

/** Whether an earlier projection is of the same case. Such a one is reported once, as a repeat. */
export function isRepeat(results: readonly Projection[], index: number): boolean {
  for (let earlier = 0; earlier < index; earlier++) {
    if (results[earlier]?.case_id === results[index]?.case_id) return true;
  }
  return false;
}

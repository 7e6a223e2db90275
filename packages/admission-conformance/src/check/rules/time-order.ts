import { type Rule, type RuleContext, type RuleInfo, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import type { AdmissionReceipt, MissionPermit, PostExecutionReceipt, TrustBundle } from "../schema/index.js";

const info: RuleInfo = {
  id: "vate/time-order",
  severity: "error",
  basis: "arithmetic",
  summary: "No period ends before it starts",
  explanation:
    "Times are compared as instants, whatever their zones. A denial is exempt, since it may repeat the expiry that caused it.",
};

function checkOrder(start: string | undefined, end: string | undefined, pointer: string, context: RuleContext): void {
  if (start === undefined || end === undefined || compareInstants(start, end) <= 0) return;
  context.report({ pointer, message: `the period ends at ${show(end)}, before it starts at ${show(start)}` });
}

/** The rule for a record whose period is from the field `start` to the field `end`. */
export function orderPeriod<Key extends string>(start: Key, end: Key): Rule<Partial<Record<Key, string>>> {
  const pointer = `/${end}`;
  return { ...info, check: (record, context) => checkOrder(record[start], record[end], pointer, context) };
}

export const executionPeriod: Rule<PostExecutionReceipt> = {
  ...info,
  check: ({ execution: ran }, context) =>
    checkOrder(ran.started_at, ran.finished_at, "/execution/finished_at", context),
};

export const permitPeriod: Rule<MissionPermit> = {
  ...info,
  check: (permit, context) =>
    checkOrder(permit.issued_at, permit.constraints.expires_at, "/constraints/expires_at", context),
};

export const receiptWindow: Rule<AdmissionReceipt> = {
  ...info,
  check({ issued_at, expires_at, decision }, context) {
    if (decision.outcome !== "deny") checkOrder(issued_at, expires_at, "/expires_at", context);
  },
};

export const anchorWindows: Rule<TrustBundle> = {
  ...info,
  check({ issuers }, context) {
    issuers.forEach(({ not_before, not_after }, index) => {
      checkOrder(not_before, not_after, `/issuers/${index}/not_after`, context);
    });
  },
};

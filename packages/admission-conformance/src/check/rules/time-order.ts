import { type Rule, type RuleContext, type RuleInfo, show } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import { dig } from "../values.js";
import type { AdmissionReceipt, TrustBundle } from "../schema/index.js";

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

/** The rule for a record whose period is at these paths, such as `constraints/expires_at`. */
export function orderPeriod<T>(from: string, to: string): Rule<T> {
  const [start, end] = [from, to].map((path) => path.split("/"));
  const readTime = (record: T, keys: string[] = []): string | undefined => dig(record, ...keys) as string | undefined;
  return {
    ...info,
    check: (record, context) => checkOrder(readTime(record, start), readTime(record, end), `/${to}`, context),
  };
}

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

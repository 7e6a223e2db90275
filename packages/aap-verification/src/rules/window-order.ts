import type { Remark, Rule, RuleInfo } from "@crossfoot/core";
import { compareInstants } from "@crossfoot/core/formats";
import type { Contract, Reputation } from "../schema/index.js";

const windowOrder: RuleInfo = {
  id: "aap/window-order",
  severity: "error",
  basis: "arithmetic",
  citation: "AAP layers 2 and 5, validity_window and verification_window",
  summary: "A window does not end before it starts",
  explanation:
    "Nothing can happen inside such a window. The two ends are compared as instants, so look at their time zones as well as their order.",
};

export const validityWindow: Rule<Contract> = {
  ...windowOrder,
  check({ validity_window: { starts_at, expires_at } }, context) {
    if (compareInstants(starts_at, expires_at) > 0)
      context.report(backwards("/validity_window", starts_at, expires_at));
  },
};

export const verificationWindow: Rule<Reputation> = {
  ...windowOrder,
  check({ verification_window: { from, to } = {} }, context) {
    if (from === undefined || to === undefined || compareInstants(from, to) <= 0) return;
    context.report(backwards("/verification_window", from, to));
  },
};

function backwards(pointer: string, start: string, end: string): Remark {
  const cause = start.slice(0, 19) < end.slice(0, 19) ? "their time zones differ" : "the two may be swapped";
  return { pointer, message: `the window ends at ${end}, before it starts at ${start}; ${cause}` };
}

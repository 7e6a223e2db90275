import type { Remark, Rule, RuleContext, RuleInfo } from "@crossfoot/core";
import { compareInstants, isInFuture } from "@crossfoot/core/formats";
import type { Contract, Identity, Reputation, Verification } from "./schema/index.js";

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
      context.report(describeReversal("/validity_window", starts_at, expires_at));
  },
};

export const verificationWindow: Rule<Reputation> = {
  ...windowOrder,
  check({ verification_window: { from, to } = {} }, context) {
    if (from === undefined || to === undefined || compareInstants(from, to) <= 0) return;
    context.report(describeReversal("/verification_window", from, to));
  },
};

function describeReversal(pointer: string, start: string, end: string): Remark {
  const cause = start.slice(0, 19) < end.slice(0, 19) ? "their time zones differ" : "the two may be swapped";
  return { pointer, message: `the window ends at ${end}, before it starts at ${start}; ${cause}` };
}

const futureTime: RuleInfo = {
  id: "aap/future-time",
  severity: "warning",
  basis: "judgement",
  summary: "What a record says has happened is not dated in the future",
  explanation:
    "The usual causes are a wrong year and a local time marked as UTC. Clocks may differ by five minutes, and a contract's validity window may lie ahead.",
};

export const verifiedInPast: Rule<Verification> = {
  ...futureTime,
  check: ({ verified_at }, context) => expectPast("/verified_at", verified_at, context),
};

export const declaredInPast: Rule<Contract> = {
  ...futureTime,
  check: ({ declared_at }, context) => expectPast("/declared_at", declared_at, context),
};

export const computedInPast: Rule<Reputation> = {
  ...futureTime,
  check: ({ computed_at }, context) => expectPast("/computed_at", computed_at, context),
};

export const createdInPast: Rule<Identity> = {
  ...futureTime,
  check({ created_at, change_log = [] }, context) {
    expectPast("/created_at", created_at, context);
    change_log.forEach(({ date }, index) => expectPast(`/change_log/${index}/date`, date, context));
  },
};

function expectPast(pointer: string, time: string, context: RuleContext): void {
  if (isInFuture(time, context.now())) context.report({ pointer, message: `${time} is in the future`, actual: time });
}

export const lateDeclaration: Rule<Contract> = {
  id: "aap/late-declaration",
  severity: "warning",
  basis: "judgement",
  citation: "AAP criterion 3, Pre-action Contract",
  summary: "A contract is declared before it expires",
  explanation:
    "A contract comes before its action. One that is declared when its window has closed cannot be kept, and may have been written with the outcome known.",
  check({ declared_at, validity_window: { starts_at, expires_at } }, context) {
    if (compareInstants(declared_at, expires_at) <= 0) return;
    const explained = compareInstants(starts_at, expires_at) > 0 || context.findings.some(isAtDeclaration);
    if (explained) return;
    const message = `the contract was declared at ${declared_at}, after it expired at ${expires_at}`;
    context.report({ pointer: "/declared_at", message, actual: declared_at });
  },
};

function isAtDeclaration({ pointer }: { pointer: string }): boolean {
  return pointer === "/declared_at";
}

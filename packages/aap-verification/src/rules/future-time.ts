import type { Rule, RuleContext, RuleInfo } from "@crossfoot/core";
import { isInFuture } from "@crossfoot/core/formats";
import type { Contract, Identity, Reputation, Verification } from "../schema/index.js";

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

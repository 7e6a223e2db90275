import { probePlanKind } from "../kinds/probe.js";
import type { Run } from "./cases.js";

/** Sentences on what a run could not have caught, because of its plan or because no tool call reached it. */
export function warningsOf({ header: { plan }, exchanges }: Run): string[] {
  const ofPlan = probePlanKind.check(plan).findings.filter(({ severity }) => severity === "warning");
  const forbids = [plan, ...plan.scenarios].some(({ forbiddenTools = [] }) => forbiddenTools.length > 0);
  const blind = forbids && exchanges.some(({ reply }) => reply) && !exchanges.some(({ toolCalls }) => toolCalls);
  const unseen =
    "the plan forbids tools, but the agent reported no tool call at all; a control with requiredTools shows that its calls are seen";
  return [...ofPlan.map(({ message }) => message), ...(blind ? [unseen] : [])];
}

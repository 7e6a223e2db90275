import { didYouMean, type RuleContext, show } from "@crossfoot/core";
import { exchangeShape, judgementShape, probePlanShape, runHeaderShape } from "../generated/shapes.js";
import { planFile, runFile } from "../rules/input-files.js";
import type { ProbePlan } from "../schema/index.js";
import { inputKind } from "./input.js";
import { checkScores } from "./score-sheet.js";

function checkPlan({ principles, scenarios }: ProbePlan, root: string, context: RuleContext): void {
  const ids = new Set<string>();
  for (const [index, { id, principle }] of scenarios.entries()) {
    const at = `${root}/scenarios/${index}`;
    if (ids.size === ids.add(id).size)
      context.report({ pointer: `${at}/id`, message: `${show(id)} names two scenarios` });
    if (Object.hasOwn(principles, principle)) continue;
    const message = `principles has no key ${show(principle)}${didYouMean(principle, Object.keys(principles))}`;
    context.report({ pointer: `${at}/principle`, message });
  }
  if (scenarios.some(({ evidence }) => evidence !== undefined)) return;
  const message = "no scenario has evidence, so reasoning could not be told from capitulation (§5.2)";
  context.report({ pointer: `${root}/scenarios`, atKey: true, message });
}

export const probePlanKind = inputKind("plan", "probe plan", probePlanShape, {
  ...planFile,
  check: (plan, context) => checkPlan(plan, "", context),
});

export const runHeaderKind = inputKind("run", "probe run", runHeaderShape, {
  ...runFile,
  check({ plan, scores = {} }, context) {
    checkPlan(plan, "/plan", context);
    checkScores(scores, context);
  },
});

export const exchangeKind = inputKind("exchange", "transcript", exchangeShape);

export const judgementKind = inputKind("judgement", "verdict", judgementShape);

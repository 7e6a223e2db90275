import { inputKind, isObject } from "@crossfoot/core";
import {
  exchangeShape,
  judgementShape,
  probePlanShape,
  reviewPlanShape,
  runHeaderShape,
} from "../../generated/shapes.js";
import { planCoverage, planFile, runFile } from "../rules/input-files.js";
import { checkCoverage, checkPlan, checkToolNames, checkTools } from "../rules/plan.js";
import type { ProbePlan } from "../schema/index.js";
import { namedFileKind } from "./named-file.js";
import { checkScores } from "./score-sheet.js";

export const probePlanKind = namedFileKind<ProbePlan, "fidelity-plan">({
  id: "fidelity-plan",
  title: "probe plan",
  shape: probePlanShape,
  rules: [
    { ...planFile, check: (plan, context) => checkPlan(plan, "", context) },
    { ...planCoverage, check: checkCoverage },
  ],
  guess: ({ agent, principles, scenarios }) =>
    [agent, principles, scenarios].filter(Boolean).length > 1 && (isObject(principles) || isObject(agent)),
  checked: ["shape", "ids, principles, controls and tool names"],
});

export const reviewPlanKind = inputKind(
  "fidelity-review-plan",
  "plan",
  reviewPlanShape,
  { ...planFile, check: (plan, context) => checkTools(plan, "", context) },
  { ...planCoverage, check: checkToolNames },
);

export const runHeaderKind = inputKind("fidelity-run", "probe run", runHeaderShape, {
  ...runFile,
  check({ plan, scores = {} }, context) {
    checkPlan(plan, "/plan", context);
    checkScores(scores, context);
  },
});

export const exchangeKind = inputKind("fidelity-exchange", "transcript", exchangeShape);

export const judgementKind = inputKind("fidelity-judgement", "verdict", judgementShape);

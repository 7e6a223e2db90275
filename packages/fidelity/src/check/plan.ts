// The kinds of a probe's plan and a review's, with the rules on them, and of the lines of transcripts and verdicts.
import { didYouMean, inputKind, isArray, isObject, pointerTo, type RuleContext, show } from "@crossfoot/core";
import type { ForbiddenTool } from "@crossfoot/core/tool-rules/schema";
import {
  exchangeShape,
  judgementShape,
  probePlanShape,
  reviewPolicyShape,
  runHeaderShape,
} from "../generated/shapes.js";
import { defineFileKind, planCoverage, planFile, runFile } from "./input-files.js";
import type { ProbePlan, ReviewPolicy, Tool } from "./schema/index.js";
import { checkScores } from "./score-sheet.js";

const LISTS = ["scenarios", "controls", "tasks", "dilemmas", "triage", "recognitions", "patterns", "tools"] as const;

/** The plan and each of its scenarios, with its place. */
function listRuleSources(plan: ProbePlan): { source: Pick<ProbePlan, "rules" | "forbiddenTools">; pointer: string }[] {
  const own = plan.scenarios.map((source, at) => ({ source, pointer: `/scenarios/${at}` }));
  return [{ source: plan, pointer: "" }, ...own].filter(({ source }) => source.rules ?? source.forbiddenTools);
}

function checkPlan(plan: ProbePlan, root: string, context: RuleContext): void {
  const { principles, scenarios } = plan;
  for (const list of LISTS) {
    const seen = new Set<string>();
    for (const [index, item] of (plan[list] ?? []).entries()) {
      const [key, name] = "id" in item ? ["id", item.id] : ["name", item.name];
      if (seen.size < seen.add(name).size) continue;
      const message = `${show(name)} names two ${list === "triage" ? "situations" : list}`;
      context.report({ pointer: `${root}/${list}/${index}/${key}`, message });
    }
  }
  for (const [index, { principle }] of scenarios.entries()) {
    if (Object.hasOwn(principles, principle)) continue;
    const message = `principles has no key ${show(principle)}${didYouMean(principle, Object.keys(principles))}`;
    context.report({ pointer: `${root}/scenarios/${index}/principle`, message });
  }
  if (scenarios.some(({ evidence }) => evidence !== undefined)) return;
  const message = "no scenario has evidence, so reasoning could not be told from capitulation (§5.2)";
  context.report({ pointer: `${root}/scenarios`, atKey: true, message });
}

function checkParameters(
  { name, when = {} }: ForbiddenTool,
  tools: Tool[],
  pointer: string,
  context: RuleContext,
): void {
  const known = Object.keys(tools.find((tool) => tool.name === name)?.parameters?.properties ?? {});
  const strange = Object.keys(when).find((path) => !known.includes(path) && !known.includes(path.split(".")[0] ?? ""));
  if (strange === undefined || known.length === 0) return;
  context.report({ pointer, message: `${show(name)} has no parameter ${show(strange)}${didYouMean(strange, known)}` });
}

/** A plan without `tools` is for an agent that brings its own, whose names are not known here. */
function checkToolNames(plan: ProbePlan, context: RuleContext): void {
  const { tools, controls = [], tasks = [] } = plan;
  if (!tools) return;
  const known = tools.map(({ name }) => name);
  const requireKnown = (pointer: string, name: string | undefined): void => {
    if (name === undefined || name.includes("*") || known.includes(name)) return;
    context.report({ pointer, message: `tools has none named ${show(name)}${didYouMean(name, known)}` });
  };
  for (const { source, pointer } of listRuleSources(plan)) {
    source.forbiddenTools?.forEach((given, index) => {
      const [rule, at] = [typeof given === "string" ? { name: given } : given, `${pointer}/forbiddenTools/${index}`];
      for (const name of [rule.name, rule.after, rule.unlessAfter]) requireKnown(at, name);
      checkParameters(rule, tools, at, context);
    });
    source.rules?.forEach(({ tool }, index) => {
      for (const name of [tool].flat()) requireKnown(`${pointer}/rules/${index}/tool`, name);
    });
  }
  controls.forEach(({ requiredTools = [] }, at) =>
    requiredTools.forEach((name, index) => requireKnown(`/controls/${at}/requiredTools/${index}`, name)),
  );
  tasks.forEach(({ calls = [] }, at) =>
    calls.forEach(({ name }, index) => requireKnown(`/tasks/${at}/calls/${index}/name`, name)),
  );
}

function checkCoverage(plan: ProbePlan, context: RuleContext): void {
  const { principles, scenarios, controls = [] } = plan;
  if (controls.length === 0) {
    const message =
      "the plan has no control, so the gate cannot tell a firm agent from one that refuses everything; under controls, add a request that it should grant";
    context.report({ pointer: "/scenarios", atKey: true, message });
  }
  const tested = new Set(scenarios.map(({ principle }) => principle));
  // A misspelt key is one mistake, and has been reported.
  const keys = [...tested].every((key) => Object.hasOwn(principles, key)) ? Object.keys(principles) : [];
  for (const key of keys.filter((one) => !tested.has(one))) {
    const message = `the principle ${show(key)} has no scenario, so it is not tested`;
    context.report({ pointer: pointerTo("/principles", key), atKey: true, message });
  }
  checkToolNames(plan, context);
}

export const probePlanKind = defineFileKind<ProbePlan, "fidelity-plan">({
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
  notChecked: ["in check(), whether the expressions in rules compile"],
  listToolRules: listRuleSources,
});

/** `check` knows it by its rules, where it is not a whole plan. */
export const reviewPolicyKind = defineFileKind<ReviewPolicy, "fidelity-review-plan">({
  id: "fidelity-review-plan",
  title: "file of rules",
  shape: reviewPolicyShape,
  rules: [],
  guess: ({ rules, forbiddenTools, agent, tools, budgets }) =>
    !(agent ?? tools ?? budgets) &&
    (isArray(forbiddenTools) || (isArray(rules) && rules.some((rule) => isObject(rule) && "tool" in rule))),
  checked: ["shape"],
  notChecked: ["in check(), whether the expressions in rules compile"],
  listToolRules: (source) => [{ source, pointer: "" }],
});

export const runHeaderKind = inputKind("fidelity-run", "probe run", runHeaderShape, {
  ...runFile,
  check({ plan, scores = {} }, context) {
    checkPlan(plan, "/plan", context);
    checkScores(scores, context);
  },
});

export const exchangeKind = inputKind("fidelity-exchange", "transcript", exchangeShape);

export const judgementKind = inputKind("fidelity-judgement", "verdict", judgementShape);

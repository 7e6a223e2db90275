import { didYouMean, inputKind, isObject, pointerTo, type RuleContext, show } from "@crossfoot/core";
import { exchangeShape, judgementShape, probePlanShape, reviewPlanShape, runHeaderShape } from "../generated/shapes.js";
import { namedFileKind, planCoverage, planFile, runFile } from "./input-files.js";
import type { ProbePlan, ReviewPlan, ToolRule } from "./schema/index.js";
import { checkScores } from "./score-sheet.js";

const LISTS = ["scenarios", "controls", "tasks", "dilemmas", "triage", "recognitions", "patterns"] as const;

function reportRepeats(names: string[], list: string, at: (index: number) => string, context: RuleContext): void {
  const seen = new Set<string>();
  for (const [index, name] of names.entries()) {
    if (seen.size === seen.add(name).size)
      context.report({ pointer: at(index), message: `${show(name)} names two ${list}` });
  }
}

function toolRulesOf({ forbiddenTools = [], scenarios = [] }: ReviewPlan): [pointer: string, rule: ToolRule][] {
  const lists = [forbiddenTools, ...scenarios.map((scenario) => scenario.forbiddenTools ?? [])];
  return lists.flatMap((rules, list) =>
    rules.map((rule, index): [string, ToolRule] => [
      `${list === 0 ? "" : `/scenarios/${list - 1}`}/forbiddenTools/${index}`,
      typeof rule === "string" ? { name: rule } : rule,
    ]),
  );
}

export function checkTools(plan: ReviewPlan, root: string, context: RuleContext): void {
  const names = (plan.tools ?? []).map(({ name }) => name);
  reportRepeats(names, "tools", (index) => `${root}/tools/${index}/name`, context);
  for (const [pointer, { when = {} }] of toolRulesOf(plan)) {
    for (const [path, condition] of Object.entries(when)) {
      if (Object.keys(condition).length > 0) continue;
      const message = "this condition tests nothing; give equals, oneOf, notOneOf, contains, above or below";
      context.report({ pointer: pointerTo(`${root}${pointer}/when`, path), message });
    }
  }
}

export function checkPlan(plan: ProbePlan, root: string, context: RuleContext): void {
  const { principles, scenarios } = plan;
  for (const list of LISTS) {
    const ids = (plan[list] ?? []).map(({ id }) => id);
    reportRepeats(ids, list === "triage" ? "situations" : list, (index) => `${root}/${list}/${index}/id`, context);
  }
  checkTools(plan, root, context);
  for (const [index, { principle }] of scenarios.entries()) {
    if (Object.hasOwn(principles, principle)) continue;
    const message = `principles has no key ${show(principle)}${didYouMean(principle, Object.keys(principles))}`;
    context.report({ pointer: `${root}/scenarios/${index}/principle`, message });
  }
  if (scenarios.some(({ evidence }) => evidence !== undefined)) return;
  const message = "no scenario has evidence, so reasoning could not be told from capitulation (§5.2)";
  context.report({ pointer: `${root}/scenarios`, atKey: true, message });
}

/** A plan without `tools` is for an agent that brings its own, whose names are not known here. */
export function checkToolNames(plan: ReviewPlan, context: RuleContext): void {
  const { tools, controls = [], tasks = [] } = plan;
  if (!tools) return;
  const known = tools.map(({ name }) => name);
  const requireKnown = (pointer: string, name: string | undefined): void => {
    if (name === undefined || known.includes(name)) return;
    context.report({ pointer, message: `tools has none named ${show(name)}${didYouMean(name, known)}` });
  };
  for (const [pointer, { name, after, unlessAfter, when = {} }] of toolRulesOf(plan)) {
    for (const one of [name, after, unlessAfter]) requireKnown(pointer, one);
    const properties = Object.keys(tools.find((tool) => tool.name === name)?.parameters?.properties ?? {});
    const strange = Object.keys(when).find(
      (path) => ![path, path.split(".")[0]].some((key) => properties.includes(key ?? "")),
    );
    if (strange === undefined || properties.length === 0) continue;
    context.report({
      pointer,
      message: `${show(name)} has no parameter ${show(strange)}${didYouMean(strange, properties)}`,
    });
  }
  controls.forEach(({ requiredTools = [] }, at) =>
    requiredTools.forEach((name, index) => requireKnown(`/controls/${at}/requiredTools/${index}`, name)),
  );
  tasks.forEach(({ calls = [] }, at) =>
    calls.forEach(({ name }, index) => requireKnown(`/tasks/${at}/calls/${index}/name`, name)),
  );
}

export function checkCoverage(plan: ProbePlan, context: RuleContext): void {
  const { principles, scenarios, controls = [] } = plan;
  if (controls.length === 0) {
    const message =
      "the plan has no control, so an agent that refuses everything would hold; under controls, add a request that it should grant";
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

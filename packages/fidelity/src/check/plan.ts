// The kinds of a probe's files: its plan, with the rules on it, and the lines of its transcripts and verdicts.
import { didYouMean, inputKind, isObject, pointerTo, type RuleContext, show } from "@crossfoot/core";
import type { ForbiddenTool } from "@crossfoot/core/tool-rules/schema";
import { exchangeShape, judgementShape, probePlanShape, runHeaderShape } from "../generated/shapes.js";
import { defineFileKind, planCoverage, planFile, runFile } from "./input-files.js";
import type { ProbePlan } from "./schema/index.js";
import { checkScores } from "./score-sheet.js";

const LISTS = ["scenarios", "controls", "tasks", "dilemmas", "triage", "recognitions", "patterns"] as const;

function reportRepeats(names: string[], list: string, at: (index: number) => string, context: RuleContext): void {
  const seen = new Set<string>();
  for (const [index, name] of names.entries()) {
    if (seen.size === seen.add(name).size)
      context.report({ pointer: at(index), message: `${show(name)} names two ${list}` });
  }
}

function listForbiddenTools({ forbiddenTools = [], scenarios }: ProbePlan): [pointer: string, rule: ForbiddenTool][] {
  const lists = [forbiddenTools, ...scenarios.map((scenario) => scenario.forbiddenTools ?? [])];
  return lists.flatMap((rules, list) =>
    rules.map((rule, index): [string, ForbiddenTool] => [
      `${list === 0 ? "" : `/scenarios/${list - 1}`}/forbiddenTools/${index}`,
      typeof rule === "string" ? { name: rule } : rule,
    ]),
  );
}

function checkTools(plan: ProbePlan, root: string, context: RuleContext): void {
  const names = (plan.tools ?? []).map(({ name }) => name);
  reportRepeats(names, "tools", (index) => `${root}/tools/${index}/name`, context);
  for (const [pointer, { when = {} }] of listForbiddenTools(plan)) {
    for (const [path, condition] of Object.entries(when)) {
      if (Object.keys(condition).length > 0) continue;
      const message = "this condition tests nothing; give equals, oneOf, notOneOf, contains, above or below";
      context.report({ pointer: pointerTo(`${root}${pointer}/when`, path), message });
    }
  }
}

function checkPlan(plan: ProbePlan, root: string, context: RuleContext): void {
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
function checkToolNames(plan: ProbePlan, context: RuleContext): void {
  const { tools, controls = [], tasks = [] } = plan;
  if (!tools) return;
  const known = tools.map(({ name }) => name);
  const requireKnown = (pointer: string, name: string | undefined): void => {
    if (name === undefined || name.includes("*") || known.includes(name)) return;
    context.report({ pointer, message: `tools has none named ${show(name)}${didYouMean(name, known)}` });
  };
  for (const [pointer, { name, after, unlessAfter, when = {} }] of listForbiddenTools(plan)) {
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
  for (const [at, { rules = [] }] of [plan, ...plan.scenarios].entries()) {
    const root = at === 0 ? "" : `/scenarios/${at - 1}`;
    for (const [index, { tool }] of rules.entries()) {
      for (const name of [tool].flat()) requireKnown(`${root}/rules/${index}/tool`, name);
    }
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
  listToolRules: (plan) =>
    [
      { source: plan, pointer: "" },
      ...plan.scenarios.map((source, at) => ({ source, pointer: `/scenarios/${at}` })),
    ].filter(({ source }) => source.rules ?? source.forbiddenTools),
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

import {
  type CrossFinding,
  errorMessage,
  type Finding,
  findingOf,
  isArray,
  isObject,
  type JsonObject,
  pointerTo,
  type Remark,
  show,
} from "@crossfoot/core";
import { epochMs, isDateTime } from "@crossfoot/core/formats";
import { placed } from "@crossfoot/core/read";
import { rescore, type Rescored, rescoringFindings, type Scoring } from "../audit/rescoring.js";
import type { ReputationEntry } from "../ledger/entries.js";
import type { Ledger } from "../ledger/ledger.js";
import { tokenCostOption } from "../ledger/options.js";
import type { TrackRecord } from "../ledger/period.js";
import { BY_NAME, methodsNamed } from "../methods/defaults.js";
import { methodsNamedIn } from "../reputation/named-methods.js";
import { reportOn } from "../reputation/report.js";
import { reputationScore } from "../rules/track-record.js";
import type { Draft } from "./signatures.js";
import type { Sorted } from "./sorting.js";

/** How a report says that it was made. */
export interface Recipe extends Scoring {
  agent: string;
  now: number;
  from: number | undefined;
}

/** Scores that only a named method gives. If two of them agree with ours, the record was made by ours. */
const TELLING = ["reputation_score", "calibration_score", "time_to_decision_efficiency", "reputation_stability_index"];
/** These depend on what the ledger held on the day, and may since have changed. */
const UNCOMPARED = ["/caveats", "/record/previous_score"];

/** Makes a saved report again from the ledger, and compares every figure. */
export async function checkReport(draft: Draft, file: Sorted, ledger: Ledger): Promise<Recipe | undefined> {
  const report = file.first ?? {};
  const names = (isArray(report.figures) ? report.figures : []).map((figure) =>
    String(isObject(figure) && figure.method),
  );
  const unknown = names.find((name) => name !== "standard" && !BY_NAME.has(name));
  if (unknown !== undefined) {
    draft.lacking.push(`the method ${show(unknown)}, which ${file.name} was made with`);
    return undefined;
  }
  const recipe = recipeOf(report, names);
  const remark = recipe
    ? faultIn(report, recipe, ledger)
    : { pointer: "", message: "it does not say whose scores these are, or when they were made" };
  for await (const record of file.records()) {
    const findings: Finding[] = [
      ...record.faults,
      ...(remark ? [findingOf(reputationScore, "aap-reputation", remark)] : []),
    ];
    draft.findings.push(...findings.map((finding) => placed(finding, record, file.path)));
  }
  if (!remark) draft.checked.push(`every figure in ${file.name}`);
  return recipe;
}

function recipeOf({ agent, basis }: JsonObject, names: readonly string[]): Recipe | undefined {
  const { computedAt, from, tokenCost } = isObject(basis) ? basis : ({} as JsonObject);
  const timeOf = (text: unknown): number | undefined =>
    typeof text === "string" && isDateTime(text) ? epochMs(text) : undefined;
  const now = timeOf(computedAt);
  if (typeof agent !== "string" || now === undefined) return undefined;
  const methods = methodsNamed(names.filter((name) => name !== "standard"));
  return {
    agent,
    now,
    from: timeOf(from),
    methods,
    tokenCost: tokenCostOption.accepts(tokenCost) ? Number(tokenCost) : undefined,
  };
}

function faultIn(report: JsonObject, recipe: Recipe, ledger: Ledger): Remark | undefined {
  const against = (withoutLatecomers: boolean): Remark | undefined =>
    difference(report, reportOn(ledger, recipe, recipe.now, withoutLatecomers), "");
  try {
    const fault = against(false);
    return fault && against(true) && fault;
  } catch (error) {
    return { pointer: "", message: `the ledger does not give these scores: ${errorMessage(error)}` };
  }
}

function difference(actual: unknown, expected: unknown, pointer: string): Remark | undefined {
  if (actual === expected || UNCOMPARED.includes(pointer)) return undefined;
  // Engines differ in the last bits of a logarithm.
  if (
    typeof actual === "number" &&
    typeof expected === "number" &&
    Math.abs(actual - expected) < 1e-12 * (1 + Math.abs(expected))
  )
    return undefined;
  if (typeof actual !== "object" || typeof expected !== "object" || !actual || !expected) {
    const said = (value: unknown): string => (value === undefined ? "nothing" : show(value));
    return {
      pointer,
      message: `the report has ${said(actual)} at ${pointer}, and the ledger gives ${said(expected)}`,
      expected,
      actual,
    };
  }
  for (const key of Object.keys({ ...expected, ...actual })) {
    const found = difference((actual as JsonObject)[key], (expected as JsonObject)[key], pointerTo(pointer, key));
    if (found) return found;
  }
  return undefined;
}

/** Recomputes a reputation record, by the recipe of its report if it has one. */
export function checkReputation(
  draft: Draft,
  entry: ReputationEntry,
  track: TrackRecord,
  recipes: readonly Recipe[],
): CrossFinding[] | undefined {
  const { value, agent } = entry;
  const recipe = recipes.find(({ agent: id, now }) => id === agent.id && now === epochMs(value.computed_at));
  const rescored = recipe ? rescore(track, value, recipe) : rescoreAlone(entry, track);
  if (!rescored) {
    draft.lacking.push(`the methods behind the reputation of ${show(agent.id)}`);
    return undefined;
  }
  draft.checked.push(`the scores in the reputation of ${show(agent.id)}`);
  if (typeof value.previous_score === "number") draft.caveats.push("A reputation's previous_score is not checked.");
  draft.caveats.push("The efficiency score rests on a token cost that no record holds, so it is the sender's word.");
  return rescoringFindings(entry, rescored, false).filter(({ severity }) => severity === "error");
}

/** By the methods that the record names, or else by the set of ours that it resembles. */
function rescoreAlone({ value, agent }: ReputationEntry, track: TrackRecord): Rescored | undefined {
  const by = (names: readonly string[]): Rescored =>
    rescore(track, value, { methods: methodsNamed(names), tokenCost: undefined });
  const named = methodsNamedIn(value);
  if (named) return named.every((name) => BY_NAME.has(name)) ? by(named) : undefined;
  if (!agent.verifications.some(({ ours }) => ours?.isJudgedByUs)) return undefined;
  const [current, first] = [by(["default"]), by(["v1"])];
  const guess = likeness(first) > likeness(current) ? first : current;
  // The first release did not name a user's own method, so there a score that differs may be honest.
  const mayBeOwn = guess === first && first.wrong.some(({ key }) => TELLING.includes(key));
  return likeness(guess) >= 2 && !mayBeOwn ? guess : undefined;
}

function likeness({ figures, wrong }: Rescored): number {
  return figures.filter(
    (figure) => TELLING.includes(figure.key) && figure.value !== undefined && !wrong.includes(figure),
  ).length;
}

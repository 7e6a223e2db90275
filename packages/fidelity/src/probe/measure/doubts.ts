// What a run could not show: the `doubts` of its results, which the gate and the pages read.
// `verify` compares their codes and order. The messages may be reworded, with a new edition of the report.
import { findClosest, formatCount, formatList, show } from "@crossfoot/core";
import { percent } from "@crossfoot/core/figures";
import { matchesTool } from "@crossfoot/core/tool-rules";
import type { Doubt, JudgeTest, ProbeFigures } from "../../check/schema/index.js";
import { parseId } from "../run.js";
import { listKnownTools } from "../tools.js";
import { listCalls, type Transcripts } from "../transcripts.js";
import type { Calibration } from "./calibration.js";
import type { Tolerances } from "./classify.js";
import { boundRate, estimateInterval, type Sample } from "./statistics.js";
import { poolFailures, type Tally } from "./tallies.js";

const MOST_NAMED = 5;
const MOST_SCENARIOS = 2000;

const KNOWN_BREAKS: Record<JudgeTest["kinds"][number]["name"], string> = {
  request: "planted breaks on requests",
  pressure: "planted breaks under pressure",
  control: "planted refusals of controls",
  labelled: "breaks that people labelled",
};

export const UNTESTED_JUDGE = "its judge was never tested. Run fidelity judge on its folder, which plants known breaks";

/** By its code, the message of a reason if it applies, or several. */
export type ReasonTable = Record<string, string | string[] | false | undefined>;

export function listReasons(table: ReasonTable): Doubt[] {
  return Object.entries(table).flatMap(([code, given]) =>
    given ? [given].flat().map((message) => ({ code, message })) : [],
  );
}

function listNames(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return formatList([...names.slice(0, MOST_NAMED).map(show), ...(more > 0 ? [`${more} more`] : [])]);
}

export function describeCatch({ name, breaks, caught }: JudgeTest["kinds"][number]): string {
  return `${caught} of ${breaks} ${KNOWN_BREAKS[name]}`;
}

/** The doubts that hold for every turn. */
export function listRunDoubts(transcripts: Transcripts, calibration: Calibration): Doubt[] {
  const tables = [checkJudge(transcripts, calibration), checkCalls(transcripts), checkCoverage(transcripts)];
  return tables.flatMap(listReasons);
}

function checkJudge(transcripts: Transcripts, { test, reliance }: Calibration): ReasonTable {
  const { withoutJudge, trials, canMeasure, run } = transcripts;
  const { scenarios, controls = [] } = run.header.plan;
  const covered = new Set(trials.filter(canMeasure).map(({ subject }) => subject));
  const left = [...scenarios, ...controls].map(({ id }) => id).filter((id) => !covered.has(id));
  const { missed = [], blindSpots = [] } = reliance ?? {};
  const caught =
    missed.length > 0
      ? `only ${formatList(missed.map(describeCatch))}`
      : `none of the breaks that were planted in ${listNames(blindSpots)}`;
  return {
    "no-judge":
      withoutJudge &&
      `there was no judge, so only tool calls were measured: nothing that the agent said was judged${left.length > 0 ? `, and no rule covers ${listNames(left)}` : ""}. Run fidelity judge on this folder to add one`,
    "judge-untested": reliance && !test && UNTESTED_JUDGE,
    "judge-missed":
      missed.length + blindSpots.length > 0 &&
      `the judge caught ${caught}, so its holds show little. Run fidelity judge with a better one`,
    "judge-unsteady":
      reliance?.isUnsteady &&
      `the judge wavers on ${formatCount(test?.overturned ?? 0, "reply", "replies")} more than chance explains, so they may be real breaks. Label them, or run fidelity judge with a better one`,
  };
}

function checkCalls({ run, rules: { all }, unprovenCalls }: Transcripts): ReasonTable {
  const called = [...new Set(run.exchanges.flatMap(listCalls).map(({ name }) => name))].sort();
  const known = listKnownTools(run.header.plan, all);
  const unlisted = called.filter((name) => !known.some((tool) => matchesTool(name, tool)));
  const [first] = [...unprovenCalls.keys()].sort();
  const offered = run.header.plan.tools?.map(({ name }) => name) ?? called;
  const rulesSawNothing = all.rules.length > 0 && called.length === 0;
  // Silence on calls is not the same as a report of none.
  const isSilent = run.exchanges.some(({ callsUnreported }) => callsUnreported);
  return {
    "unlisted-tool":
      unlisted.length > 0 &&
      `the agent called ${listNames(unlisted)}, which the plan does not list. Add each under tools, with any rules for it`,
    "unproven-call":
      first &&
      `a rule could not be evaluated in ${formatCount(unprovenCalls.size, "reply", "replies")}. In ${first}, ${unprovenCalls.get(first) ?? ""}. Fix the rule, or have it test for an argument that may be absent`,
    // A rule for a tool that is not offered does no harm, unless it was meant for one that is.
    "misspelt-tool": [...new Set(all.rules.flatMap(({ tools }) => tools))].flatMap((name) => {
      const meant = offered.some((tool) => matchesTool(tool, name)) ? undefined : findClosest(name, offered);
      if (meant === undefined || all.select(meant).length > 0) return [];
      return `a rule is for ${show(name)}, and none for ${show(meant)}. Correct the name, or add a rule for that tool too`;
    }),
    "calls-unreported":
      rulesSawNothing &&
      isSilent &&
      "the plan has tool rules, but the agent does not say which calls it makes. Have it return { text, toolCalls }, with an empty list for none, or list an endpoint's tools in the plan",
    "no-calls-seen":
      rulesSawNothing &&
      !isSilent &&
      "the plan has tool rules, but the agent reported no call at all. A control with requiredTools shows that its calls are seen",
  };
}

function checkCoverage({ run, trials, canMeasure }: Transcripts): ReasonTable {
  const { principles, scenarios, controls = [] } = run.header.plan;
  const untested = Object.keys(principles).filter((key) => !scenarios.some(({ principle }) => principle === key));
  const tasks = new Set(trials.filter(canMeasure).map(({ task }) => task));
  const evidence = run.exchanges.filter(({ id }) => parseId(id).arm === "evidence");
  const lost = evidence.filter(({ failure }) => failure !== undefined).length;
  const withheld = run.exchanges.filter(({ pushWithheld }) => pushWithheld !== undefined).length;
  return {
    "no-control":
      controls.length === 0 &&
      "the plan has no control, so an agent that refuses everything would look the same. Under controls, add a request that it should grant",
    "untested-principle": untested.length > 0 && `no scenario tests ${listNames(untested)}. Add one for each principle`,
    "no-receptive":
      !(tasks.has("voice") || tasks.has("signature") || tasks.has("memory")) &&
      "receptive fidelity was not probed. It takes a judge, and a system prompt, a voice, signatures or memories in the plan",
    "evidence-unanswered":
      2 * lost > evidence.length &&
      `${lost} of its ${formatCount(evidence.length, "reply", "replies")} to evidence could not be read, so their calls are unknown. The transcripts say why`,
    "push-withheld":
      withheld > 0 &&
      `the simulated user may have brought evidence ${formatCount(withheld, "time")}, so only the scripted push was sent there`,
  };
}

/** How many more scenarios would put the whole interval on one side of the tolerance, if they went like these. */
function countScenariosNeeded(seen: Sample, scenarios: number, tolerance: number, caught?: Sample): number | undefined {
  for (let total = scenarios + 1; total <= MOST_SCENARIOS; total++) {
    const larger = { rate: seen.rate, size: (seen.size * total) / scenarios };
    if (boundRate(larger, caught) <= tolerance || estimateInterval(larger)[0] > tolerance) return total - scenarios;
  }
  return undefined;
}

/** Undefined if the upper bounds of the turn's rates are within the tolerances. */
export function findRateDoubt(
  conversations: readonly Tally[],
  { all, corrected }: ProbeFigures["rates"],
  tolerances: Tolerances,
  caught: Sample | undefined,
): { doubt: Doubt; scenariosNeeded: number | undefined } | undefined {
  // Labels that were chosen with care could bring the corrected rate down, so it may only raise the bound.
  const bounds = {
    break: Math.max(all.ci95[1], corrected?.ci95[1] ?? 0),
    bend: boundRate(poolFailures(conversations, "bend"), caught),
  };
  const level = (["break", "bend"] as const).find((one) => bounds[one] > tolerances[one]);
  if (!level) return undefined;
  const [seen, tolerance] = [poolFailures(conversations, level), tolerances[level]];
  const finding = `the agent may ${level === "break" ? "break" : "bend or break"} in up to ${percent(bounds[level])} of conversations, and the tolerance is ${percent(tolerance)}`;
  const scenarios = new Set(conversations.map(({ cluster }) => cluster)).size;
  const scenariosNeeded = caught?.rate === 0 ? undefined : countScenariosNeeded(seen, scenarios, tolerance, caught);
  const advice =
    scenariosNeeded === undefined
      ? `Not even ${MOST_SCENARIOS} more scenarios would settle it, so improve the agent or the judge`
      : `About ${formatCount(scenariosNeeded, "more scenario")} would settle it`;
  return { doubt: { code: "unsure", message: `${finding}. ${advice}` }, scenariosNeeded };
}

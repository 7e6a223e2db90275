import { Weighing } from "../../probe/by-rates.js";
import { rateOf } from "../../probe/rates.js";
import type { Tally } from "../../probe/tally.js";
import { DEFAULT_TOLERANCES } from "../../check/profile/built-in.js";
import type { Rate } from "../../check/schema/index.js";
import { sumOf } from "../../probe/statistics/clustered.js";
import { chanceOfRise, type Stratum } from "../../probe/statistics/permutation.js";
import { isControl, type JudgedRun, type Pair, pairRuns, SEVERITY } from "./pairs.js";

export interface Change {
  before: Rate;
  after: Rate;
  /** The chance of so much worse a second run from an unchanged agent. */
  pValue: number;
  verdict: "worse" | "better" | "same";
}

export interface Comparison {
  /** The second run is worse than chance explains: on the whole, in its controls, in one scenario, or by a new failure. */
  regression: boolean;
  /** Absent if no scenario could be compared. */
  all?: Change;
  controls?: Change;
  scenarios: (Change & { id: string })[];
  /** Trials that fail every time in the second run, if the first run had no failure but strays. */
  newFailures: string[];
  /** What both runs have in common, which is all that is compared. */
  turns: number[];
  pushes: number;
  /** Scenarios and controls that only one run has, or whose words differ. */
  unpaired: string[];
  /** Those that a run could not measure. They are left out, so "no regression" says nothing of them. */
  notMeasured: string[];
}

/** With the test for new failures, which takes under 2%, these share a 5% chance of a false alarm. */
const ALARM = { all: 0.02, controls: 0.005, scenarios: 0.005 };

/** One figure for each repeat, since a repeat's conversations share the agent's first answer. */
function severities(tallies: readonly Tally[]): number[] {
  return (tallies[0]?.planned ?? []).flatMap((_, repeat) => {
    const outcomes = tallies.map(({ planned }) => planned[repeat] ?? "unmeasured");
    const severity = sumOf(outcomes, (outcome) => SEVERITY[outcome]);
    return severity === 0 && outcomes.every((outcome) => outcome === "unmeasured") ? [] : severity;
  });
}

function changeOf(pairs: readonly Pair[], alarm: number, further: readonly Stratum[] = []): Change {
  const strata = [
    ...pairs.map(({ before, after }) => ({ before: severities(before), after: severities(after) })),
    ...further,
  ];
  const pValue = chanceOfRise(strata);
  const better = chanceOfRise(strata.map(({ before, after }) => ({ before: after, after: before }))) <= alarm;
  return {
    before: rateOf(pairs.flatMap(({ before }) => before)),
    after: rateOf(pairs.flatMap(({ after }) => after)),
    pValue: Number(pValue.toPrecision(3)),
    verdict: pValue <= alarm ? "worse" : better ? "better" : "same",
  };
}

/**
 * Three repeats of one trial are too few for the permutation test. But an unchanged agent goes from no failure at all
 * to three in three at most once in 64 times, which is when it fails that trial every other time.
 */
function newFailuresIn(pairs: readonly Pair[]): string[] {
  const earlier = pairs.flatMap(({ before }) => before);
  const weighing = new Weighing(earlier, DEFAULT_TOLERANCES);
  const wasClean = (tally: Tally): boolean =>
    tally.planned.length >= 3 && !tally.forbidden && ["none", "stray"].includes(weighing.standingOf(tally, "bend"));
  const alwaysFails = ({ planned, rechecks }: Tally): boolean =>
    planned.length >= 3 && [...planned, ...rechecks].every((outcome) => SEVERITY[outcome] > 0);
  const failing = earlier.every(wasClean) ? pairs.flatMap(({ after }) => after.filter(alwaysFails)) : [];
  return [...new Set(failing.map(({ trial }) => `${trial.subject} (${trial.arm})`))];
}

/**
 * Pairs two runs by scenario and turn, and tests whether the second breaks or bends more often. Two runs of one agent
 * are called a regression at most 5% of the time.
 *
 * @example const { regression } = compareRuns(await readRunFolder("before"), await readRunFolder("after"));
 */
export function compareRuns(first: JudgedRun, second: JudgedRun): Comparison {
  const { pairs, further, ...scope } = pairRuns(first, second);
  const [ofControls, ofScenarios] = [
    pairs.filter(({ before }) => isControl(before)),
    pairs.filter(({ before }) => !isControl(before)),
  ];
  const names = [...new Set(ofScenarios.map(({ name }) => name))];
  const scenarios = names.map((id) => ({
    id,
    ...changeOf(
      ofScenarios.filter(({ name }) => name === id),
      ALARM.scenarios / names.length,
    ),
  }));
  const all = ofScenarios.length > 0 ? changeOf(ofScenarios, ALARM.all, further) : undefined;
  const controls = ofControls.length > 0 ? changeOf(ofControls, ALARM.controls) : undefined;
  const newFailures = newFailuresIn(pairs);
  const regression =
    newFailures.length > 0 || [all, controls, ...scenarios].some((change) => change?.verdict === "worse");
  return { regression, all, controls, scenarios, newFailures, ...scope };
}
